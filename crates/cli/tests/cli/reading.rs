//! Files are read as their authors' tools read them, and no doubt goes untold.

use crate::sandbox::{Sandbox, run};

/// A tape of one program with these stored bytes.
fn tape(program: &[u8], auto_start: u16) -> Vec<u8> {
    let block = |flag: u8, data: &[u8]| {
        let parity = data.iter().fold(flag, |parity, byte| parity ^ byte);
        [&(data.len() as u16 + 2).to_le_bytes()[..], &[flag], data, &[parity]].concat()
    };
    let length = (program.len() as u16).to_le_bytes();
    let header = [&b"\0x         "[..], &length, &auto_start.to_le_bytes(), &length].concat();
    [block(0, &header), block(255, program)].concat()
}

#[test]
fn a_number_alone_is_never_obeyed_in_silence() {
    let wrapped = "10 LET a=3\n20 PRINT 5\n30 IF a=0 THEN GO TO 1\n20\n40 DATA 255,1\n28\n";
    run(wrapped, "").exits(0).tells("alone deletes line 20").tells("has no statements");
    Sandbox::new().pipe(wrapped, "check -").exits(1).shows("alone deletes line 20");
    run("30 GO TO 4\n5: CLS\n", "--max-statements 9").tells("out of order");
}

#[test]
fn files_pipes_and_keys_end_their_lines_alike() {
    for end in ["\r", "\r\n", "\u{85}", "\u{2028}", "\u{2029}", "\x0B", "\x0C"] {
        let listing = format!("10 REM hi{end}20 PRINT 1{end}");
        run(&listing, "").exits(0).prints("1\n").tells_nothing();
        Sandbox::new().pipe(format!("{listing}RUN{end}"), "").exits(0).prints("1\n");
    }
    Sandbox::new().pipe(b"10 PRINT \x93\xA3\x94\rRUN\r", "").exits(0).prints("£\n");
}

#[test]
fn keys_are_decoded_as_a_file_is() {
    let sandbox = Sandbox::new();
    sandbox.write("a.bas", "10 INPUT LINE a$: PRINT a$");
    for keys in ["£“it’s”…\u{2028}".as_bytes(), b"\xA3\x93it\x92s\x94\x85\r"] {
        sandbox.pipe(keys, "run a.bas").exits(0).shows("£\"it's\"...\n");
    }
    sandbox.call(r"run a.bas --keys £“it’s”…\n").exits(0).shows("£\"it's\"...\n");
}

#[test]
fn a_line_with_a_false_length_runs_lists_and_comes_back() {
    for length in [0, 3, 0xFFFF_u16] {
        let sandbox = Sandbox::new();
        let program = [&[0, 10][..], &length.to_le_bytes(), b"\xF5\"boot\":\xF0:\xE2\r"].concat();
        sandbox.write("a.tap", tape(&program, 10));
        let done = sandbox.call("run a.tap");
        done.prints("boot\n  10 PRINT \"boot\": LIST : STOP\n").tells("9 STOP statement, 10:3");
        let listed = sandbox.call("list a.tap");
        listed.exits(0).shows("10 PRINT \"boot\"").tells(&format!("given as {length}"));
        assert_eq!(sandbox.tape("x.tap", &listed.out), sandbox.read("a.tap"));
    }
}

#[test]
fn an_auto_start_line_from_16384_up_is_none() {
    let sandbox = Sandbox::new();
    sandbox.write("x.tap", tape(b"\0\x0A\x05\0\xF5\"a\"\r", 16384));
    sandbox.call("run x.tap").exits(0).prints("a\n");
    let before = sandbox.read("x.tap");
    assert_eq!(sandbox.tape("x.tap", &sandbox.call("list x.tap").out), before);
}

#[test]
fn machine_code_is_no_listing() {
    for code in
        [&b"\x01\x2A\0\xC9"[..], b"\xC9", b">A\xD7\xC9", b"!\0@\0\x11\x01", b"#\x10\xFD\xC9"]
    {
        Sandbox::new().pipe(code, "convert - c.tap").exits(2).tells("zxbasic pack");
    }
    run("10 PRNT \"\x01\"", "").exits(2).tells("<stdin>:1:");
}

#[test]
fn val_of_spelt_keywords_gets_a_hint() {
    run("10 LET e$=\"CHR$ 65\"\n20 PRINT VAL$ e$", "").exits(1).tells(r"write \{CHR$}");
    run("10 DEF FN f(x)=VAL f$\n20 LET f$=\"SIN x\": PRINT FN f(1)", "").tells(r"write \{SIN}");
    run("10 LET e$=\"\\{CHR$}65\"\n20 PRINT VAL$ e$", "").exits(0).prints("A\n");
    assert_eq!(run("10 LET e$=\"1+\": PRINT VAL e$", "").err, "C Nonsense in BASIC, 10:2\n");
}

#[test]
fn txt2bas_directives() {
    let counted = "#autoline 100,5\nPRINT \"a\"\nGO TO 115\nPRINT \"skipped\"\nPRINT \"end\"";
    run(counted, "").prints("a\nend\n").tells_nothing();
    let sandbox = Sandbox::new();
    sandbox.pipe("10 STOP\n#autostart\n20 CLS", "list -").shows("#autostart 20\n");
    assert_eq!(&sandbox.tape("a.tap", "#program demo\n10 CLS")[4..14], b"demo      ");
}

