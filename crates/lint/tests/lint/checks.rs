use zxbasic_lint::check;
use zxbasic_syntax::Program;

use crate::{assert_left, faults, read};

#[test]
fn variables_that_nothing_can_have_set() {
    assert_left(
        "unset-variable@20",
        &[
            "10 LET a=1 | 20 PRINT b | 30 PRINT b",
            "10 LET a=1 | 20 PRINT a$",
            "10 LET a=1 | 20 LET a(1)=2",
            "10 DIM a(3) | 20 INPUT a$(1)",
            "20 LET s=s+1: GO TO 20",
            "20 PRINT a | 30 LET a=1",
            "10 LET a=1: CLEAR | 20 PRINT a",
            "20 DEF FN f(x)=x+y",
            "10 LET score=1: RANDOMIZE USR 40000 | 20 PRINT scroe",
            "zx81 | 20 PRINT A",
        ],
    );
    assert_left(
        "",
        &[
            "10 READ n,a$,b: INPUT c; LINE d$: PRINT n;a$;b;c;d$: DATA 1,\"a\",n",
            "10 GO SUB 50: PRINT a: STOP | 50 LET a=1: RETURN",
            "10 FOR i=1 TO 2: IF i=2 THEN PRINT a | 20 LET a=1: NEXT i",
            "10 DEF FN f(x,s$)=x+LEN s$+y: LET y=1",
            "10 LOAD \"\" DATA a(): PRINT a(99)",
            "10 PRINT a: STOP | 9000 LET a=1: SAVE \"a\"",
            "10 MERGE \"\": PRINT a",
            "10 RANDOMIZE USR 40000: PRINT a",
            "10 PRINT #7,pd",
            "10 DIM b$(2,2): POKE 23564,157: LET a$=b$: LET a$=c$",
            "10 LET High Score=1: PRINT highscore",
        ],
    );
}

#[test]
fn saved_variables_count_as_set() {
    let mut listing = read("10 PRINT a;b$;c(9);de: NEXT f | 20 PRINT g");
    let loop_f = [&[0xE6][..], &[0; 18]].concat();
    let variables: [&[u8]; 5] = [
        b"\x61\0\0\0\0\0",
        b"\x42\x01\0x",
        b"\x83\x08\0\x01\x01\0\0\0\0\0\0",
        b"\xA4\xE5\0\0\0\0\0",
        &loop_f,
    ];
    listing.variables = variables.concat();
    assert_eq!(faults(&listing), "unset-variable@20");
}

#[test]
fn the_near_name_is_suggested() {
    for (program, meant) in [
        ("10 PRINT l", "the number `1`"),
        ("10 PRINT lO", "the number `10`"),
        ("10 LET x1=1: PRINT xl", "`x1`"),
        ("10 LET A0=1: PRINT AO", "`A0`"),
        ("10 LET score=1: PRINT scroe", "`score`"),
        ("10 LET n$=\"\": PRINT n", "`n$`"),
        ("10 PRINT RDN", "`RND`"),
        ("10 PRINT PSPER 0;1", "`PAPER`"),
    ] {
        let help = &check(&read(program))[0].help;
        assert!(help.starts_with(&format!("did you mean {meant}?")), "{program}: {help}");
    }
}

#[test]
fn a_syntax_error_gives_rise_to_no_other_finding() {
    assert_left(
        "syntax@10",
        &[
            "10 a=1 | 20 PRINT a",
            "10 FRO i=1 TO 3 | 20 NEXT i",
            "5 FOR i=1 TO 3 | 10 NXET i",
            "10 GOSBU 20 | 20 RETURN",
            "10 DAAT 1 | 20 READ a",
            "10 DEF FN f(x=x | 20 PRINT FN f(1)",
        ],
    );
}

#[test]
fn next_without_for() {
    assert_left(
        "next-without-for@20",
        &["10 LET i=1 | 20 NEXT i", "20 NEXT i | 30 FOR i=1 TO 2: NEXT i"],
    );
}

#[test]
fn functions() {
    assert_left("fn-without-def@20", &["10 DEF FN f$()=\"\" | 20 PRINT FN f()"]);
    assert_left(
        "fn-arguments@20",
        &["10 DEF FN f(x)=x | 20 PRINT FN f(1,2)", "20 PRINT FN f(\"\") | 30 DEF FN f(x)=x"],
    );
}

#[test]
fn data_that_runs_out() {
    assert_left(
        "read-without-data@20",
        &[
            "20 READ a",
            "10 DATA 1 | 15 RESTORE 20 | 20 READ a",
            "10 FOR i=USR \"a\" TO USR \"a\"+7 | 20 READ b: POKE i,b: NEXT i | 30 DATA 1,2,3,4,5,6.7,8",
            "10 READ a: GO SUB 20: STOP | 20 READ b,c: RETURN: DATA 1,2",
        ],
    );
    assert_left(
        "",
        &[
            "10 FOR i=1 TO 2: FOR j=1 TO 2: READ a: NEXT j: NEXT i: DATA 1,2,3,4",
            "10 FOR i=1 TO 9: READ a: IF a THEN NEXT i | 20 DATA 1,0",
            "10 FOR i=1 TO 9: RESTORE : READ a: NEXT i: DATA 1",
            "10 FOR i=1 TO 9: READ i: NEXT i: DATA 9",
        ],
    );
}

