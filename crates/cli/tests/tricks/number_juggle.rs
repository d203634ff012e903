use crate::{Game, assert_agrees_with_the_rom, faults};

/// The answers of two players who thought of these numbers and did as they were told.
fn answers(a: i32, b: i32) -> String {
    format!("{}\n{}\n", a * 2 + 5 - 7, (b + 6) * 3 - 4)
}

fn play(keys: &str, options: &[&str]) -> Game {
    Game::play("numberjuggle2", 1, &format!("ADA\nCLIVE\n{keys}"), options)
}

#[track_caller]
fn assert_finds(game: &Game, a: i32, b: i32) {
    let said = [5, 6, 10, 11].map(|row| game.at(row, 0, 32));
    let thought = |number| format!("YOU THOUGHT OF {number}");
    assert_eq!(said, ["ADA,".to_owned(), thought(a), "CLIVE,".to_owned(), thought(b)]);
}

#[test]
fn it_finds_both_numbers() {
    for (a, b) in [(7, 42), (0, 0), (-3, 1982)] {
        assert_finds(&play(&answers(a, b), &[]), a, b);
    }
}

#[test]
fn a_replay_keeps_the_names() {
    assert_finds(&play(&format!("{}YES\n{}", answers(1, 2), answers(3, 4)), &[]), 3, 4);
}

#[test]
fn verbatim_it_ends_on_its_stray_return() {
    let game = play(&(answers(7, 42) + "NO\n"), &[]);
    assert_eq!((game.status, &*game.report), (1, "7 RETURN without GOSUB, 260:1"));
    assert!(game.told.contains("line 260") && game.told.contains("--fix-bugs"), "{game:#?}");
}

#[test]
fn on_a_zx81_each_pause_takes_a_key_and_it_ends_the_same_way() {
    let keys = format!("\n\n{}", answers(7, 42));
    assert_finds(&play(&keys, &["--machine=zx81"]), 7, 42);
    let game = play(&(keys + "NO\n"), &["--machine=zx81"]);
    assert_eq!((game.status, &*game.report), (1, "7/260"));
}

#[test]
fn repaired_it_ends_well() {
    let game = play(&(answers(7, 42) + "NO\n"), &["--fix-bugs"]);
    assert_eq!((game.status, &*game.report), (0, "9 STOP statement, 260:1"));
}

#[test]
fn it_agrees_with_the_rom() {
    let keys = format!("ADA\nCLIVE\n{}", answers(7, 42));
    assert_agrees_with_the_rom("numberjuggle2", &keys);
    assert_agrees_with_the_rom("numberjuggle2", &(keys + "NO\n"));
}

#[test]
fn check_finds_its_one_fault() {
    assert_eq!(faults("numberjuggle2", &[]), ["stray-return@260"]);
    assert_eq!(faults("numberjuggle2", &["--machine=zx81"]), ["stray-return@260"]);
}
