use std::collections::BTreeSet;

use rand::{Rng, SeedableRng, rngs::SmallRng};

use crate::{Game, assert_agrees_with_the_rom, faults};

fn play(seed: u16, keys: &str) -> Game {
    Game::play("magicnumbers", seed, &format!(" {keys}"), &[])
}

fn letter(row: usize, column: usize) -> char {
    char::from(b'A' + (5 * row + column) as u8)
}

/// The cells on the screen. A negative one would not parse.
fn grid(game: &Game) -> [[u32; 5]; 5] {
    std::array::from_fn(|row| {
        std::array::from_fn(|column| {
            assert_eq!(game.at(3 * row + 2, 5 * column + 1, 4), letter(row, column).to_string());
            game.at(3 * row + 3, 5 * column + 1, 4).parse().unwrap()
        })
    })
}

/// Every way to give each row a column of its own.
fn ways() -> Vec<[usize; 5]> {
    let all = (0..5usize.pow(5)).map(|n| std::array::from_fn(|row| n / 5usize.pow(row as u32) % 5));
    all.filter(|columns| BTreeSet::from(*columns).len() == 5).collect()
}

#[test]
fn all_120_ways_add_up_to_the_number() {
    let (mut random, ways) = (SmallRng::seed_from_u64(11), ways());
    assert_eq!(ways.len(), 120);
    let sample: Vec<_> = (0..20).map(|_| random.random_range(61..4290)).collect();
    for number in [60; 5].into_iter().chain([4290; 5]).chain(sample) {
        let seed = random.random_range(1..=u16::MAX);
        let grid = grid(&play(seed, &format!("{number}\n")));
        for way in &ways {
            let sum: u32 = (0..5).map(|row| grid[row][way[row]]).sum();
            assert_eq!(sum, number, "seed {seed}: {grid:?}");
        }
        assert!(BTreeSet::from_iter(grid.as_flattened()).len() >= 9, "not random enough: {grid:?}");
    }
}

#[test]
fn the_picks_are_added_up_beside_the_number() {
    let grid = grid(&play(7, "1984\n"));
    for way in ways().into_iter().step_by(17) {
        let picks: String = (0..5).rev().map(|row| letter(row, way[row])).collect();
        let end = play(7, &format!("1984\n{picks}"));
        assert_eq!(end.status, 0);
        for row in 0..5 {
            assert_eq!(end.at(3 * row + 3, 28, 3), grid[row][way[row]].to_string());
        }
        assert!(end.shows("Your number 1984") && end.shows("Total 1984"), "{end:#?}");
    }
}

#[test]
fn a_vanished_cell_or_another_key_is_no_pick() {
    assert!(play(1, "100\naabfz1 ").shows("Four to go"));
    assert!(play(1, "100\naabfzGmSy").shows("Total  100"));
}

#[test]
fn it_asks_again_until_the_number_will_do() {
    assert_eq!(play(1, "59\n4291\n100.5\n").ended, "input");
    assert!(play(1, "59\n4291\n100.5\n60\nagmsy").shows("Total   60"));
}

#[test]
fn it_agrees_with_the_rom() {
    assert_agrees_with_the_rom("magicnumbers", " 4290\nbH");
    assert_agrees_with_the_rom("magicnumbers", " 60\nbHksy");
}

#[test]
fn check_finds_no_fault() {
    assert!(faults("magicnumbers", &["--notes"]).is_empty());
}
