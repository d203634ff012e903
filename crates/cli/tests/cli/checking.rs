//! `check`, `fix` and `renumber`.

use zxbasic_lint::Rule;

use crate::sandbox::Sandbox;

#[test]
fn each_rule_has_an_example_in_the_manual_that_gives_just_that_rule() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/checking.md");
    let manual = std::fs::read_to_string(path).unwrap();
    for rule in Rule::ALL {
        let heading = format!("### {rule}\n\n```basic\n");
        let (_, section) = manual.split_once(&heading).expect(&heading);
        let (example, _) = section.split_once("```").unwrap();
        let done = Sandbox::new().pipe(example, "check - --json --notes");
        let found = done.exits(i32::from(!rule.is_note())).json();
        let [only] = &found.as_array().unwrap()[..] else { panic!("{rule}: {found:#}") };
        assert_eq!(only["rule"], rule.name());
        assert_eq!(only["repairable"], Rule::REPAIRS.contains(rule));
    }
}

#[test]
fn a_finding_has_its_rule_its_place_a_reason_and_advice() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "# scores\n10 let x1=5: go to 15\n20 print \"£\";xl\n");
    sandbox.call("check a.bas").exits(1).tells_nothing().prints(
        "\
error[unset-variable]: xl is used but never set
 --> a.bas:3:14
  |
3 | 20 print \"£\";xl
  |              ^^
  |
  = note: the run stops here with report 2
  = help: did you mean `x1`? If not, put a LET for it before this

a.bas: 1 fault; `zxbasic fix --typos` mends 1; --notes shows 1 note
",
    );
    let found = &sandbox.call("check a.bas --json").json()[0];
    let place = ["line", "file_line", "column", "end_column"].map(|field| found[field].as_u64());
    assert_eq!(place, [20, 3, 14, 16].map(Some));
    sandbox
        .call("check a.bas --allow unset-variable")
        .exits(0)
        .prints("a.bas: no faults; --notes shows 1 note\n");
    sandbox.call("check a.bas --allow unset-variable --notes").exits(0).shows("note[missing-line]");
}

#[test]
fn check_goes_on_after_an_unreadable_file_and_through_a_whole_tape() {
    let sandbox = Sandbox::new();
    let programs = [sandbox.tape("a.tap", "10 LOAD \"\""), sandbox.tape("b.tap", "10 INK 12")];
    sandbox.write("both.tap", programs.concat());
    sandbox.call("check missing.bas both.tap").exits(2).tells("missing.bas").shows("10 INK 12");
    sandbox.call("check both.tap").exits(1).shows("program 2: 1 fault");
    sandbox.call("check both.tap --program 1").exits(0);
}

const FAULTY: &str = "# old\r\n 10 for n=1 to 2:for i=1 to 2\r\n\r\n 20   next i\r\n 30 if code inkey$<>29 then goto 30\r\n 40 return";
const REPAIRED: &str = "# old\r\n 10 for n=1 to 2:for i=1 to 2\r\n\r\n 20   next i\r\n 21 NEXT n\r\n 30 if code inkey$<>49 then goto 30\r\n 40 STOP";

