//! Programs and files to test with.

use std::io::Read;

use flate2::{Compression, read::ZlibEncoder};
use proptest::prelude::*;
use zxbasic_syntax::{Dialect, Listing, Program};
use zxbasic_tape::{Format, Tape, tap, tzx, zx81};

/// `10 CLS` and `20 STOP`.
pub(crate) const PROGRAM: [u8; 12] = [0, 10, 2, 0, 0xFB, 13, 0, 20, 2, 0, 0xE2, 13];
/// `a=7`.
pub(crate) const VARIABLES: [u8; 6] = [0x61, 0, 0, 7, 0, 0];

pub(crate) fn listing() -> Listing {
    let program = Program::from_bytes(Dialect::Spectrum, &PROGRAM);
    Listing { program, variables: VARIABLES.to_vec(), auto_start: Some(10) }
}

pub(crate) fn tape() -> Tape {
    Tape::of_program(b"sample", &listing()).unwrap()
}

pub(crate) fn parts(listing: &Listing) -> (Vec<u8>, Vec<u8>, Option<u16>) {
    (listing.program.to_bytes(), listing.variables.clone(), listing.auto_start)
}

/// Lines in order, of any bytes, with any variables, starting at any one of them or not at all.
pub(crate) fn any_listing(dialect: Dialect) -> impl Strategy<Value = Listing> {
    let bytes = || prop::collection::vec(any::<u8>(), 0..30);
    let lines = prop::collection::btree_map(0..10000u16, bytes(), 1..12);
    (lines, bytes(), any::<Option<prop::sample::Index>>()).prop_map(
        move |(lines, variables, start)| {
            let mut stored = Vec::new();
            for (number, body) in &lines {
                stored.extend(number.to_be_bytes());
                stored.extend((body.len() as u16 + 1).to_le_bytes());
                stored.extend(body);
                stored.push(if dialect == Dialect::Zx81 { 118 } else { 13 });
            }
            let auto_start = start.and_then(|at| lines.keys().nth(at.index(lines.len()))).copied();
            Listing { program: Program::from_bytes(dialect, &stored), variables, auto_start }
        },
    )
}

/// RAM holding [`PROGRAM`] and [`VARIABLES`], and bytes that are hard to pack at its top.
pub(crate) fn ram() -> Vec<u8> {
    let mut ram = vec![0; 49152];
    let mut put = |address: usize, bytes: &[u8]| {
        ram[address - 16384..][..bytes.len()].copy_from_slice(bytes);
    };
    put(23635, &23755u16.to_le_bytes());
    put(23627, &23767u16.to_le_bytes());
    put(23641, &23774u16.to_le_bytes());
    put(23755, &[&PROGRAM[..], &VARIABLES, &[0x80]].concat());
    put(65368, &[0xED, 1, 0xED, 0xED, 2, 0xED, 0, 0, 0, 0, 0, 0, 0, 3]);
    ram
}

pub(crate) fn sna(ram: &[u8]) -> Vec<u8> {
    [&[0; 27], ram].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let runs = bytes.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(255));
    runs.flat_map(|run| match run {
        [byte, ..] if run.len() >= 5 || *byte == 0xED => vec![0xED, 0xED, run.len() as u8, *byte],
        _ => run.to_vec(),
    })
    .collect()
}

pub(crate) fn z80_version_1(ram: &[u8], pack: bool) -> Vec<u8> {
    let mut file = vec![0; 30];
    file[6] = 1;
    file[12] = u8::from(pack) << 5;
    file.extend(if pack { [packed(ram), vec![0, 0xED, 0xED, 0]].concat() } else { ram.to_vec() });
    file
}

/// Version 2 has a second header of 23 bytes, and version 3 of 54 or 55.
pub(crate) fn z80_paged(ram: &[u8], header_length: u8, hardware: u8, pack: bool) -> Vec<u8> {
    let mut file = vec![0; 32 + usize::from(header_length)];
    file[30] = header_length;
    file[34] = hardware;
    for (id, page) in [8, 4, 5].into_iter().zip(ram.chunks(16384)) {
        let data = if pack { packed(page) } else { page.to_vec() };
        file.extend(if pack { data.len() as u16 } else { 0xFFFF }.to_le_bytes());
        file.push(id);
        file.extend(data);
    }
    file
}

/// A snapshot of this machine, with a block that is to be passed over before its banks.
pub(crate) fn szx(machine: u8, banks: &[(u8, Vec<u8>)]) -> Vec<u8> {
    let mut file = [b"ZXST\x01\x04", &[machine, 0][..], b"KEYB\x01\0\0\0\0"].concat();
    for (number, bytes) in banks {
        let mut block = vec![1, 0, *number];
        ZlibEncoder::new(&bytes[..], Compression::fast()).read_to_end(&mut block).unwrap();
        file.extend([b"RAMP", &(block.len() as u32).to_le_bytes(), &block[..]].concat());
    }
    file
}

pub(crate) fn one_of_each() -> Vec<(Format, Vec<u8>)> {
    let program = Program::from_bytes(Dialect::Zx81, &[0, 10, 2, 0, 0xFB, 118]);
    let for_zx81 = Listing { program, variables: Vec::new(), auto_start: None };
    vec![
        (Format::Tap, tap::write(&tape()).unwrap()),
        (Format::Tzx, tzx::write(&tape()).unwrap()),
        (Format::Sna, sna(&ram())),
        (Format::Z80, z80_version_1(&ram(), true)),
        (Format::Z80, z80_paged(&ram(), 54, 0, true)),
        (Format::Zx81, zx81::write(&for_zx81).unwrap()),
    ]
}
