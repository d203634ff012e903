use std::collections::{BTreeSet, HashMap};

use crate::{Game, assert_agrees_with_the_rom, faults};

const RANKS: [&str; 13] = [
    "ACE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN", "JACK", "QUEEN",
    "KING",
];
const SUITS: [&str; 4] = ["DIAMONDS", "HEARTS", "CLUBS", "SPADES"];

/// The names of the cards on the screen, row by row.
fn cards(game: &Game) -> Vec<String> {
    let places = [2, 8, 14].into_iter().flat_map(|x| (3..=27).step_by(4).map(move |y| (x, y)));
    let by_initial = |words: &[&'static str], initial: &str| {
        *words.iter().find(|word| !initial.is_empty() && word.starts_with(initial)).unwrap()
    };
    let name = |(x, y): (usize, usize)| {
        let rank = game.at(x + 1, y + 1, 2);
        let rank = rank.parse().map_or_else(|_| by_initial(&RANKS, &rank), |n: usize| RANKS[n - 1]);
        format!("{rank} OF {}", by_initial(&SUITS, &game.at(x + 3, y + 2, 1)))
    };
    places.map(name).collect()
}

/// Thinks of each of the 21 cards in turn, and counts those that the program names.
fn cards_named(seed: u16, options: &[&str]) -> usize {
    let play = |keys: &str| Game::play("cardtrick", seed, keys, options);
    let dealt = cards(&play(""));
    assert_eq!(BTreeSet::from_iter(&dealt).len(), 21);
    let mut layouts = HashMap::new();
    let is_named = |card: &&String| {
        let mut keys = String::new();
        for _ in 0..3 {
            let layout = layouts.entry(keys.clone()).or_insert_with(|| cards(&play(&keys)));
            let place = layout.iter().position(|shown| shown == *card).unwrap();
            keys += &(place / 7 + 1).to_string();
        }
        let end = play(&keys);
        assert_eq!(end.status, 0, "{end:#?}");
        end.rows.iter().any(|row| row.trim() == *card)
    };
    dealt.iter().filter(is_named).count()
}

#[test]
fn verbatim_it_never_leaves_the_row_prompt() {
    let dealt = cards(&Game::play("cardtrick", 1, "", &[]));
    // The layout never changes, so the seven cards of a row all get the same answers.
    for keys in ["111", "222", "333"] {
        let game = Game::play("cardtrick", 1, keys, &[]);
        assert_eq!((game.status, &*game.ended), (3, "keys"));
        assert!(game.shows("THINK OF A CARD") && game.shows("WHICH ROW"), "{game:#?}");
        assert_eq!(cards(&game), dealt);
        assert!(game.told.contains("line 2020") && game.told.contains("--fix-bugs"), "{game:#?}");
    }
}

#[test]
fn with_its_key_codes_repaired_it_names_only_some() {
    assert_eq!(cards_named(2, &["--fix-bugs=key-codes"]), 9);
}

#[test]
fn repaired_it_names_all_21() {
    assert_eq!(cards_named(3, &["--fix-bugs"]), 21);
}

#[test]
fn on_a_zx81_it_takes_the_keys_unrepaired() {
    let game = Game::play("cardtrick", 4, "123", &["--machine=zx81"]);
    assert_eq!((game.status, &*game.report), (0, "9/970"));
}

#[test]
fn on_a_zx81_it_names_all_21_when_repaired() {
    assert_eq!(cards_named(4, &["--machine=zx81", "--fix-bugs"]), 21);
}

#[test]
fn it_sees_when_no_card_fits_the_answers() {
    let games = ["121", "122", "123"].map(|keys| Game::play("cardtrick", 1, keys, &["--fix-bugs"]));
    assert_eq!(games.iter().filter(|game| game.shows("NO CARD")).count(), 1);
}

#[test]
fn it_agrees_with_the_rom() {
    assert_agrees_with_the_rom("cardtrick", "213");
}

#[test]
fn check_finds_its_two_faults() {
    assert_eq!(
        faults("cardtrick", &["--notes", "--allow=unreachable"]),
        ["missing-next@820", "key-codes@2020"]
    );
    assert_eq!(faults("cardtrick", &["--machine=zx81"]), ["missing-next@820"]);
}
