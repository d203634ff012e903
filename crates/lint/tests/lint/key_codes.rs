use crate::{assert_left, assert_repaired};

#[test]
fn sees_through_the_usual_shapes() {
    assert_repaired(&[
        "10 IF CODE INKEY$<>«29→49» THEN GO TO 10",
        "10 IF «28→48»=CODE INKEY$ THEN STOP | 20 IF CODE INKEY$=«36→56» THEN STOP | 30 GO TO 10",
        "10 LET k$=INKEY$ | 20 IF CODE k$<«29→49» OR CODE k$>«31→51» THEN GO TO 10",
        "10 LET k=CODE INKEY$ | 20 IF k>«27→47» AND k<«38→58» THEN PRINT k-«28→48»",
        "10 LET k=CODE INKEY$: IF NOT («29→49»<=k AND «33→53»>=k) THEN GO TO 10",
        "10 LET k=CODE INKEY$: IF k>=«29→49» THEN IF k<=«31→51» THEN STOP",
        "10 LET k=CODE INKEY$ | 20 IF k<«28→48» THEN GO TO 10 | 30 IF k>«37→57» THEN GO TO 10",
        "10 LET k=CODE INKEY$: IF (k<«29→49»)+(k>«31→51») THEN GO TO 10",
        "10 LET a$=INKEY$: LET b$=a$: LET c=CODE b$(1): LET d=c: PRINT (d=«30→50»)-(c=«33→53»)",
        "10 IF INKEY$=CHR$ «29→49» THEN STOP",
        "10 INPUT a$: IF CODE a$=«29→49» THEN STOP",
        "10 LET k=0 | 20 IF k=«29→49» THEN STOP | 30 LET k=CODE INKEY$: GO TO 20",
        "10 IF CODE INKEY$=«VAL \"29\"→49» THEN STOP",
    ]);
}

#[test]
fn follows_the_subtraction_that_makes_a_digit() {
    assert_repaired(&[
        "10 LET n=CODE INKEY$-«28→48» | 20 IF n<1 OR n>3 THEN GO TO 10",
        "10 LET n=CODE INKEY$-«29→49» | 20 IF n<0 OR n>2 THEN GO TO 10",
        "10 LET k=CODE INKEY$: LET k=k-«28→48»: IF k=1 THEN STOP",
        "10 LET n=CODE INKEY$-«28→48»: IF n=«-28→-48» THEN GO TO 10",
        "10 PAUSE 0: PRINT CODE INKEY$-«28→48»",
        "10 LET n=0 | 20 LET k$=INKEY$: IF CODE k$=«29→49» THEN LET n=10*n+CODE k$-«28→48»",
        "10 IF CODE INKEY$<«29→49» OR CODE INKEY$>«31→51» THEN GO TO 10 | 20 GO TO 100*(CODE INKEY$-«28→48»)",
    ]);
}

#[test]
fn translates_the_other_codes_of_the_same_key() {
    assert_repaired(&[
        "10 LET k=CODE INKEY$: PRINT k=«29→49»,k=«32→52»,k=«38→65»,k=«118→13»,k=0,k=«27→46»",
        "10 LET k=CODE INKEY$: PRINT k=«29→49» | 20 IF k>=«38→65» AND k<=«63→90» THEN PRINT k-«37→64»",
        "10 LET k=CODE INKEY$: PRINT k=«29→49»,k=13,k=32,k=113",
        "10 LET k=CODE INKEY$: PRINT k=«29→49»,k=CODE \"5\"",
    ]);
}

#[test]
fn leaves_other_keys_and_other_uses_of_the_name() {
    assert_repaired(&[
        "10 LET a$=INKEY$: IF CODE a$<>«29→49» THEN GO TO 10 | 20 LET b$=INKEY$: IF CODE b$<>32 THEN GO TO 20",
        "10 IF CODE INKEY$<>«29→49» THEN GO TO 10 | 20 IF CODE INKEY$<>32 THEN GO TO 20",
        "10 LET k=CODE INKEY$: IF k<>«29→49» THEN GO TO 10 | 20 FOR k=1 TO 40: PRINT k=30: NEXT k",
        "10 GO SUB 50: IF k=«30→50» THEN STOP | 20 LET k=RND*40: GO SUB 60: PRINT k=30: STOP \
         | 50 LET k=CODE INKEY$: GO SUB 60: RETURN | 60 BEEP .1,1: RETURN",
    ]);
}

#[test]
fn ordinary_spectrum_code_is_no_fault() {
    assert_left(
        "",
        &[
            "10 LET k$=INKEY$: IF CODE k$>31 THEN PRINT k$",
            "10 LET k$=INKEY$: IF CODE k$<=31 THEN GO TO 10",
            "10 LET k=CODE INKEY$: IF k>31 AND k<128 THEN PRINT CHR$ k",
            "10 LET k=CODE INKEY$: IF k>30 THEN PRINT k | 20 IF k<32 THEN BEEP .1,1",
            "10 LET k=CODE INKEY$: IF k=32 OR k>=33 AND k<=37 THEN STOP",
            "10 LET k=CODE INKEY$: IF k>0 AND k<32 THEN STOP",
            "10 LET k=CODE INKEY$: IF k=29 OR k=49 THEN STOP",
            "10 LET k=CODE INKEY$: IF k>28 AND k<32 OR k>=49 AND k<=51 THEN STOP",
            "10 LET n=CODE INKEY$-48: IF n=29 THEN STOP",
            "10 PRINT CODE INKEY$-31",
            "10 LET k$=INKEY$: LET k$=CHR$ 29: IF CODE k$=29 THEN STOP",
            "10 READ a$: IF CODE a$=29 THEN STOP: DATA \"x\"",
            "10 INPUT n: IF n=29 THEN STOP",
            "zx81 | 10 IF CODE INKEY$<>29 THEN GOTO 10",
        ],
    );
}

#[test]
fn what_is_not_certain_is_only_reported() {
    assert_left(
        "key-codes@20",
        &[
            "10 LET k=CODE INKEY$: IF k=0 THEN LET k=29 | 20 IF k=29 THEN STOP",
            "10 LET k=CODE INKEY$ | 20 IF k=29 THEN STOP | 30 IF k=49 THEN STOP",
            "10 LET one=29 | 20 IF CODE INKEY$=one THEN STOP",
            "10 INPUT h$ | 20 PRINT CODE h$-28",
        ],
    );
}
