use proptest::prelude::*;
use zxbasic_syntax::Dialect;
use zxbasic_tape::{Cause, Contents, Tape, tap, tzx, zx81};

use crate::samples::{self, PROGRAM, any_listing, parts};

fn blocks(tape: &Tape) -> Vec<Vec<u8>> {
    tape.blocks().iter().map(|block| block.bytes().to_vec()).collect()
}

fn first_program(tape: &Tape) -> (Vec<u8>, Vec<u8>, Option<u16>) {
    parts(&tape.files().find_map(|file| file.listing()).unwrap())
}

proptest! {
    #[test]
    fn a_program_survives_both_formats(listing in any_listing(Dialect::Spectrum)) {
        let tape = Tape::of_program(b"a long name indeed", &listing).unwrap();
        for read in [tap::read(&tap::write(&tape).unwrap()), tzx::read(&tzx::write(&tape).unwrap())] {
            prop_assert_eq!(read.damage(), []);
            prop_assert_eq!(first_program(&read), parts(&listing));
            let header = read.files().next().unwrap().header().unwrap();
            prop_assert_eq!(header.name(), b"a long nam");
        }
    }

    #[test]
    fn any_blocks_survive_both_formats(
        any in prop::collection::vec(prop::collection::vec(any::<u8>(), 1..40), 0..8),
    ) {
        let tape = Tape::of_blocks(any.clone());
        prop_assert_eq!(&blocks(&tap::read(&tap::write(&tape).unwrap())), &any);
        prop_assert_eq!(&blocks(&tzx::read(&tzx::write(&tape).unwrap())), &any);
    }

    #[test]
    fn a_tape_cut_anywhere_says_so_and_keeps_its_whole_lines(
        listing in any_listing(Dialect::Spectrum),
        cut in any::<prop::sample::Index>(),
    ) {
        let bytes = tap::write(&Tape::of_program(b"cut", &listing).unwrap()).unwrap();
        let kept = 1 + cut.index(bytes.len() - 1);
        let tape = tap::read(&bytes[..kept]);
        let damage = tape.damage();
        prop_assert_eq!(damage.len(), 1);
        let place = if kept <= 21 { (Some(1), 0) } else { (Some(2), 21) };
        prop_assert_eq!((damage[0].block, damage[0].offset), place);
        if let Some(salvaged) = tape.files().find_map(|file| file.listing()) {
            let mut end = 24;
            let whole = listing.program.lines().iter().take_while(|line| {
                end += 4 + line.bytes().len();
                end <= kept
            });
            prop_assert_eq!(salvaged.program.lines().len(), whole.count());
        }
    }

    #[test]
    fn a_changed_bit_in_the_data_is_found(offset in 24..43usize, bit in 0..8u8) {
        let mut bytes = tap::write(&samples::tape()).unwrap();
        bytes[offset] ^= 1 << bit;
        let damage = tap::read(&bytes).damage();
        prop_assert_eq!(damage[0].to_string(), "block 2 at offset 21: corrupt: the checksum is wrong");
    }
}

#[test]
fn bytes_after_the_checksum_do_no_harm() {
    let long = blocks(&samples::tape()).into_iter().map(|block| [block, vec![0x55]].concat());
    let tape = Tape::of_blocks(long);
    assert_eq!(tape.damage(), []);
    assert_eq!(first_program(&tape), parts(&samples::listing()));
}

#[test]
fn turbo_and_pure_data_are_read_and_every_other_block_is_passed_over() {
    let [header, data] = blocks(&samples::tape()).try_into().unwrap();
    let others: [&[u8]; 22] = [
        &[0x12, 1, 2, 3, 4],
        &[0x13, 2, 1, 2, 3, 4],
        &[0x15, 1, 2, 3, 4, 5, 2, 0, 0, 9, 9],
        &[0x18, 1, 0, 0, 0, 9],
        &[0x19, 2, 0, 0, 0, 9, 9],
        &[0x20, 1, 2],
        &[0x21, 1, b'g', 0x22],
        &[0x23, 1, 0],
        &[0x24, 2, 0, 0x25],
        &[0x26, 1, 0, 5, 0, 0x27],
        &[0x28, 1, 0, 0],
        &[0x2A, 0, 0, 0, 0],
        &[0x2B, 1, 0, 0, 0, 1],
        &[0x30, 2, b'h', b'i'],
        &[0x31, 5, 1, b'm'],
        &[0x32, 4, 0, 1, 0, 1, b't'],
        &[0x33, 1, 0, 0, 0],
        &[0x34, 0, 0, 0, 0, 0, 0, 0, 0],
        b"\x35POKEs           \x01\0\0\0\x09",
        &[0x40, 0, 1, 0, 0, 9],
        b"ZXTape!\x1A\x01\x14",
        &[0x7F, 3, 0, 0, 0, 9, 9, 9],
    ];
    let file = [
        b"ZXTape!\x1A\x01\x14".to_vec(),
        [&[0x11][..], &[0; 15], &[header.len() as u8, 0, 0], &header].concat(),
        others.concat(),
        [&[0x14][..], &[0; 7], &[data.len() as u8, 0, 0], &data].concat(),
    ];
    let tape = tzx::read(&file.concat());
    assert_eq!(tape.damage(), []);
    assert_eq!(tape.recordings(), 3);
    assert_eq!(blocks(&tape), [header, data]);
}

