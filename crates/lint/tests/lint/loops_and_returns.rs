use zxbasic_lint::{Rule, hint_line, hints, repair};

use crate::{assert_left, assert_repaired, faults, read};

#[test]
fn a_for_around_a_whole_loop_gets_its_next() {
    assert_repaired(&[
        "10 FOR n=1 TO 3 | 20 FOR i=1 TO 7 | 30 NEXT i«→ | 31 NEXT n» | 40 PRINT n",
        "10 FOR n=1 TO 3: FOR i=1 TO 7: NEXT i«→: NEXT n»: PRINT n",
        "10 FOR n=1 TO 3: PRINT n: FOR i=1 TO 7 | 20 NEXT i«→: NEXT n» | 21 STOP",
        "10 IF RND THEN FOR n=1 TO 3: FOR i=1 TO 7: NEXT i«→: NEXT n»",
        "10 FOR a=1 TO 2: FOR b=1 TO 2: FOR c=1 TO 2: NEXT c«→ | 11 NEXT b | 12 NEXT a»",
        "10 FOR a=1 TO 2: FOR b=1 TO 2: FOR c=1 TO 2: NEXT c«→: NEXT b: NEXT a»: STOP",
        "10 FOR n=1 TO 3: FOR i=1 TO 7: NEXT i«→ | 11 NEXT n» | 20 FOR n=1 TO 2: NEXT n",
        "10 FOR n=1 TO 2: GO SUB 50: NEXT n | 20 FOR n=1 TO 3: FOR i=1 TO 7: GO SUB 50: NEXT i«→: NEXT n»: STOP | 50 RETURN",
        "zx81 | 10 FOR N=1 TO 3 | 20 FOR I=1 TO 7 | 30 NEXT I«→ | 31 NEXT N»",
    ]);
}

#[test]
fn a_new_line_never_catches_a_jump() {
    assert_repaired(&[
        "10 FOR n=1 TO 3: FOR i=1 TO 7: IF RND THEN GO TO 21 | 20 NEXT i«→: NEXT n» | 30 STOP",
        "10 FOR n=1 TO 3: FOR i=1 TO 7: NEXT i«→: NEXT n» | 20 INPUT x: GO TO x",
    ]);
}

#[test]
fn a_next_counts_wherever_the_run_can_find_it() {
    assert_left(
        "",
        &[
            "10 GO TO 30 | 20 NEXT n: STOP | 30 FOR n=1 TO 3: FOR i=1 TO 7: NEXT i: GO TO 20",
            "10 GO SUB 50: NEXT n: STOP | 50 FOR n=1 TO 3: FOR i=1 TO 7: NEXT i: RETURN",
            "10 GO TO 30 | 20 NEXT n: STOP | 30 FOR n=1 TO 3: FOR i=1 TO 7: NEXT i: GO SUB 20",
            "10 GO TO 30 | 20 NEXT n: STOP | 30 FOR n=1 TO 3: FOR i=1 TO 7: NEXT i: GO TO PEEK 0",
            "10 IF RND THEN FOR n=1 TO 3: GO TO 30 | 20 FOR n=3 TO 1 STEP -1 | 30 NEXT n",
            "10 FOR n=1 TO RND*2: GO TO 30: NEXT n | 30 STOP",
            "10 FOR n=1 TO 1: FOR i=1 TO 7: NEXT i",
            "10 MERGE \"\": FOR n=1 TO 3: FOR i=1 TO 7: NEXT i",
        ],
    );
}

#[test]
fn a_next_whose_place_is_in_doubt_is_only_reported() {
    assert_left(
        "missing-next@10",
        &[
            "10 FOR n=1 TO 3: PRINT n",
            "10 FOR n=1 TO RND: FOR i=1 TO 7: GO TO 10: NEXT i: RETURN",
            "10 FOR n=1 TO 3 | 20 FOR i=1 TO 7: NEXT i: LET n=n+1: IF n<4 THEN GO TO 20",
            "10 FOR n=1 TO 3: FOR i=1 TO 7: NEXT i: PRINT : NEXT i",
            "10 FOR n=1 TO 3: FOR i=1 TO 7 | 20 IF RND THEN NEXT i",
            "10 FOR n=1 TO 3: CLS : FOR i=1 TO 7: NEXT i",
            "10 FOR n=1 TO 3: FOR i=1 TO 7: NEXT i: FOR j=1 TO n: NEXT j",
            "10 FOR n=1 TO 3: FOR n=1 TO 7: NEXT n",
            "10 FOR n=1 TO 3: FOR i=1 TO 7: RANDOMIZE USR 40000: NEXT i",
            "zx81 | 10 FOR N=1 TO 3 | 20 FOR I=1 TO 7 | 30 NEXT I | 31 STOP",
        ],
    );
}

