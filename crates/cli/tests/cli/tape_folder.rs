//! `SAVE`, `LOAD`, `MERGE` and `VERIFY`.

use std::fs;

use crate::sandbox::{Sandbox, run};

#[test]
fn every_kind_of_file_is_saved_verified_and_loaded() {
    let sandbox = Sandbox::new();
    let saver = r#"10 DIM a(2): LET a(2)=5: DIM b$(2): LET b$="hi": POKE 40000,9: PLOT 3,170
20 SAVE "s" SCREEN$: SAVE "a" DATA a(): SAVE "b" DATA b$(): SAVE "c" CODE 40000,1
30 VERIFY "a" DATA a(): VERIFY "c" CODE: POKE 40000,8: VERIFY "c" CODE"#;
    sandbox.run(saver, "").exits(1).tells("saved c.tap").tells("R Tape loading error, 30:4");
    assert_eq!(sandbox.files("."), ["a.tap", "b.tap", "c.tap", "s.tap"]);
    let loader = r#"10 LOAD "a" DATA x(): LOAD "b" DATA y$(): LOAD "c" CODE 50000: LOAD "s" SCREEN$
20 PRINT x(2);y$;PEEK 50000;POINT (3,170)"#;
    sandbox.run(loader, "").exits(0).shows("Bytes: c").shows("5hi91");
}

#[test]
fn a_loaded_program_starts_at_its_line_and_a_merged_one_joins_in() {
    let sandbox = Sandbox::new();
    sandbox.run("10 LET v=3: SAVE \"p\" LINE 20: STOP\n20 PRINT \"v=\";v", "").exits(0);
    sandbox.run("10 LOAD \"p\"", "").exits(0).shows("Program: p").shows("v=3");
    sandbox.write("extra.bas", "20 PRINT \"merged\"");
    sandbox.run("10 MERGE \"extra\"\n20 PRINT \"own\"", "").exits(0).shows("merged");
}

#[test]
fn load_reads_on_through_the_opened_tape_and_then_the_folder() {
    let sandbox = Sandbox::new();
    let saver = r#"10 FOR i=1 TO 3: POKE 40000,i: SAVE "c"+STR$ i CODE 40000,1: NEXT i"#;
    sandbox.run(saver, "").exits(0);
    let loader = r#"10 LOAD "c2" CODE: LET a=PEEK 40000: LOAD "c3" CODE: PRINT 'a;PEEK 40000"#;
    let parts = [sandbox.tape("l.tap", loader), sandbox.read("c1.tap"), sandbox.read("c2.tap")];
    sandbox.write("game.tap", parts.concat());
    fs::remove_file(sandbox.path("c2.tap")).unwrap();
    sandbox.call("game.tap").exits(0).shows("Bytes: c1\nBytes: c2\n\nBytes: c3\n\n23");
}

#[test]
fn a_loader_from_the_folder_finds_the_rest_of_its_tape() {
    let sandbox = Sandbox::new();
    let saver = r#"10 POKE 40000,77: SAVE "game" CODE 40000,1: SAVE "game" LINE 20: STOP
20 LOAD "" CODE: PRINT '"got ";PEEK 40000"#;
    sandbox.run(saver, "").exits(0);
    fs::rename(sandbox.path("game.tap"), sandbox.path("Other.TAP")).unwrap();
    sandbox.run("10 LOAD \"other\"", "").exits(0).shows("got 77");
}

#[test]
fn with_no_name_and_no_tape_only_what_this_run_saved_is_found() {
    let sandbox = Sandbox::new();
    sandbox.tape("bystander.tap", "10 PRINT \"surprise\"");
    sandbox.run("10 LOAD \"\"", "").exits(1).prints("").tells("no tape").tells("R Tape loading");
    sandbox.run("10 SAVE \"mine\": VERIFY \"\"", "").exits(0).shows("Program: mine");
}

#[test]
fn a_file_that_is_missing_or_of_the_wrong_kind_gives_report_r() {
    let sandbox = Sandbox::new();
    sandbox.run("10 LOAD \"gone\"", "").exits(1).tells("no gone.tap").tells("R Tape loading");
    sandbox.tape("basic.tap", "10 REM");
    sandbox.run("10 LOAD \"basic\" CODE", "").exits(1).tells("R Tape loading");
}

#[test]
fn an_extension_chooses_the_format_and_allows_a_long_name() {
    let sandbox = Sandbox::new();
    let listing = "10 SAVE \"a long name.bas\": SAVE \"a long name.tzx\"\n";
    sandbox.run(listing, "").exits(0);
    assert_eq!(sandbox.read("a long name.bas"), listing.as_bytes());
    assert!(sandbox.read("a long name.tzx").starts_with(b"ZXTape!"));
    sandbox.pipe("LOAD \"a long name.bas\"\nLIST\n", "").exits(0).shows("SAVE \"a long name");
    sandbox.run("10 SAVE \"a long name\"", "").exits(1).tells("F Invalid file name");
    sandbox.run("10 SAVE \"c.bas\" CODE 0,1", "").exits(1).tells("only a program");
}

