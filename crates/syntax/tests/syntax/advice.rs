//! What a syntax error says was probably meant.

use crate::source;

#[test]
fn what_was_meant() {
    let cases = [
        ("a=1", "`LET a=...`"),
        ("IF x THEN a$(2)=\"x\"", "`LET a$(...)=...`"),
        ("high score=1", "`LET high score=...`"),
        ("letter=5", "`LET letter=...`"),
        ("end=5", "`LET end=...`"),
        ("IF a=1 PRINT 2", "put THEN before PRINT"),
        ("IF a=b GO TO 5", "put THEN before GO TO"),
        ("IF a THEN 100", "THEN GO TO"),
        ("PRNT \"a\"", "mean PRINT?"),
        ("pritn a", "mean PRINT?"),
        ("LETT a=1", "mean LET?"),
        ("FRO i=1 TO 2", "mean FOR?"),
        ("G0 T0 10", "mean GO TO?"),
        ("GOSUV 10", "mean GO SUB?"),
        ("IF a=b THN STOP", "mean THEN?"),
        ("IF a=1 THNE STOP", "mean THEN?"),
        ("FOR i=1 T0 5", "mean TO?"),
        ("FOR i=1 TO 5 SETP 2", "mean STEP?"),
        ("GO TO 1O0", "the digit 0?"),
        ("PRINT 2l", "the digit 1?"),
        ("IF a &lt; 3 THEN STOP", "web page"),
        ("LET k$=INKY$", "mean INKEY$?"),
        ("LET a=PEK (1)", "mean PEEK?"),
        ("LET name$=\"x\"", "try `n$`"),
        ("DIM board(8)", "try `b`"),
        ("FOR row=1 TO 2", "try `r`"),
        ("END", "use STOP"),
        ("IF a THEN PRINT 1 ELSE PRINT 2", "ELSE is not"),
        ("IF a THEN LET b=c ELSE LET b=d", "ELSE is not"),
        ("PRINT MID$(a$,1,2)", "a$(2 TO 4)"),
        ("PRINT 7 MOD 2", "remainder"),
        ("WHILE a=1", "loop with IF"),
        ("PRINT RND(6)", "no argument"),
        ("IF a==1 THEN STOP", "one `=`"),
        ("IF a!=1 THEN STOP", "`<>`"),
        ("PRINT 2**3", "`^`"),
        ("NEXT", "name its loop"),
        ("PRINT \"a\" b", "separated by"),
        ("CLS PRINT 1", "`:` missing before PRINT"),
        ("LET a=\"x\"", "ends in `$`"),
        ("BEEP 1", "BEEP seconds,pitch"),
        ("PLAY a$", "Spectrum 128"),
        ("\\u a$", "Spectrum 128"),
        ("SAVE !\"a\"", "Spectrum 128"),
        ("SCROLL", "--machine zx81"),
        ("ON ERR GO TO 10", "--machine ts2068"),
        ("ON ERR RESET", "--machine ts2068"),
        ("ON ERROR GO TO 10", "not Sinclair"),
        ("LET %a=1", "Next"),
        ("LAYER 2,1", "Next"),
        ("DIM a AS UBYTE", "Boriel"),
    ];
    let help = |statements| {
        source(format!("10 {statements}"))
            .diagnostics()
            .first()
            .and_then(|first| first.help.clone())
    };
    let answers = cases
        .map(|(statements, wanted)| (statements, wanted, help(statements).unwrap_or_default()));
    let wrong: Vec<_> = answers.iter().filter(|(_, wanted, help)| !help.contains(wanted)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_statement_that_starts_like_a_number_lacks_its_command() {
    let message = source("10 8EEP 1,2").diagnostics()[0].message.clone();
    assert!(message.contains("must start with a command"), "{message}");
}
