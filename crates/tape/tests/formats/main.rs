//! Round trips and damaged files, for every format.

mod containers;
mod images;
mod pulses;
mod recordings;
mod samples;
mod snapshots;
mod tapes;
mod wear;
mod zx81_images;

use proptest::prelude::*;
use zxbasic_tape::{Format, csw, p81, pzx, sna, tap, tzx, wav, z80, zx81};

/// Puts the bytes through every reader, and checks that nothing more comes out than could fit.
fn read_as_everything(bytes: &[u8]) {
    Format::recognise(bytes);
    for tape in
        [tap::read, tzx::read, pzx::read, csw::read, wav::read, p81::read].map(|read| read(bytes))
    {
        assert!(tape.damage().iter().all(|damage| damage.offset <= bytes.len()));
        for listing in tape.files().filter_map(|file| file.listing()) {
            assert!(listing.program.to_bytes().len() <= bytes.len());
        }
    }
    for snapshot in [sna::read(bytes), z80::read(bytes)].into_iter().flatten() {
        assert_eq!(snapshot.ram().len(), 49152);
        assert!(snapshot.listing().program.to_bytes().len() < 49152);
    }
    if let Ok(image) = zx81::read(bytes) {
        assert!(image.listing().program.to_bytes().len() <= bytes.len());
    }
}

proptest! {
    #[test]
    fn any_bytes_can_be_read(bytes in prop::collection::vec(any::<u8>(), 0..400)) {
        read_as_everything(&bytes);
        for start in [&b"ZXTape!\x1A\x01\x14"[..], b"Compressed Square Wave\x1A\x01", b"RIFF....WAVEfmt \x10\0\0\0"] {
            read_as_everything(&[start, &bytes[..]].concat());
        }
    }

    #[test]
    fn any_damage_to_a_real_file_can_be_read(
        file in prop::sample::select(samples::one_of_each()),
        changes in prop::collection::vec((0..140usize, any::<u8>()), 0..6),
        cut in any::<prop::sample::Index>(),
    ) {
        let (_, mut bytes) = file;
        let length = bytes.len();
        for (offset, byte) in changes {
            bytes[offset % length] = byte;
        }
        read_as_everything(&bytes);
        read_as_everything(&bytes[..cut.index(length)]);
    }

    #[test]
    fn text_is_no_format(text in "([0-9]{1,4} [ -~£▞]{0,60}\r?\n){1,40}") {
        prop_assert_eq!(Format::recognise(text.as_bytes()), None);
        let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        prop_assert_eq!(Format::recognise(&wide), None);
    }
}

#[test]
fn each_format_is_recognised_by_its_content() {
    for (format, bytes) in samples::one_of_each() {
        assert_eq!(Format::recognise(&bytes), Some(format));
    }
}

#[test]
fn text_of_a_snapshots_size_is_still_text() {
    let text = "10 REM abc\n".repeat(5000);
    assert_eq!(Format::recognise(&text.as_bytes()[..49179]), None);
}
