//! Statements for disks and Microdrives, which are kept and named but not run.

use crate::sandbox::{Sandbox, run};

#[test]
fn each_is_listed_kept_and_named() {
    for (statement, name, end) in [
        (r#"LOAD *"m";1;"x""#, "LOAD * is a Microdrive", "C Nonsense"),
        (r#"SAVE *"m";1;"x" LINE 10"#, "SAVE * is a Microdrive", "C Nonsense"),
        ("CAT 1", "CAT is a Microdrive", ", 10:2"),
        (r#"FORMAT "m";1;"x""#, "FORMAT is a Microdrive", ", 10:2"),
        (r#"ERASE "m";1;"x""#, "ERASE is a Microdrive", ", 10:2"),
        (r#"MOVE "m";1;"x" TO #2"#, "MOVE is a Microdrive", ", 10:2"),
        ("MOVE #4 TO #2", "MOVE is a Microdrive", ", 10:2"),
        (r#"OPEN #4;"m";1;"f""#, "OPEN # is a Microdrive", "C Nonsense"),
        ("CLS #", "CLS # is a Microdrive", "C Nonsense"),
        ("CLEAR #", "CLEAR # is a Microdrive", "C Nonsense"),
        (r#"LOAD "a:""#, "+3", "R Tape"),
        ("CAT", "+3", "O Invalid stream"),
        (r#"COPY "a" TO "b""#, "+3", "C Nonsense"),
        (r#"ERASE "x""#, "+3", "O Invalid stream"),
        (r#"RANDOMIZE USR 15619: REM : LOAD "x" CODE"#, "TR-DOS", "not run"),
        (r#"RANDOMIZE USR VAL "15616""#, "TR-DOS", "not run"),
    ] {
        let (sandbox, listing) = (Sandbox::new(), format!("10 PRINT 1: {statement}\n"));
        let tape = sandbox.tape("a.tap", &listing);
        sandbox.call("list a.tap").exits(0).tells_nothing().prints(&listing);
        sandbox.call("convert a.tap a.bas").exits(0).tells_nothing();
        sandbox.call("convert a.bas a.tap").exits(0).tells_nothing();
        assert_eq!(sandbox.read("a.tap"), tape);
        for file in ["a.tap", "a.bas"] {
            sandbox.call(&format!("check {file}")).exits(1).shows("disk-command").shows(name);
            sandbox.call(file).exits(1).tells("line 10: ").tells(name).tells(end);
        }
    }
}

#[test]
fn a_slip_is_still_a_syntax_error() {
    for statement in
        ["CLS 1", "COPY 1", "OPEN #4", "ERASE", "MOVE 1,2", "LOAD *\"m", "CAT 1: PRINT +"]
    {
        run(&format!("10 {statement}"), "").exits(2);
    }
}
