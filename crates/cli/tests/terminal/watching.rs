//! `run --watch`.

use crate::pty::Setup;

#[test]
fn each_save_starts_the_program_again_or_shows_its_faults() {
    let mut pty = Setup::sized(80, 24).run("10 PRINT \"first\"\n20 GO TO 20", &["--watch"]);
    let (file, draft) = (pty.path().join("test.bas"), pty.path().join("draft"));
    pty.expect("first");

    std::fs::write(&draft, "10 PRINT \"renamed\"").unwrap();
    std::fs::rename(&draft, &file).unwrap();
    pty.expect("renamed").expect("0 OK");

    std::fs::write(&file, "10 PRINT (").unwrap();
    pty.expect_message("test.bas: 1 error").expect_message("Waiting for test.bas");

    std::fs::write(&file, "10 INPUT \"n? \";n: PRINT \"twice is \";n*2").unwrap();
    pty.expect("n? ").send("21\r").expect("twice is 42").expect("0 OK").send("\r");
    assert_eq!(pty.finish(), 0);
}

#[test]
fn only_a_file_on_a_terminal_is_watched() {
    for name in ["-", "cardtrick"] {
        Setup::sized(80, 24).start(&["run", "--watch", name]).expect("no such file to watch");
    }
    Setup::sized(80, 24).run("1 STOP", &["--watch", "--json"]).expect("needs a terminal");
}
