//! `list` and `convert`, and running what they make.

use zxbasic_oracle::{Script, Spectrum};
use zxbasic_tape::{Tape, tap, tzx};

use crate::sandbox::Sandbox;

/// Lines that other converters have got wrong.
const AWKWARD: &str = r#"10 PRINT 7-2
20 LET room2=5
30 PRINT BIN 00000110
40 PRINT 1.5e-2
206 DATA 206
210 DEF FN d(n)=ABS (n-9): REM gap
220 PRINT '"a"''"b"
230 PRINT BRIGHT 2>1;"a"
"#;

fn blocks(tape: &Tape) -> Vec<Vec<u8>> {
    tape.blocks().iter().map(|block| block.bytes().to_vec()).collect()
}

#[test]
fn the_rom_loads_our_tapes_and_finds_what_it_would_have_stored() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", AWKWARD);
    sandbox.call("convert a.bas a.tap --auto-start 30").exits(0).tells_nothing();
    sandbox.call("convert a.bas a.tzx --auto-start 30").exits(0).tells_nothing();
    let typed = Spectrum::with_listing(AWKWARD).unwrap().program();
    for tape in [tap::read(&sandbox.read("a.tap")), tzx::read(&sandbox.read("a.tzx"))] {
        let (mut spectrum, start) = Spectrum::with_tape(&blocks(&tape)).unwrap();
        assert_eq!((start, &spectrum.program()), (30, &typed));
        assert_eq!(spectrum.run(start, &Script::default()).outcome.text()[0], "6");
    }
}

#[test]
fn save_writes_the_blocks_that_the_rom_does() {
    let listing = r#"10 DIM a(2,2): DIM b$(3): LET a(1,2)=.1: LET b$="xyz": PRINT "picture"
20 SAVE "p" LINE 30: SAVE "a" DATA a(): SAVE "b" DATA b$(): SAVE "c" CODE 0,99: SAVE "s" SCREEN$"#;
    let sandbox = Sandbox::new();
    sandbox.run(listing, "").exits(0);
    let real = Spectrum::with_listing(listing).unwrap().run(0, &Script::default()).saved;
    for (name, real) in ["p", "a", "b", "c", "s"].iter().zip(real.chunks(2)) {
        let ours = tap::read(&sandbox.read(&format!("{name}.tap")));
        let real = Tape::of_blocks(real.to_vec());
        // The bytes of a header that its kind does not use are whatever was in memory.
        let header = |tape: &Tape| tape.files().next().unwrap().header();
        assert_eq!(header(&ours), header(&real));
        assert_eq!(ours.blocks()[1].bytes(), real.blocks()[1].bytes(), "{name}");
    }
}

#[test]
fn a_tape_survives_text_with_its_variables_and_its_start() {
    let sandbox = Sandbox::new();
    let listing = r#"10 LET n=PI: LET a$="\{16}\{2}\a": POKE 23756,0: SAVE "a" LINE 20: STOP
20 PRINT n"#;
    sandbox.run(listing, "").exits(0);
    let original = sandbox.read("a.tap");
    sandbox.call("convert a.tap a.bas").exits(0).tells_nothing();
    sandbox.call("list a.tap").exits(0).prints(&String::from_utf8(sandbox.read("a.bas")).unwrap());
    sandbox.call("convert a.bas a.tap").exits(0);
    assert_eq!(sandbox.read("a.tap"), original);
    sandbox.call("a.bas").exits(0).prints("3.1415927\n");
}

#[test]
fn list_and_convert_warn_of_a_syntax_error_and_keep_the_line() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 PRINT 1\n20 PRINT (\n");
    sandbox.call("convert a.bas a.tap").exits(0).tells("warning").tells("a.bas:2:");
    sandbox.call("list a.tap").exits(0).shows("20 PRINT (").tells("a.tap:20:");
    sandbox.call("run a.tap").exits(1).prints("1\n").tells("C Nonsense in BASIC, 20:1");
}

#[test]
fn the_content_decides_where_the_extension_misleads() {
    let sandbox = Sandbox::new();
    sandbox.write("tap.bas", sandbox.tape("a.tap", "10 PRINT 1"));
    sandbox.write("tzx.tap", sandbox.tape("a.tzx", "10 PRINT 1"));
    sandbox.write("text.tzx", "10 PRINT 1");
    for name in ["tap.bas", "tzx.tap", "text.tzx"] {
        sandbox.call(name).exits(0).prints("1\n").tells_nothing();
    }
    sandbox.pipe(sandbox.read("a.tzx"), "list -").prints("10 PRINT 1\n");
}