#[test]
fn a_return_that_no_go_sub_leads_to_becomes_stop() {
    assert_repaired(&[
        "10 PRINT 1 | 20 «RETURN→STOP»",
        "10 GO SUB 50: IF RND THEN «RETURN→STOP» | 20 «RETURN→STOP» | 50 RETURN",
        "10 LET s=50: GO SUB s: GO SUB s+10*INT (RND*2): «RETURN→STOP» | 50 RETURN | 60 RETURN",
        "10 INPUT n: GO TO n | 20 STOP | 30 «RETURN→STOP»",
        "10 IF RND THEN GO SUB 50 | 20 «RETURN→STOP» | 50 RUN",
        "zx81 | 10 «RETURN→STOP»",
    ]);
}

#[test]
fn a_return_that_may_be_needed_is_no_fault() {
    assert_left(
        "",
        &[
            "10 GO SUB 45: STOP | 50 GO TO 70 | 60 STOP | 70 RETURN",
            "10 INPUT n: GO SUB n: STOP | 50 RETURN",
            "10 GO SUB VAL \"50\": STOP | 50 INPUT n: GO TO n | 60 RETURN",
            "10 STOP | 50 RETURN",
            "10 GO SUB 50: RETURN | 50 STOP",
            "10 FOR i=1 TO 2: IF i=2 THEN RETURN | 20 GO SUB 50: STOP | 50 NEXT i",
            "10 LET done=0: GO SUB 50: LET done=1 | 50 IF done THEN STOP | 60 RETURN",
            "10 GO SUB 50: INPUT a | 20 IF a THEN GO TO 10 | 30 IF NOT a THEN GO TO 10 | 50 RETURN",
            "10 MERGE \"\" | 20 RETURN",
            "1 REM to be merged | 9000 PRINT a$: RETURN",
            "10 FOR i=1 TO 9: GO SUB 50: IF i=5 THEN STOP | 20 NEXT i: CLS | 50 RETURN",
            "Auto 20 | 10 RETURN | 20 PRINT 1",
            "zx81 | 10 IF RND<.5 THEN RETURN | 20 GOSUB 50 | 30 STOP | 50 RUN",
        ],
    );
}

#[test]
fn a_return_whose_cure_is_in_doubt_is_only_reported() {
    assert_left(
        "stray-return@20",
        &[
            "10 GO SUB 50 | 20 PRINT 1 | 40 REM | 50 PRINT 2: RETURN",
            "10 RANDOMIZE USR 40000 | 20 RETURN",
            "10 POKE 23760,237 | 20 RETURN",
        ],
    );
}

const THREE_FAULTS: &str = "8000 FOR n=1 TO 3: FOR i=1 TO 7: NEXT i | 8010 LET k=CODE INKEY$ \
    | 8020 IF k<>29 THEN GO TO 8010 | 8030 RETURN";

#[test]
fn each_repair_can_be_chosen() {
    let repaired = repair(&read(THREE_FAULTS), &[Rule::KeyCodes]);
    assert_eq!(faults(&repaired.listing), "missing-next@8000 stray-return@8030");
    assert_eq!(repaired.changes[0].to_string(), "line 8020: key-codes: 29 is now 49");
}

#[test]
fn the_hint_fits_a_row_and_leads_with_the_fault_that_is_felt() {
    let hints = hints(&read(THREE_FAULTS));
    for (at, line) in [(None, 8020), (Some(8010), 8020), (Some(8030), 8030), (Some(8000), 8000)] {
        for hint in [hint_line(&hints, at), hint_line(&hints[1..], at)].map(Option::unwrap) {
            assert!(hint.len() <= 78 && hint.ends_with("--fix-bugs"), "{hint}");
        }
        assert!(hint_line(&hints, at).unwrap().starts_with(&format!("line {line} ")));
    }
    assert_eq!(hint_line(&[], None), None);
}
