//! Files, pipes and keys are decoded alike.

use std::io::{self, BufRead, BufReader, Read};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use zxbasic_syntax::Dialect;
use zxbasic_syntax::text::{self, Decoder};

fn piped(mut input: impl BufRead) -> String {
    let mut decoder = Decoder::default();
    std::iter::from_fn(|| decoder.next_char(&mut input).unwrap()).collect()
}

/// A pipe that stays open with nothing more to give.
struct Silent;

impl Read for Silent {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::WouldBlock.into())
    }
}

#[test]
fn a_pipe_reads_as_a_file_does() {
    let clean = "10 PRINT “£5 ©”\r\n";
    let marked = format!("\u{FEFF}{clean}");
    let files: [Vec<u8>; _] = [
        clean.into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        b"10 PRINT \x93\xA35 \xA9\x94\r\n".into(),
    ];
    for file in files {
        assert_eq!(text::decode(&file), clean);
        for size in [4, 5, 7, 100] {
            assert_eq!(piped(BufReader::with_capacity(size, &file[..])), clean, "{file:?}");
        }
    }
}

#[test]
fn a_character_survives_being_split_between_reads() {
    let by_bytes = |bytes: &[u8]| piped(BufReader::with_capacity(1, bytes));
    assert_eq!(by_bytes("\u{FEFF}a🮐£▀".as_bytes()), "a🮐£▀");
    assert_eq!(by_bytes(b"caf\xE9 \xA3"), "café £");
    assert_eq!(by_bytes(b"caf\xE9"), "café");
    assert_eq!(by_bytes(b"\xC2\xA3\xC2a\xC2"), "£\u{FFFD}a\u{FFFD}");
}

#[test]
fn a_key_is_read_without_waiting_for_the_next() {
    for (key, character) in [(&b"\xA3"[..], '£'), (b"\xC2\xA3", '£'), (b"a", 'a')] {
        let mut pipe = BufReader::new(key.chain(Silent));
        assert_eq!(Decoder::default().next_char(&mut pipe).unwrap(), Some(character));
    }
}

#[test]
fn each_line_of_a_pipe_has_its_own_encoding() {
    assert_eq!(piped(&b"\xC2\xA3\n\xA3\n\xC2\xA9\n"[..]), "£\n£\n©\n");
}

#[test]
fn only_the_character_is_consumed() {
    let mut input = "£rest".as_bytes();
    assert_eq!(Decoder::default().next_char(&mut input).unwrap(), Some('£'));
    assert_eq!(input, b"rest");
}

#[test]
fn a_pound_sign_stays_one_whatever_is_round_it() {
    for before in ["", " ", "\"", "A", "a", "1", "COST ", "cost"] {
        for after in ["", " ", "\"", "A", "a", "5", "ot", "ODZ"] {
            let file = [b"10 REM ", before.as_bytes(), b"\xA3", after.as_bytes(), b"\n"].concat();
            assert_eq!(text::decode(&file), format!("10 REM {before}£{after}\n"));
        }
    }
}

#[test]
fn signs_side_by_side_are_not_taken_for_a_foreign_word() {
    assert_eq!(text::decode(b"10 PRINT \"\x93\xA3\x85\x85\""), "10 PRINT \"“£……\"");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_in_a_remark_are_written_back(remark in prop::collection::vec(32_u8.., 0..12)) {
        let file = [b"10 REM ", &remark[..]].concat();
        prop_assert_eq!(text::read(&file, Dialect::Spectrum, None).unwrap().patched(&[]), file);
    }
}
