//! The formats that hold a tape as its pulses.

use std::io::Read;

use flate2::{Compression, read::ZlibEncoder};
use zxbasic_tape::{Cause, Extra, Format, Tape, csw, p81, pzx, tzx, wav};

use crate::recordings::{data, spectrum, zx81};
use crate::wear::{RATE, Sound};

const TZX: &[u8] = b"ZXTape!\x1A\x01\x14";

fn long(number: usize) -> [u8; 4] {
    (number as u32).to_le_bytes()
}

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
    packed
}

/// The lengths of a tape's pulses, as a `.csw` has them.
fn run_lengths(tape: &Tape) -> Vec<u8> {
    let run = |run: &[f32]| match u8::try_from(run.len()) {
        Ok(short) => vec![short],
        Err(_) => [&[0], &long(run.len())[..]].concat(),
    };
    Sound::of(tape).0.chunk_by(|a, b| a == b).flat_map(run).collect()
}

fn direct_recording(samples: &[f32]) -> Vec<u8> {
    let byte = |eight: &[f32]| eight.iter().fold(0, |byte, &it| byte << 1 | u8::from(it > 0.0));
    let bytes: Vec<u8> = samples.chunks_exact(8).map(byte).collect();
    [&[0x15, 79, 0, 0, 0, 8], &long(bytes.len())[..3], &bytes].concat()
}

fn pzx_block(tag: &[u8], body: &[u8]) -> Vec<u8> {
    [tag, &long(body.len()), body].concat()
}

fn pzx_data(bytes: &[u8], [zero, one]: [&[u16]; 2]) -> Vec<u8> {
    let sizes = [zero.len() as u8, one.len() as u8];
    let fields = [&long(8 * bytes.len())[..], &words(&[945]), &sizes, &words(zero), &words(one)];
    pzx_block(b"DATA", &[&fields.concat(), bytes].concat())
}

#[test]
fn both_versions_of_csw_and_a_tzx_that_holds_one() {
    for tape in [spectrum(), zx81()] {
        let (runs, rate) = (run_lengths(&tape), long(RATE as usize));
        let start = b"Compressed Square Wave\x1A";
        let first = [start, &[1, 1][..], &rate[..2], &[1, 0, 0, 0, 0], &runs].concat();
        let second = [start, &[2, 0][..], &rate, &[0; 4], &[2, 0, 3], &[0; 19], &zlib(&runs)];
        for file in [first, second.concat()] {
            assert_eq!(Format::recognise(&file), Some(Format::Csw));
            assert_eq!(data(&csw::read(&file)), data(&tape));
        }
        let body = [&[0, 0], &rate[..3], &[2, 0, 0, 0, 0], &zlib(&runs)].concat();
        let heard = tzx::read(&[TZX, &[0x18], &long(body.len()), &body].concat());
        assert_eq!((data(&heard), heard.recordings()), (data(&tape), 0));
    }
}

#[test]
fn a_direct_recording_may_be_split_anywhere_and_its_blocks_can_be_changed() {
    let (tape, sound) = (spectrum(), Sound::of(&spectrum()).0);
    let (start, end) = sound.split_at(10 * RATE as usize);
    let file = [TZX, b"\x30\x02hi", &direct_recording(start), &direct_recording(end)].concat();
    let heard = tzx::read(&file);
    assert_eq!((data(&heard), tzx::write(&heard).unwrap()), (data(&tape), file));
    let changed = heard.spliced(1..2, [b"new".to_vec()]);
    assert_eq!(data(&changed), [data(&tape)[0], b"new"]);
    assert!(tzx::write(&changed).unwrap().starts_with(&[TZX, b"\x30\x02hi\x10"].concat()));
}

