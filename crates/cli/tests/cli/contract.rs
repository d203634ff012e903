//! The options, output and exit statuses that scripts rely on.

use serde_json::json;

use crate::sandbox::{Sandbox, run};

#[test]
fn a_file_runs_with_or_without_the_command() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 PRINT 6*7");
    for call in ["run a.bas", "a.bas", "--seed 1 a.bas", "--seed 1 run a.bas", "a.bas --headless"] {
        sandbox.call(call).exits(0).prints("42\n").tells_nothing();
    }
    sandbox.pipe("10 PRINT 6*7", "-").exits(0).prints("42\n");
}

#[test]
fn the_repl_works_over_a_pipe() {
    let sandbox = Sandbox::new();
    sandbox.pipe("PRINT 6*7\n", "").exits(0).prints("42\n").tells_nothing();
    sandbox.write("a.bas", "10 PRINT \"loaded\"");
    sandbox.pipe("RUN\n", "repl a.bas").exits(0).prints("loaded\n");
}

#[test]
fn each_ending_has_its_status_and_its_name() {
    for (listing, status, ended, told) in [
        ("10 STOP", 0, "report", "9 STOP statement, 10:1"),
        ("10 NEW", 0, "reset", ""),
        ("10 RETURN", 1, "report", "7 RETURN without GOSUB, 10:1"),
        ("10 REM\n20 INPUT a", 3, "input", "line 20 is waiting"),
        ("10 PAUSE 0", 3, "keys", "line 10 is waiting"),
        ("10 IF INKEY$=\"\" THEN GO TO 10", 3, "keys", "line 10 is waiting"),
        ("10 GO TO 10", 3, "limit", "--max-statements"),
    ] {
        let done = run(listing, "--json --max-statements 5000");
        assert_eq!(done.exits(status).tells(told).json()["ended"], ended);
    }
}

#[test]
fn json_has_the_report_the_count_the_time_and_the_rows() {
    let object = run("10 REM\n20 IF 1 THEN PRINT \"hi\": PAUSE 100", "--json").json();
    assert_eq!(object["report"], "0 OK, 20:3");
    assert_eq!(object["statements"], 4);
    assert!((2.0..2.2).contains(&object["seconds"].as_f64().unwrap()), "{object}");
    let rows = object["text"].as_array().unwrap();
    assert_eq!((rows.len(), &rows[0], &rows[23]), (24, &json!("hi"), &json!("0 OK, 20:3")));
    assert_eq!(run("10 INPUT a", "--json").json()["report"], json!(null));
}

#[test]
fn json_has_the_variables() {
    let listing = r#"10 LET Score=1.5: LET t=.1: LET n$="£1": DIM g(2,3): LET g(2,1)=-4: LET g=1e9
        20 DIM w$(2,2): LET w$(2)="ab": DIM f$(3): FOR i=1 TO 2: NEXT i"#;
    let expected = json!({"score": 1.5, "t": 0.1, "n$": "£1", "g()": [[0, 0, 0], [-4, 0, 0]],
        "g": 1_000_000_000, "w$()": ["  ", "ab"], "f$": "   ", "i": 3});
    assert_eq!(run(listing, "--json").json()["variables"], expected);
    let zx81 = run("10 LET A$=\"HI\"", "--json --machine zx81").json();
    assert_eq!(zx81["variables"], json!({"a$": "HI"}));
}

#[test]
fn keys_come_from_the_option_or_from_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 INPUT \"n? \";n: PRINT n*2");
    sandbox.call(r"a.bas --keys -21\n").exits(0).prints("n? -21\n-42\n");
    sandbox.pipe("21\n", "a.bas").exits(0).prints("n? 21\n42\n");
}

#[test]
fn the_seed_fixes_rnd_and_a_bare_randomize() {
    run("10 PRINT RND", "").prints(".0011291504\n");
    run("10 PRINT RND: RANDOMIZE: PRINT RND", "--seed 1").prints(".0022735596\n.0022735596\n");
    let unseeded = || run("10 FOR i=1 TO 4: RANDOMIZE: PRINT RND: NEXT i", "").out;
    assert_ne!(unseeded(), unseeded());
}

#[test]
fn memory_and_screenshots_are_written_however_the_run_ends() {
    let sandbox = Sandbox::new();
    let listing = "10 POKE 40000,7: PLOT 0,175: INPUT a";
    sandbox.run(listing, "--memory ram --screenshot s.scr").exits(3);
    let ram = sandbox.read("ram");
    assert_eq!((ram.len(), ram[40000 - 16384], ram[0]), (49152, 7, 0x80));
    assert_eq!(sandbox.read("s.scr"), ram[..6912]);
    sandbox.run("10 RETURN", "--screenshot s.png").exits(1);
    assert!(sandbox.read("s.png").starts_with(b"\x89PNG"));
}

#[test]
fn the_printer_the_sound_and_the_screen_can_be_recorded() {
    let sandbox = Sandbox::new();
    let options = "--printer p.txt --audio a.wav --record r.gif";
    sandbox.run("10 LPRINT \"paper\": BEEP .1,0", options).exits(0);
    assert_eq!(sandbox.read("p.txt"), b"paper\n");
    assert!(sandbox.read("a.wav").starts_with(b"RIFF"));
    assert!(sandbox.read("r.gif").starts_with(b"GIF"));
}

#[test]
fn a_fault_is_pointed_out_or_repaired_by_the_rules_named() {
    let listing = "10 PRINT \"bye\"\n20 RETURN";
    let verbatim = run(listing, "");
    verbatim.exits(1).prints("bye\n");
    assert_eq!(verbatim.err.lines().filter(|line| line.contains("--fix-bugs")).count(), 1);
    run(listing, "--fix-bugs=key-codes,missing-next").exits(1);
    for option in ["--fix-bugs", "--fix-bugs=key-codes,stray-return"] {
        let repaired = run(listing, option);
        repaired.exits(0).tells("stray-return");
        assert!(!repaired.err.contains("--fix-bugs"), "{repaired:?}");
    }
}

#[test]
fn a_bare_fix_bugs_does_not_take_the_file_for_a_rule() {
    Sandbox::new().pipe("10 RETURN", "run --fix-bugs -").exits(0);
}

#[test]
fn lenient_runs_up_to_the_faulty_statement() {
    let listing = "10 PRINT 1: PRINT (";
    run(listing, "").exits(2).prints("").tells("--lenient");
    run(listing, "--lenient").exits(1).prints("1\n").tells("C Nonsense in BASIC, 10:2");
}