#[test]
fn one_program_of_several_is_picked_by_number_or_name() {
    let sandbox = Sandbox::new();
    sandbox.run(r#"10 SAVE "font" CODE 15616,768"#, "").exits(0);
    let (one, two) = (sandbox.tape("one.tap", "1 PRINT 1"), sandbox.tape("two.tap", "1 PRINT 2"));
    let font = sandbox.read("font.tap");
    sandbox.write("all.tap", [&font[..], &one, &font, &two].concat());
    sandbox.call("all.tap").prints("1\n");
    sandbox.call("all.tap --program 2").prints("2\n");
    sandbox.call("list all.tap --program TWO").prints("1 PRINT 2\n").tells_nothing();
    sandbox.call("list all.tap").prints("1 PRINT 1\n").tells("2 programs");
    sandbox.call("all.tap --program 3").exits(2).tells("--contents");
    sandbox.call("font.tap").exits(2).tells("no BASIC program");
    sandbox.call("list all.tap --contents").prints(
        "No.  Block  File                         Length
         1  Bytes: font                     768  CODE 15616
  1      3  Program: one                     13
         5  Bytes: font                     768  CODE 15616
  2      7  Program: two                     13
",
    );

    sandbox.call("convert all.tap all.tzx").exits(0);
    sandbox.call("convert all.tzx back.tap").exits(0);
    assert_eq!(sandbox.read("back.tap"), sandbox.read("all.tap"));
    sandbox.call("convert all.tzx part.tap --program 1").exits(0);
    assert_eq!(sandbox.read("part.tap"), [one, font].concat());
}

#[test]
fn a_snapshot_keeps_its_variables_graphics_and_upper_memory() {
    let listing = r#"10 PRINT n;" ";PEEK USR "a";" ";PEEK 50000;" ";PEEK 23731: STOP
20 CLEAR 49999: LET n=5: POKE USR "a",6: POKE 50000,7"#;
    let ram = Spectrum::with_listing(listing).unwrap().run(20, &Script::default()).outcome.ram;
    let sandbox = Sandbox::new();
    sandbox.write("a.sna", [&[0; 27], &ram[..]].concat());
    sandbox.write("a.z80", [&[1; 30], &ram[..]].concat());
    for name in ["a.sna", "a.z80"] {
        sandbox.call(name).exits(0).prints("5 6 7 195\n");
        sandbox.call(&format!("list {name}")).exits(0).shows("20 CLEAR 49999");
    }
}

#[test]
fn the_convention_can_be_overridden() {
    let listing = r#"10 PRINT LEN "\a{A}""#;
    let sandbox = Sandbox::new();
    sandbox.run(listing, "--convention zmakebas").prints("4\n");
    sandbox.run(listing, "--convention bas2tap").prints("3\n");
    sandbox.run(listing, "--convention plain").prints("5\n");
}

#[test]
fn an_extension_that_names_no_format_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.pipe("10 CLS", "convert - a.doc").exits(2).tells(".tap");
    sandbox.pipe("10 CLS", "convert - a.sna").exits(2).tells("not written");
    assert!(sandbox.files(".").is_empty());
}

#[test]
fn a_page_is_written_if_the_player_was_built_in() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 REM </script>");
    let done = sandbox.call("convert a.bas a.html");
    if std::fs::exists(concat!(env!("CARGO_MANIFEST_DIR"), "/page/player.html")).unwrap() {
        done.exits(0).tells_nothing();
        let page = String::from_utf8(sandbox.read("a.html")).unwrap();
        assert_eq!(page.matches("</script>").count(), 1);
    } else {
        done.exits(2).tells("crates/web/build");
    }
}

#[test]
fn text_to_text_warns_if_it_loses_comments_or_labels() {
    for (listing, warns) in [("# mine\n10 CLS", true), ("@a: GO TO @a", true), ("10 cls", false)] {
        let done = Sandbox::new().pipe(listing, "convert - b.bas");
        assert_eq!(done.err.contains("comments could not be kept"), warns, "{listing}");
    }
}