#[test]
fn a_block_may_be_spelled_in_tones_or_in_four_symbols() {
    let tone = |length, count| [&[0x12], &words(&[length, count])[..]].concat();
    let leader = [tone(2168, 3000), vec![0x13, 2], words(&[667, 735])].concat();
    let tones = tzx::read(&[TZX, &leader, &tone(1710, 24), &tone(855, 8)].concat());
    assert_eq!(data(&tones), [[0xFF, 0xF0]]);

    let symbol = |[a, b]: [u16; 2]| [&[0], &words(&[a, a, b, b])[..]].concat();
    let alphabet = [[855, 855], [855, 1710], [1710, 855], [1710, 1710]].map(symbol).concat();
    let body = [&[0; 8], &long(12)[..], &[4, 4], &alphabet, b"abc"].concat();
    let symbols = tzx::read(&[TZX, &leader, &[0x19], &long(body.len()), &body].concat());
    assert_eq!(data(&symbols), [b"abc"]);
}

#[test]
fn a_turbo_block_keeps_its_speed_through_a_recording() {
    let timing = words(&[1900, 500, 500, 400, 800, 2000]);
    let turbo = tzx::read(&[TZX, &[0x11], &timing, &[8, 0, 0, 5, 0, 0], b"turbo"].concat());
    let heard = wav::read(&wav::write(&turbo).unwrap());
    assert_eq!(data(&heard), [b"turbo"]);
    let file = tzx::write(&heard).unwrap();
    assert!(file[10] == 0x11 && u16::from_le_bytes([file[19], file[20]]).abs_diff(800) < 30);
}

#[test]
fn a_pzx_has_the_files_of_either_machine_and_what_is_whole_when_it_is_cut() {
    let (spectrum, zx81) = (spectrum(), zx81());
    let leader = pzx_block(b"PULS", &words(&[0x8000 + 3223, 2168, 667, 735]));
    let burst = |waves: usize| [[530, 520].repeat(waves - 1), vec![530, 4689]].concat();
    let pause = pzx_block(b"PAUS", &long(3_500_000));
    let mut file = [pzx_block(b"PZXT", b"\x01\0title"), pzx_block(b"mine", b"?")].concat();
    for block in data(&spectrum) {
        file.extend([&leader[..], &pzx_data(block, [&[855; 2], &[1710; 2]]), &pause].concat());
    }
    file.extend([pzx_data(b"no leader", [&[300; 2], &[700; 2]]), pause].concat());
    file.extend(pzx_data(data(&zx81)[0], [&burst(4), &burst(9)]));
    assert_eq!(Format::recognise(&file), Some(Format::Pzx));
    let all = [data(&spectrum), vec![b"no leader"], data(&zx81)].concat();
    assert_eq!(data(&pzx::read(&file)), all);

    let cut = pzx::read(&file[..300]);
    assert_eq!(data(&cut)[0], all[0]);
    assert!(matches!(cut.damage().last().unwrap().cause, Cause::Truncated { .. }));
}

#[test]
fn the_words_in_a_pzx_are_descriptions() {
    let data = pzx_data(b"data", [&[300; 2], &[700; 2]]);
    let title = pzx_block(b"PZXT", b"\x01\0Maze\0Year\x001984");
    let tape = pzx::read(&[title, pzx_block(b"BRWS", b"Side A"), data].concat());
    assert!(tape.extras().contains(&(Extra::Description, 3)));
    let file = tzx::write(&tape.spliced(0..1, [b"other".to_vec()])).unwrap();
    assert!(file.starts_with(&[TZX, b"\x30\x04Maze\x30\x0AYear: 1984\x30\x06Side A"].concat()));
}

#[test]
fn a_p81_holds_several_named_files() {
    let file = p81::write(&zx81()).repeat(2);
    assert_eq!(Format::recognise(&file), Some(Format::P81));
    let tape = p81::read(&file);
    assert_eq!(tape.zx81_files().iter().map(|it| it.name()).collect::<Vec<_>>(), [[38, 39]; 2]);
    assert!(p81::read(&file[..file.len() - 9]).zx81_files()[1].damage().is_some());
}