#[test]
fn only_what_looks_like_a_directive_gets_a_warning() {
    for line in [
        "#bank 12",
        "#define A=1",
        "#include <a.bas>",
        "#org 32768",
        "#AUTOSTART 10",
        "#autostart ten",
        "#autoline 1,0",
        "#!dfile:HI",
        "# escapes: mine",
        "#Var a: Num = x",
    ] {
        run(&format!("{line}\n10 PRINT 1"), "")
            .prints("1\n")
            .tells("the line is ignored")
            .tells(":1:1");
    }
    for line in [
        "#!/usr/bin/env zxbasic",
        "# bank 12",
        "#20 PRINT 2",
        "#print 2",
        "#TODO",
        "#define the graphics",
        "#program to draw a box",
        "#variables",
        "#####",
        "#note: 3",
    ] {
        run(&format!("{line}\n10 PRINT 1"), "").prints("1\n").tells_nothing();
    }
}

#[test]
fn zx81_tools_brackets_and_headers() {
    let list = |text: &str| Sandbox::new().pipe(text, "list - --machine zx81");
    let started = "#!basic-start=30\n10 PRINT \"WRONG\"\n20 STOP\n30 PRINT \"RIGHT\"";
    run(started, "--machine zx81").prints("RIGHT\n").tells_nothing();
    for (theirs, ours) in [
        ("10 [PRINT] \"A\"\n20 [IF] 1 [THEN] STOP", "10 PRINT \"A\"\n20 IF 1 THEN STOP"),
        ("1 REM [118][5][!block=2][#note][ OR ][HEX:3E,01]", r"1 REM \76\05\00\00\D9\3E\01"),
        ("#!basic-vars:[102,129,0,0,0,0]\n1 CLS", "1 CLS\n#Var a: Num = 1"),
        ("10 PRINT \"[H][I][5][\"][,,] THERE\"", "10 PRINT \"%H%I%5%\"\\;; THERE\""),
    ] {
        list(theirs).prints(&list(ours).out).tells_nothing();
    }
    list("10 PRINT \"[5]\"").shows("%5").tells("inverse digit");
    list("1 REM [!include code.bin]").exits(2).tells("another file");
}

#[test]
fn eightyones_escapes() {
    let sandbox = Sandbox::new();
    let done = sandbox.pipe(r#"10 PRINT "\_A\_B\10\02red\11\06\\""#, "list -");
    done.shows(r#""\a\b\{16}\{2}red\{17}\{6}\\""#).tells_nothing();
    sandbox.write("a.b82", r#"10 PRINT "\F5""#);
    sandbox.call("list a.b82").shows(r"\{PRINT}");
    sandbox.write("b.b82", "100 CLS\nSTOP");
    sandbox.call("list b.b82").prints("100 CLS\n110 STOP\n");
}

#[test]
fn two_readings_of_an_escape_are_told() {
    for string in [r" /\  ", r"C:\games", r"\::\z", r"\::\::{A}", r"25\12", "a\tb"] {
        run(&format!("10 PRINT \"{string}\""), "").exits(0).tells("warning").tells(":1:");
    }
    run("# escapes: plain\n10 PRINT \"/\\  /\"", "").prints("/\\  /\n").tells_nothing();
    run(r#"10 PRINT "\::\  \\""#, "").tells_nothing();
}

#[test]
fn zmakebass_steps_continuations_and_labels() {
    let sandbox = Sandbox::new();
    let stepped = "GO SUB @greet\nSTOP\n500+5 REM\n@greet: CLS\n600+1\nRETURN";
    sandbox
        .pipe(stepped, "list -")
        .prints("10 GO SUB 505\n12 STOP\n500 REM\n505 CLS\n600 RETURN\n");
    sandbox.pipe("10 print \\\n#1;\"hi\"\n# comment", "list -").prints("10 PRINT #1;\"hi\"\n");
    sandbox.pipe("STOP\n@go: CLS", "convert - x.tap --auto-start @go").exits(0);
    sandbox.call("list x.tap").shows("#autostart 12\n");
    sandbox.pipe("10 CLS", "convert - y.tap --auto-start @go").exits(2).tells("label @go");
}

#[test]
fn zmakebass_bar_gives_a_number_another_value() {
    let listing = "10 PRINT 0|23760;\" 1|2 \";1|.5+1|-2: REM 3|4\n";
    run(listing, "").exits(0).prints("23760 1|2 -1.5\n").tells_nothing();
    Sandbox::new().pipe(listing, "list -").shows(r"0\{=23760}").shows("REM 3|4");
    run("10 PRINT 1|a", "").exits(2);
}

#[cfg(target_os = "linux")]
#[test]
fn huge_files_work_or_are_refused_in_256_megabytes() {
    let sandbox = Sandbox::new();
    sandbox.write("sum.bas", format!("10 PRINT {}1", "1+".repeat(490_000)));
    sandbox.write("blank.bas", format!("{}10 RETURN\n", "\n".repeat(8_000_000)));
    for (arguments, cause) in [("run sum.bas", "too big"), ("fix blank.bas", "too many lines")] {
        let output = std::process::Command::new("sh")
            .args(["-c", &format!("ulimit -v 262144; exec \"$0\" {arguments}")])
            .arg(env!("CARGO_BIN_EXE_zxbasic"))
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