#[test]
fn no_name_leads_out_of_the_folder() {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("tapes/sub")).unwrap();
    let secret = sandbox.tape("secret.tap", "10 REM");
    sandbox.run("10 LOAD \"../secret.tap\"", "--tape-dir tapes").exits(1);
    let absolute = sandbox.path("secret.tap").display().to_string();
    for name in ["../secret", "../new.tzx", &absolute, r"..\\secret", "sub/x", "..", ".x"] {
        sandbox.run(&format!("10 LOAD \"{name}\""), "--tape-dir tapes").exits(1);
        sandbox.run(&format!("10 SAVE \"{name}\""), "--tape-dir tapes").exits(0);
        sandbox.run(&format!("10 LOAD \"{name}\""), "--tape-dir tapes").exits(0);
    }
    assert_eq!(sandbox.files("."), ["secret.tap", "tapes"]);
    assert_eq!(sandbox.read("secret.tap"), secret);
    assert!(sandbox.files("tapes/sub").is_empty());
    assert!(sandbox.files("tapes").iter().all(|name| !name.starts_with('.')));
}

#[cfg(unix)]
#[test]
fn no_link_leads_out_of_the_folder() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("tapes")).unwrap();
    let secret = sandbox.tape("secret.tap", "10 REM");
    symlink("../secret.tap", sandbox.path("tapes/link.tap")).unwrap();
    symlink("../new.tap", sandbox.path("tapes/loose.tap")).unwrap();
    symlink("../new.tap", sandbox.path("tapes/own.tap.bak")).unwrap();
    for statement in ["LOAD \"link\"", "LOAD \"LINK\"", "SAVE \"link\"", "SAVE \"loose\""] {
        sandbox.run(&format!("10 {statement}"), "--tape-dir tapes").exits(1).tells("a link");
    }
    sandbox.run("10 SAVE \"own\": SAVE \"own\"", "--tape-dir tapes").exits(0);
    assert_eq!(sandbox.files("."), ["secret.tap", "tapes"]);
    assert_eq!(sandbox.read("secret.tap"), secret);
}

#[test]
fn only_a_tape_or_a_listing_is_replaced() {
    let sandbox = Sandbox::new();
    let letter = "Dear Sir,\nI am writing about my tape.\nIt does not load.\n";
    for name in ["letter.tap", "letter.bas", "letter.txt"] {
        sandbox.write(name, letter);
        sandbox.run(&format!("10 SAVE \"{name}\""), "");
        assert_eq!(sandbox.read(name), letter.as_bytes());
    }
    sandbox.run("10 SAVE \"letter\"", "").exits(1).tells("no tape or listing").tells("F Invalid");
}

#[test]
fn a_replaced_file_leaves_a_backup_that_no_later_save_takes_away() {
    let sandbox = Sandbox::new();
    let first = sandbox.tape("a.tap", "10 REM first");
    sandbox.run("10 FOR i=1 TO 9: SAVE \"a\": NEXT i", "").exits(0).tells("a.tap.bak");
    assert_eq!(sandbox.files("."), ["a.tap", "a.tap.2.bak", "a.tap.bak"]);
    let second = sandbox.read("a.tap");
    sandbox.run("10 SAVE \"a\"", "").exits(0);
    assert_eq!((sandbox.read("a.tap.bak"), sandbox.read("a.tap.3.bak")), (first, second));
}

#[cfg(unix)]
#[test]
fn a_save_that_runs_out_of_room_loses_nothing() {
    let sandbox = Sandbox::new();
    let old = sandbox.tape("a.tap", "10 REM old");
    sandbox.write("big.bas", "10 DIM a(5000): SAVE \"a\"");
    // A limit on file size kills the process in mid-write or, if ignored, fails the write.
    for prelude in ["", "trap '' XFSZ;"] {
        let script = format!("{prelude} ulimit -c 0; ulimit -f 8; exec \"$0\" big.bas");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_zxbasic")]).current_dir(sandbox.path("."));
        assert!(!shell.output().unwrap().status.success());
        assert_eq!(sandbox.read("a.tap"), old);
    }
}

#[test]
fn a_built_in_program_loads_by_name() {
    run("10 LOAD \"cardtrick\"", "").exits(0).shows("Program: cardtrick");
}

#[cfg(unix)]
#[test]
fn a_save_that_does_not_fit_loses_nothing() {
    let sandbox = Sandbox::new();
    let before = sandbox.tape("g.tap", "10 PRINT 1");
    sandbox.write("typed", "DIM a(2000)\nSAVE \"g\"\nPRINT \"still here\"\n");
    let output = std::process::Command::new("sh")
        .args(["-c", r#"ulimit -f 1; "$0" < typed 2>&1"#, env!("CARGO_BIN_EXE_zxbasic")])
        .current_dir(sandbox.path("."))
        .output()
        .unwrap();
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(said.contains("F Invalid file name") && said.contains("still here"), "{said}");
    assert_eq!(sandbox.read("g.tap"), before);
    assert_eq!(sandbox.files("."), ["g.tap", "g.tap.bak", "typed"]);
}
