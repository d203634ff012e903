use zxbasic_lint::{RenumberError, renumber};

use crate::{listed, read};

#[track_caller]
fn assert_becomes(before: &str, after: &str) {
    let (renumbered, after) = (renumber(&read(before), 10, 10).unwrap(), read(after));
    assert_eq!(listed(&renumbered.listing), listed(&after));
    assert_eq!(renumbered.listing.program.to_bytes(), after.program.to_bytes());
    assert_eq!(renumbered.listing.auto_start, after.auto_start);
    assert!(renumbered.unfollowed.is_empty());
}

#[test]
fn everything_that_names_a_line_follows() {
    assert_becomes(
        "Auto 2 | 1 GO SUB 2: RESTORE 3: LIST 1: LLIST 2: LIST #3,3 | 2 IF 2 THEN GO TO 3: RUN 1 | 3 SAVE \"1\" LINE 2: REM GO TO 1",
        "Auto 20 | 10 GO SUB 20: RESTORE 30: LIST 10: LLIST 20: LIST #3,30 | 20 IF 2 THEN GO TO 30: RUN 10 | 30 SAVE \"1\" LINE 20: REM GO TO 1",
    );
    assert_becomes("zx81 | 1 GOSUB 2 | 2 GOTO 1", "zx81 | 10 GOSUB 20 | 20 GOTO 10");
}

#[test]
fn a_missing_line_stands_for_the_one_that_it_led_to() {
    assert_becomes(
        "1 GO TO 2: GO TO 0 | 5 GO TO 6: GO TO 9999",
        "10 GO TO 20: GO TO 0 | 20 GO TO 21: GO TO 9999",
    );
}

#[test]
fn constants_are_followed_in_any_spelling() {
    assert_becomes(
        "1 GO TO VAL \"100\": GO TO SGN PI | 100 GO TO 1E2: GO TO (50)+(50): GO TO (1)",
        "10 GO TO VAL \"20\": GO TO 10 | 20 GO TO 20: GO TO 20: GO TO (10)",
    );
}

#[test]
fn computed_targets_are_named() {
    let program = read("1 INPUT n | 2 GO TO n*2 | 3 RESTORE 1+n | 4 POKE 23618,1");
    let renumbered = renumber(&program, 100, 5).unwrap();
    assert_eq!(renumbered.unfollowed.iter().map(|it| it.line).collect::<Vec<_>>(), [105, 110, 115]);
    assert!(listed(&renumbered.listing).contains("105 GO TO n*2"));
}

#[test]
fn machine_code_that_moves_is_named() {
    let named = |program| renumber(&read(program), 10, 10).unwrap().unfollowed.len();
    assert_eq!(named("1 GO TO 3 | 2 REM machine code | 3 RANDOMIZE USR 23774"), 1);
    assert_eq!(named("1 REM machine code | 2 GO TO 3 | 3 RANDOMIZE USR 23760"), 0);
}

#[test]
fn the_numbers_must_fit() {
    let program = read("1 CLS | 2 CLS");
    assert_eq!(renumber(&program, 9990, 10).unwrap_err(), RenumberError::TooHigh(10000));
    assert_eq!(renumber(&program, 10, 0).unwrap_err(), RenumberError::Zero);
}
