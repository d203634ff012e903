//! `LOAD`, `VERIFY` and `SAVE` of screens and code as bare bytes.

use crate::sandbox::Sandbox;

#[test]
fn raw_files_load_and_verify() {
    let sandbox = Sandbox::new();
    sandbox.write("Title.SCR", [7; 6912]);
    // These bytes are a sound tape too.
    sandbox.write("font.bin", [2, 0, 9, 9]);
    let listing = r#"10 LOAD "font.bin" CODE 40000: VERIFY "font.bin" CODE 40000
        20 LOAD "title.scr" SCREEN$: LET p=PEEK 23000: CLS: PRINT p;PEEK 40002"#;
    sandbox.run(listing, "").exits(0).shows("79");
    for (command, why) in [
        ("LOAD \"font.bin\" CODE", "give an address"),
        ("LOAD \"font.bin\" CODE 65533", "room for 3"),
        ("LOAD \"font.bin\" CODE 40000,2", "room for 2"),
        ("LOAD \"none.bin\" CODE 40000", "no none.bin in"),
        ("VERIFY \"font.bin\" CODE 40000", ""),
    ] {
        sandbox.run(&format!("10 {command}"), "").exits(1).tells(why).tells("R Tape");
    }
}

#[test]
fn save_writes_them_with_backups() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bin", "old");
    let listing = r#"10 POKE 40000,5: SAVE "a.bin" CODE 40000,2: VERIFY "a.bin" CODE
        20 VERIFY "" CODE: SAVE "a.scr" SCREEN$"#;
    sandbox.run(listing, "--no-save").exits(0);
    assert_eq!(sandbox.files("."), ["a.bin"]);
    sandbox.run(listing, "").exits(0);
    assert_eq!([sandbox.read("a.bin"), sandbox.read("a.bin.bak")], [&[5, 0][..], b"old"]);
    assert_eq!(sandbox.read("a.scr").len(), 6912);
}

#[test]
fn a_tape_of_that_name_loads_too() {
    let sandbox = Sandbox::new();
    sandbox.run("10 POKE 40000,42: SAVE \"a.bin.tap\" CODE 40000,1", "").exits(0);
    sandbox.run("10 LOAD \"a.bin\" CODE: PRINT PEEK 40000", "").exits(0).shows("42");
}