#[test]
fn a_block_over_64k_fits_only_a_tzx() {
    let tape = Tape::of_blocks([vec![0xFF; 70_000]]);
    assert_eq!(tap::write(&tape).unwrap_err().length, 70_000);
    assert_eq!(blocks(&tzx::read(&tzx::write(&tape).unwrap())), blocks(&tape));
}

#[test]
fn a_header_without_data_does_not_spoil_the_next_file() {
    let [header, data] = blocks(&samples::tape()).try_into().unwrap();
    let tape = Tape::of_blocks([header.clone(), header, data]);
    let causes: Vec<_> = tape.files().map(|file| file.damage().map(|found| found.cause)).collect();
    assert_eq!(causes, [Some(Cause::NoData), None]);
}

#[test]
fn replacing_a_program_keeps_its_name_and_the_other_files() {
    let tape = Tape::of_blocks([blocks(&samples::tape()), vec![vec![0xFF, 1, 0xFE]]].concat());
    let mut listing = samples::listing();
    listing.variables.clear();
    listing.auto_start = None;
    let changed = tape.replacing(&tape.files().next().unwrap(), &listing).unwrap();
    let header = changed.files().next().unwrap().header().unwrap();
    assert_eq!(header.name(), b"sample");
    let program_length = PROGRAM.len() as u16;
    assert_eq!(header.contents, Contents::Program { auto_start: None, program_length });
    assert_eq!(blocks(&changed)[2], [0xFF, 1, 0xFE]);
}

#[test]
fn a_file_of_tiny_blocks_is_not_read_to_its_end() {
    let tape = tap::read(&[1, 0, 9].repeat(60_000));
    assert_eq!(tape.damage()[0].cause, Cause::TooManyBlocks);
}

const TZX: &[u8] = b"ZXTape!\x1A\x01\x0D";

fn standard(data: &[u8]) -> Vec<u8> {
    [&[0x10, 0xE8, 3][..], &(data.len() as u16).to_le_bytes(), data].concat()
}

#[test]
fn a_splice_keeps_the_other_blocks_and_its_own_timings() {
    let turbo =
        |data: &[u8]| [&[0x11][..], &[7; 12], &[8, 9, 9, data.len() as u8, 0, 0], data].concat();
    let file = |data| [TZX, b"\x30\x02hi\x12abcd", &turbo(data), b"\x7F\x01\0\0\0?"].concat();
    let changed = tzx::read(&file(b"old")).spliced(0..1, [b"longer".to_vec()]);
    assert_eq!(tzx::write(&changed).unwrap(), file(b"longer"));
}

#[test]
fn a_jump_leads_to_the_same_block_after_a_splice() {
    let (to_c, back_to_a, to_end) = ([0x23, 3, 0], [0x23, 0xFD, 0xFF], [0x23, 3, 0]);
    let file = [TZX, &to_c, &standard(b"a"), &to_end, &standard(b"c"), &back_to_a].concat();
    let tape = tzx::read(&file);
    assert_eq!(blocks(&tape), [b"c", b"a"]);
    let changed = tape.spliced(1..1, [b"b".to_vec()]);
    assert_eq!(blocks(&changed), [b"c", b"b", b"a"]);
    assert!(tzx::write(&changed).unwrap().starts_with(&[TZX, &[0x23, 4, 0]].concat()));
}

#[test]
fn one_time_round_a_loop_can_change_alone() {
    let tape = tzx::read(&[TZX, &[0x24, 3, 0], &standard(b"a"), &[0x25]].concat());
    assert_eq!(blocks(&tape), [b"a"; 3]);
    assert_eq!(blocks(&tape.spliced(1..2, [b"b".to_vec()])), [b"a", b"b", b"a"]);
}

#[test]
fn a_zx81_file_survives_a_tzx() {
    let listing = zxbasic_syntax::text::read(b"10 CLS\n", Dialect::Zx81, None).unwrap();
    let image = zx81::read(&zx81::write(listing.listing()).unwrap()).unwrap();
    let tape = tzx::read(&tzx::write(&Tape::of_zx81(&[38, 39], &image)).unwrap());
    let [file] = tape.zx81_files() else { panic!("{tape:?}") };
    assert_eq!((file.name(), file.image()), (&[38, 39][..], &image));
}

#[test]
fn a_loop_of_calls_that_lead_nowhere_is_given_up() {
    let calls = [&[0x24, 0xFF, 0xFF, 0x26, 0xFF, 0xFF][..], &[0, 0x80].repeat(0xFFFF), &[0x25]];
    let tape = tzx::read(&[TZX, &standard(b"a"), &calls.concat()].concat());
    assert_eq!(tape.damage().last().unwrap().cause, Cause::PlaysTooLong);
}

#[test]
fn a_loop_is_unrolled_only_as_far_as_it_is_read() {
    let tape = tzx::read(&[TZX, &[0x24, 0xFF, 0xFF], &standard(&[1; 60_000]), &[0x25]].concat());
    let changed = tape.spliced(1..2, [b"b".to_vec()]);
    assert_eq!(changed.blocks()[1].bytes(), b"b");
    assert_eq!(changed.blocks().len(), tape.blocks().len());
}
