//! Recordings of both machines' cassettes, worn in each way that real ones are.

use std::f32::consts::TAU;
use std::io::{self, Read};

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use zxbasic_syntax::{Dialect, Listing, text};
use zxbasic_tape::{Block, Cause, Tape, wav, zx81};

use crate::wear::{RATE, Sound, file};

fn listing(dialect: Dialect, lines: usize) -> Listing {
    let mut random = SmallRng::seed_from_u64(1);
    let line = |number| format!("{number} PRINT {}\n", random.random::<u32>());
    let source: String = (1..=lines).map(line).collect();
    text::read(source.as_bytes(), dialect, None).unwrap().listing().clone()
}

pub(crate) fn spectrum() -> Tape {
    Tape::of_program(b"worn", &listing(Dialect::Spectrum, 20)).unwrap()
}

/// The screen is folded up, as on a machine with 1K, since a whole one takes 16 seconds.
pub(crate) fn zx81() -> Tape {
    let mut bytes = zx81::write(&listing(Dialect::Zx81, 3)).unwrap();
    let screen = bytes.len() - 794;
    bytes.splice(screen..screen + 793, [118; 25]);
    for pointer in [7, 11] {
        let address = u16::from_le_bytes([bytes[pointer], bytes[pointer + 1]]) - 768;
        bytes[pointer..][..2].copy_from_slice(&address.to_le_bytes());
    }
    Tape::of_zx81(&[38, 39], &zx81::read(&bytes).unwrap())
}

fn all_blocks(tape: &Tape) -> impl Iterator<Item = &Block> {
    tape.blocks().iter().chain(tape.zx81_files().iter().map(|file| file.block()))
}

pub(crate) fn data(tape: &Tape) -> Vec<&[u8]> {
    all_blocks(tape).map(Block::bytes).collect()
}

fn damage(tape: &Tape) -> Vec<String> {
    let of_zx81 = tape.zx81_files().iter().filter_map(|file| file.damage());
    of_zx81.chain(tape.damage()).map(|damage| damage.to_string()).collect()
}

/// Checks that the tapes of both machines are read whole from each file that `wear` makes.
fn survives<const N: usize>(wear: impl Fn(&Sound) -> [Vec<u8>; N]) {
    for tape in [spectrum(), zx81()] {
        for (index, file) in wear(&Sound::of(&tape)).iter().enumerate() {
            let heard = wav::read(file);
            assert_eq!((damage(&heard), data(&heard)), (vec![], data(&tape)), "file {index}");
        }
    }
}

#[test]
fn any_size_of_sample_and_any_rate() {
    survives(|sound| [8, 16, 24, 32, 64].map(|bits| file(&[sound], RATE, bits)));
    let resampled = |sound: &Sound, rate| {
        let sound = sound.without_treble(5000.0).played_at(f64::from(RATE) / f64::from(rate), 0.0);
        file(&[&sound], rate, 16)
    };
    survives(|sound| [11025, 22050, 48000, 96000].map(|rate| resampled(sound, rate)));
}

#[test]
fn stereo_with_a_channel_dead_or_upside_down() {
    survives(|sound| {
        let (dead, inverted) = (sound.times(0.0).hiss(1.0, 1), sound.times(-1.0));
        [[sound, &dead], [&dead, sound], [sound, &inverted]].map(|pair| file(&pair, RATE, 16))
    });
}

#[test]
fn inverted_quiet_offset_humming_or_fading() {
    survives(|sound| {
        let worn = [
            sound.times(-1.0),
            sound.times(0.002),
            sound.map(|_, sample| 2.0 + 0.1 * sample),
            sound.map(|time, sample| sample + 2.0 * (TAU * 50.0 * time).sin()),
            sound.map(|time, sample| sample * (1.0 + 0.8 * (TAU * 3.0 * time).sin())),
        ];
        worn.map(|sound| sound.to_wav())
    });
}

#[test]
fn muffled_or_thin() {
    survives(|sound| [sound.without_treble(1000.0).to_wav(), sound.without_bass(2000.0).to_wav()]);
}

#[test]
fn fast_slow_and_wavering() {
    let speeds = [(0.9, 0.04), (1.1, 0.04), (1.0, 0.1)];
    survives(|sound| speeds.map(|(speed, waver)| sound.played_at(speed, waver).to_wav()));
}

#[test]
fn everything_at_once() {
    survives(|sound| {
        [0.9, 1.1].map(|speed| {
            let tape = sound.played_at(speed, 0.03).without_treble(4000.0).without_bass(300.0);
            let quiet = |seed| tape.hiss(0.15, seed).map(|_, sample| 0.5 - 0.05 * sample);
            file(&[&quiet(1), &quiet(2)], RATE, 16)
        })
    });
}

