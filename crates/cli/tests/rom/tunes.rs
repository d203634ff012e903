//! Seeded random `PLAY` strings, which must make the 128's writes to the sound chip in its time.

use fastrand::Rng;
use libtest_mimic::{Failed, Trial};

use crate::side_by_side;

pub(crate) fn trials() -> [Trial; 3] {
    let agree = |tunes| move || (0..tunes).try_for_each(check);
    [
        Trial::test("generated/tunes", agree(25)),
        Trial::test("long run/tunes", agree(1500)).with_ignored_flag(true),
        Trial::test("a tune takes the ROM's time", takes_the_roms_time),
    ]
}

fn check(seed: u64) -> Result<(), Failed> {
    let mut rng = Rng::with_seed(seed);
    let voices = if rng.u8(..8) == 0 { rng.usize(4..=8) } else { rng.usize(1..=3) };
    let strings: Vec<_> = (0..voices).map(|_| format!("\"N1&{}\"", phrase(&mut rng, 0))).collect();
    // The shape is whatever is in memory until it is set.
    let listing = format!("10 PLAY \"T240W0{}", &strings.join(",")[1..]);
    side_by_side::run_on_128(&listing)
        .map(drop)
        .map_err(|fault| format!("{listing}\n{fault}").into())
}

fn phrase(rng: &mut Rng, depth: usize) -> String {
    (0..rng.usize(..7)).map(|_| item(rng, depth)).collect()
}

fn item(rng: &mut Rng, depth: usize) -> String {
    let note = |rng: &mut Rng| {
        let accidental = ["", "", "", "#", "$", "##", " "][rng.usize(..7)];
        format!("{accidental}{}", char::from(b"cdefgabCDEFGAB&"[rng.usize(..15)]))
    };
    match rng.u8(..60) {
        0..4 => format!("O{}", rng.u8(..9)),
        4..7 => format!("V{}", rng.u8(..16)),
        7..9 => format!("UW{}", rng.u8(..8)),
        9 => format!("X{}", rng.u16(..)),
        10 => format!("M{}", rng.u8(..64)),
        11 => format!("T{}", rng.u8(200..=240)),
        12..16 if depth < 2 => format!("({})", phrase(rng, depth + 1)),
        16..19 => format!("N{}{}{}{}", rng.u8(10..=11), note(rng), note(rng), note(rng)),
        19..22 => format!("N{}_{}{}", rng.u8(1..4), rng.u8(1..4), note(rng)),
        22 => format!("N{}_1{}{}{}", rng.u8(10..=11), note(rng), note(rng), note(rng)),
        23 => "!remark!".into(),
        24 => {
            ["H", "z", "O9", "V16", "N13", "X70000", "T59", "#", "N2", "Y0"][rng.usize(..10)].into()
        }
        25..33 => format!("N{}{}", rng.u8(1..4), note(rng)),
        _ => note(rng),
    }
}

fn takes_the_roms_time() -> Result<(), Failed> {
    for strings in [
        r#""(cdefgabC)""#,
        r#""T60N3cde9fg""#,
        r#""T240N1c((((!a remark that takes the ROM some time to pass!c))))""#,
        r#""T240N1c((((cdefgabC))))""#,
        r#""T240((((10cdeV9N10fga))))","N1c((((O3cO4eg&))))","N3c((((UW1ce))))""#,
    ] {
        let share = side_by_side::run_on_128(&format!("10 PLAY {strings}"))?;
        if (share - 1.0).abs() > 0.02 {
            return Err(format!("{strings} takes {share:.3} of the ROM's time").into());
        }
    }
    Ok(())
}