#[test]
fn fix_keeps_the_rest_of_a_text_file() {
    let sandbox = Sandbox::new();
    let utf16 = |text: &str| -> Vec<u8> {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    for (faulty, repaired) in [(FAULTY.into(), REPAIRED.into()), (utf16(FAULTY), utf16(REPAIRED))] {
        sandbox.write("a.bas", &faulty);
        sandbox
            .call("fix a.bas")
            .exits(0)
            .shows("21 NEXT n")
            .shows("@@")
            .tells("line 30: key-codes");
        assert_eq!(sandbox.read("a.bas"), faulty);
        sandbox.call("fix a.bas -o a.bas").exits(0).prints("");
        assert_eq!(sandbox.read("a.bas"), repaired);
        sandbox.call("fix a.bas").exits(0).prints("").tells("nothing to repair");
    }
}

#[test]
fn fix_keeps_the_labels_of_a_listing_without_numbers() {
    let listing = |next| format!("@top:\nFOR n=1 TO 2\nFOR i=1 TO 2\nNEXT i{next}\nGO TO @top\n");
    Sandbox::new().pipe(listing(""), "fix - -o -").exits(0).prints(&listing("\nNEXT n"));
}

#[test]
fn fix_keeps_the_other_files_of_a_tape() {
    let sandbox = Sandbox::new();
    let other = sandbox.tape("other.tap", "10 RETURN");
    sandbox.write("old.tap", [sandbox.tape("a.tap", FAULTY), other.clone()].concat());
    sandbox.call("fix old.tap").exits(0).shows("-40 RETURN").shows("+40 STOP");
    sandbox.call("fix old.tap -o new.tap").exits(0);
    assert_eq!(sandbox.read("new.tap"), [sandbox.tape("a.tap", REPAIRED), other].concat());
}

#[test]
fn fix_tells_what_it_leaves() {
    let sandbox = Sandbox::new();
    sandbox.pipe("10 FOR n=1 TO 2", "fix -").exits(0).prints("").tells("no repair is certain");
    sandbox.pipe("10 RETURN", "fix - --only key-codes").exits(0).prints("");
    sandbox.pipe("10 RETURN\n20 PRINT (\n", "fix -").exits(2);
    sandbox.pipe("10 RETURN\n20 PRINT (\n", "fix - --lenient -o -").prints("10 STOP\n20 PRINT (\n");
}

#[test]
fn renumber_keeps_the_text_and_names_what_it_cannot_follow() {
    Sandbox::new()
        .pipe(
            "# menu\n1 input n : gosub 7\n2 goto n*7\n7 return\n",
            "renumber - --start 100 --step 5",
        )
        .exits(0)
        .prints("# menu\n100 input n : gosub 110\n105 goto n*7\n110 return\n")
        .tells("line 2, now line 105: GO TO has a computed line number");
}

#[test]
fn renumber_finds_a_step_that_fits() {
    let long: String = (1..=1500).map(|number| format!("{number} CLS\n")).collect();
    let sandbox = Sandbox::new();
    sandbox.pipe(&long, "renumber -").exits(0).shows("10 CLS\n15 CLS\n");
    sandbox.pipe(&long, "renumber - --step 10").exits(2).prints("").tells("9999 is the highest");
}

#[test]
fn faults_far_along_a_very_long_line_have_their_columns_in_order() {
    let sandbox = Sandbox::new();
    let filler = "£".repeat(5000);
    sandbox.write("a.bas", format!("10 PRINT \"{filler}\";a: PRINT \"{filler}\";1+*2\n"));
    sandbox.call("check a.bas").exits(1).shows("--> a.bas:1:5013\n").shows("--> a.bas:1:10027\n");
    let found = sandbox.call("check a.bas --json").json();
    let number = |index: usize, field: &str| found[index][field].as_u64().unwrap();
    let column = |index| number(index, "source_column") + number(index, "column") - 1;
    assert_eq!([column(0), column(1)], [5013, 10027]);
}

#[test]
fn a_damaged_first_program_is_named_and_the_others_are_checked() {
    let sandbox = Sandbox::new();
    let (sound, faulty) = (sandbox.tape("a.tap", "10 CLS"), sandbox.tape("b.tap", "10 PRINT q"));
    let mut corrupt = sound.clone();
    *corrupt.last_mut().unwrap() ^= 1;
    let header_alone = &sound[..21];
    for first in [&corrupt[..], header_alone] {
        sandbox.write("two.tap", [first, &faulty].concat());
        sandbox.call("check two.tap").exits(2).tells("block").shows("program 2: 1 fault");
        sandbox.write("all.tap", [first, &faulty, &sound].concat());
        sandbox.call("check all.tap").exits(2).shows("2: 1 fault").shows("3: no faults");
        assert_eq!(sandbox.call("check all.tap --json").exits(2).json()[0]["program"], "b");
        sandbox.call("check all.tap --program 1").exits(2).prints("");
        sandbox.call("check all.tap --program 3").exits(0);
    }
    sandbox.pipe(corrupt, "check -").exits(2).prints("");
}