#[test]
fn hiss_is_survived_and_then_owned_up_to() {
    survives(|sound| [1, 2].map(|seed| sound.hiss(0.4, seed).to_wav()));
    for (tape, level) in
        [spectrum(), zx81()].iter().flat_map(|it| [(it, 0.7), (it, 0.9), (it, 3.0)])
    {
        let heard = wav::read(&Sound::of(tape).hiss(level, 3).to_wav());
        let is_owned_up_to = !damage(&heard).is_empty() || heard.recordings() > 0;
        assert!(data(&heard) == data(tape) || is_owned_up_to, "{level}");
    }
}

#[test]
#[ignore = "prints the figures in docs/recordings.md"]
fn how_much_hiss_is_survived() {
    for (machine, tape) in [("Spectrum", spectrum()), ("ZX81", zx81())] {
        let sound = Sound::of(&tape);
        for level in (6..=20).map(|twentieths| twentieths as f32 / 20.0) {
            let read = |seed| wav::read(&sound.hiss(level, seed).to_wav());
            let trusted: Vec<_> = (0..20).map(read).filter(|it| damage(it).is_empty()).collect();
            let whole = trusted.iter().filter(|heard| data(heard) == data(&tape)).count();
            let is_wrong = |block: &&[u8]| !data(&tape).contains(block);
            let wrong = trusted.iter().filter(|heard| data(heard).iter().any(is_wrong)).count();
            println!("{machine}, hiss {level}: of 20, {whole} whole and {wrong} wrong unawares");
        }
    }
}

#[test]
fn a_wrong_length_or_an_odd_chunk_in_the_header() {
    survives(|sound| {
        let file = sound.to_wav();
        let with_length = |length: [u8; 4]| [&file[..40], &length, &file[44..]].concat();
        let with_chunk = [&file[..36], b"LIST\x03\0\0\0abc\0", &file[36..]].concat();
        [with_length([0; 4]), with_length([255; 4]), with_chunk]
    });
}

#[test]
fn each_block_has_its_time_and_a_dropout_spoils_only_its_own() {
    let (one, other) = (Sound::of(&spectrum()), Sound::of(&zx81()));
    let gapped = one.map(|time, sample| if (10.5..10.55).contains(&time) { 0.0 } else { sample });
    let heard = wav::read(&Sound([gapped.0, one.0, other.0].concat()).hiss(0.05, 1).to_wav());
    let seconds = all_blocks(&heard).map(|block| block.time().unwrap().elapsed().as_secs());
    assert_eq!(seconds.skip(1).collect::<Vec<_>>(), [7, 13, 19, 26]);
    let [damage] = &damage(&heard)[..] else { panic!("{:?}", damage(&heard)) };
    assert!(damage.starts_with("block 2 at 0:07.1: holds 2"), "{damage}");
    assert_eq!(data(&heard)[2..], [data(&spectrum()), data(&zx81())].concat());
    let kept = heard.files().next().unwrap().listing().unwrap().program.to_bytes();
    assert!(kept.len() > 200 && data(&spectrum())[1][1..].starts_with(&kept));
}

#[test]
fn a_block_with_no_header_or_no_checksum_is_still_known_to_be_damaged() {
    let headerless = Tape::of_blocks([data(&spectrum())[1].to_vec()]);
    for (tape, step) in
        [&headerless, &zx81()].into_iter().flat_map(|it| (0..8).map(move |n| (it, n)))
    {
        let start = 4.0 + 0.0007 * step as f32;
        let gap = start..start + 0.005;
        let gapped = Sound::of(tape).map(|time, it| if gap.contains(&time) { 0.0 } else { it });
        assert_ne!(damage(&wav::read(&gapped.to_wav())), [""; 0], "{step}");
    }
}

#[test]
fn a_click_in_a_leader_does_no_harm() {
    let is_click = |time: f32| time < 5.95 && time % 0.5 < 0.0002;
    let clicked =
        Sound::of(&spectrum()).map(|time, it| if is_click(time) { -2.0 * it } else { it });
    let heard = wav::read(&clicked.to_wav());
    assert_eq!(data(&heard), data(&spectrum()));
    assert_eq!(heard.blocks()[0].time().unwrap().to_string(), "0:01.0");
}

#[test]
fn what_is_too_long_is_neither_read_nor_written() {
    let head = file(&[&Sound(Vec::new())], 8000, 8);
    let endless = wav::listen(head.chain(io::repeat(0)), Some(8000 * 11_000), |_, _| panic!());
    assert_eq!(endless.unwrap().damage()[0].cause, Cause::RecordingTooLong);
    assert_eq!(wav::write(&Tape::of_blocks(vec![vec![0]; 700])), None);
}
