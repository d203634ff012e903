//! Programs that are sound, but not as they were meant.

use crate::assert_left;

#[test]
fn a_variable_that_is_never_read_and_looks_like_one_that_is() {
    assert_left(
        "misspelt-variable@20",
        &[
            "10 LET score=0 | 20 LET scor=score+10 | 30 PRINT score",
            "10 LET x1=0 | 20 INPUT xl | 30 PRINT x1",
            "10 LET lives=3 | 20 LET lievs=0 | 30 PRINT lives",
        ],
    );
    assert_left(
        "",
        &[
            "10 LET oldx=1: LET oldy=oldx | 20 LET hit1=1: LET hit2=hit1",
            "10 LET count=0: LET jcount=0: PRINT jcount",
            "10 LET score=0: LET scor=score: PRINT VAL \"scor+1\"",
        ],
    );
}

#[test]
fn a_jump_past_the_end_that_looks_like_a_slip() {
    assert_left(
        "jump-past-end@130",
        &["120 CLS | 130 GO TO 1200", "120 CLS | 130 GO SUB 210", "120 CLS | 130 GO TO 720"],
    );
    assert_left(
        "",
        &[
            "99 CLS | 130 GO TO 999",
            "14 CLS | 130 GO TO 140",
            "100 CLS | 130 GO TO 500",
            "500 CLS | 530 GO TO 600",
        ],
    );
}

#[test]
fn a_wait_for_a_port_to_read_255() {
    assert_left(
        "endless-wait@20",
        &[
            "20 IF IN 65278<>255 THEN GO TO 20",
            "10 LET k=IN 32766 | 20 IF k<255 OR RND>.5 THEN BEEP .1,0: GO TO 10",
            "20 IF IN 254=255 THEN GO TO 40 | 30 GO TO 20 | 40 STOP",
        ],
    );
    assert_left(
        "",
        &[
            "20 IF IN 65278<>191 THEN GO TO 20",
            "20 IF IN 65278<>255 AND IN 65278<>191 THEN GO TO 20",
            "20 IF IN 31<>255 THEN GO TO 20",
            "10 IF INKEY$=\"q\" THEN STOP | 20 IF IN 254<>255 THEN GO TO 10",
        ],
    );
}