#[test]
fn subscripts() {
    assert_left(
        "subscript-range@20",
        &[
            "10 DIM a(5) | 20 LET a(6)=1",
            "10 DIM a(5) | 20 PRINT a(0)",
            "10 LET n=5: DIM a(n,2) | 20 PRINT a(6,1)",
            "10 DIM a(5,5) | 20 PRINT a(1)",
            "10 DIM a$(5,3) | 20 PRINT a$(1,2 TO 4)",
            "10 LET a$=\"ab\" | 20 PRINT a$(0 TO 1)",
            "10 DIM a$(5): LET a$=\"abcdef\" | 20 PRINT a$(6)",
            "20 DIM a(0)",
        ],
    );
    assert_left(
        "",
        &[
            "10 DIM a(5): DIM a(9): PRINT a(9)",
            "10 INPUT n: DIM a(n): PRINT a(99)",
            "10 DIM a$(5,3): PRINT a$(5);a$(5,3);a$(1,9 TO 8);a$(1)( TO 0)",
            "10 LET a$=\"abcdef\": PRINT a$(6): DIM a$(2)",
        ],
    );
}

#[test]
fn constants_out_of_range() {
    assert_left(
        "colour-range@10",
        &["10 INK 10", "10 BORDER 8", "10 PRINT FLASH 2;1", "10 PLOT OVER 8;1,1", "10 PAPER -1"],
    );
    assert_left(
        "coordinate-range@10",
        &[
            "10 PRINT AT 22,0;1",
            "10 INPUT AT 0,32;a",
            "10 PLOT 256,0",
            "10 DRAW 0,-176",
            "10 PRINT POINT (0,176)",
            "10 CIRCLE 128,88,100",
            "zx81 | 10 PLOT 64,0",
            "zx81 | 10 UNPLOT 0,44",
        ],
    );
    assert_left("argument-range@10", &["10 POKE 40000,256", "10 BEEP 1,70", "10 PRINT CHR$ 256"]);
    assert_left(
        "",
        &[
            "10 INK 9: PAPER 8: BRIGHT 8: BORDER 7.4: BEEP 10,69.9",
            "10 PLOT -255,175: PRINT AT -21,31;: LPRINT AT 99,0;: INPUT AT 22,0;a",
            "10 PRINT #0;AT 22,0;",
            "zx81 | 10 POKE 16418,0 | 20 PRINT AT 23,0;1",
        ],
    );
}

#[test]
fn faults_of_the_rom() {
    assert_left(
        "str-bug@10",
        &["10 PRINT \"a\"+STR$ .5", "10 LET x=-.25: PLOT 1,LEN STR$ x", "10 PRINT 1+LEN STR$ RND"],
    );
    assert_left(
        "screen-bug@10",
        &[
            "10 PRINT SCREEN$ (0,0)+SCREEN$ (0,1)",
            "10 IF \"a\"=SCREEN$ (0,0) THEN STOP",
            "10 IF RND>.5 AND SCREEN$ (0,0)=\"a\" THEN STOP",
        ],
    );
    assert_left(
        "",
        &[
            "10 PRINT STR$ .5+\"a\";\"a\"+STR$ 1.5;\"a\";STR$ .5: INPUT n: PRINT \"a\"+STR$ n",
            "10 IF SCREEN$ (0,0)=\"a\" AND RND THEN PRINT \"a\";SCREEN$ (0,0)",
            "zx81 | 10 PRINT \"A\"+STR$ .5",
        ],
    );
}

#[test]
fn a_stored_program_may_repeat_a_line_number() {
    let mut listing = read("10 CLS | 20 CLS | 30 CLS | 40 CLS");
    let lines = listing.program.lines().iter().zip([0, 0, 5, 5]);
    let lines: Vec<_> = lines.map(|(line, number)| line.with_number(number)).collect();
    listing.program = Program::from_lines(listing.program.dialect(), lines);
    assert_eq!(faults(&listing), "repeated-line@5");
}

#[test]
fn harmless_habits_are_notes() {
    let found = check(&read("10 GO TO 45 | 20 CLS | 30 REM | 40 CLS | 50 RESTORE RND | 60 DATA 1"));
    assert!(found.iter().all(|found| found.rule.is_note()));
    assert_eq!(
        found.iter().map(ToString::to_string).collect::<Vec<_>>(),
        [
            "line 10: there is no line 45",
            "line 20: nothing leads to lines 20 to 40",
            "line 50: RESTORE has a computed line number",
        ]
    );
}

#[test]
fn what_would_take_too_long_to_follow_is_unknown() {
    let dims = |count| format!("10 {}PRINT a(2)", "DIM a(1): ".repeat(count));
    assert_left("subscript-range@10", &[&dims(64)]);
    assert_left("", &[&dims(65)]);
    let powers = |faces| format!("10 LET n=INT (RND*{faces}): DIM a((n=n)^n) | 20 PRINT a(2)");
    assert_left("subscript-range@20", &[&powers(32)]);
    assert_left("", &[&powers(33)]);
}
