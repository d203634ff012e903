//! Disks and archives to test with, each laid out from its specification.

use std::io::{Cursor, Read, Write};

use flate2::{Compression, read::GzEncoder};
use zip::{ZipWriter, write::SimpleFileOptions};
use zxbasic_tape::{Format, plus3dos};

use crate::samples::{self, PROGRAM, VARIABLES};

/// Code that takes many sectors, and more than one entry in a +3's directory.
pub(crate) fn code() -> Vec<u8> {
    (0..20_000u32).map(|index| (index % 251) as u8).collect()
}

fn words(words: &[usize]) -> Vec<u8> {
    words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect()
}

fn padded(bytes: &[u8], size: usize, with: u8) -> Vec<u8> {
    [bytes, &vec![with; bytes.len().next_multiple_of(size) - bytes.len()]].concat()
}

/// The catalogue's entry and the sectors of the sample program, and of [`code`] at 30000.
fn trdos_files() -> [(Vec<u8>, Vec<u8>); 2] {
    let program = [&PROGRAM[..], &VARIABLES, &[0x80, 0xAA, 10, 0]].concat();
    [(b"sample  B", [18, 12], program), (b"code    C", [30000, 20000], code())].map(
        |(name, fields, data)| {
            let sectors = padded(&data, 256, 0);
            ([name, &words(&fields)[..], &[(sectors.len() / 256) as u8]].concat(), sectors)
        },
    )
}

pub(crate) fn trd() -> Vec<u8> {
    let [program, code] = trdos_files();
    let erased = b"\x01ld     B\0\0\0\0\0\0\x01";
    let catalogue = [&erased[..], &program.0, &[0, 1], &code.0, &[1, 1]].concat();
    let mut first_track = padded(&catalogue, 4096, 0);
    (first_track[0x8E3], first_track[0x8E7]) = (0x16, 0x10);
    [first_track, program.1, code.1].concat()
}

pub(crate) fn scl() -> Vec<u8> {
    let [program, code] = trdos_files();
    let file = [b"SINCLAIR\x02".to_vec(), program.0, code.0, program.1, code.1].concat();
    let sum: u32 = file.iter().map(|&byte| u32::from(byte)).sum();
    [&file[..], &sum.to_le_bytes()].concat()
}

/// The records of the code lie last first.
pub(crate) fn mdr() -> Vec<u8> {
    let summed = |bytes: Vec<u8>| {
        let sum = bytes.iter().map(|&byte| u32::from(byte)).sum::<u32>() % 255;
        [bytes, vec![sum as u8]].concat()
    };
    let program = [&[0], &words(&[18, 23813, 12, 10])[..], &PROGRAM, &VARIABLES].concat();
    let code = [vec![3], words(&[20000, 30000, 0xFFFF, 0xFFFF]), code()].concat();
    let mut records = Vec::new();
    for (name, data) in [(b"sample    ", program), (b"code      ", code)] {
        for (number, part) in data.chunks(512).enumerate().rev() {
            let flags = if (number + 1) * 512 >= data.len() { 6 } else { 4 };
            let description = [&[flags, number as u8], &words(&[part.len()])[..], name].concat();
            records.push([summed(description), summed(padded(part, 512, 0))].concat());
        }
    }
    records.resize(60, vec![0; 528]);
    let header = |number: u8| summed([&[1, number, 0, 0], &b"cartridge "[..]].concat());
    let sectors =
        records.into_iter().zip(1..).flat_map(|(it, number)| [header(number), it].concat());
    sectors.chain([0]).collect()
}

/// The +3's own format, or one of 720K that has two sides and describes itself.
pub(crate) fn dsk(is_extended: bool, is_720k: bool) -> Vec<u8> {
    let (sides, block_size, width) = if is_720k { (2, 2048, 2) } else { (1, 1024, 1) };
    let program = plus3dos::write(&samples::listing()).unwrap();
    let header = [&program[..15], &[3], &words(&[20000, 30000])].concat();
    let code = [padded(&header, 128, 0), code()].concat();
    let (mut directory, mut data) = (b"\xE5OLD     BAK".to_vec(), Vec::new());
    for (name, file) in [(b"sample     ", program), (b"code    \xA0  ", code)] {
        for (extent, part) in file.chunks(16384).enumerate() {
            directory = padded(&directory, 32, 0);
            directory.extend([&[0], &name[..], &[extent as u8, 0, 0]].concat());
            directory.push(part.len().div_ceil(128) as u8);
            for block in part.chunks(block_size) {
                directory.extend(&words(&[2 + data.len() / block_size])[..width]);
                data.extend(padded(block, block_size, 0x1A));
            }
        }
    }
    let description: &[u8] = if is_720k { &[3, 0x81, 80, 9, 2, 1, 4, 2] } else { &[0xE5] };
    let directory = padded(&padded(&directory, 32, 0), 2 * block_size, 0xE5);
    let surface = [padded(description, 4608, 0xE5), directory, data].concat();
    let surface = padded(&surface, 4608 * sides, 0xE5);

    let signature: &[u8] = if is_extended { b"EXTENDED CPC DSK File\r\n" } else { b"MV - CPCEMU" };
    let count = surface.len() / 4608;
    let sizes = if is_extended { [vec![0, 0], vec![19; count]].concat() } else { vec![0, 19] };
    let shape = vec![(count / sides) as u8, sides as u8];
    let mut file = padded(&[padded(signature, 48, 0), shape, sizes].concat(), 256, 0);
    for track in surface.chunks(4608) {
        const INTERLEAVE: [u8; 9] = [1, 6, 2, 7, 3, 8, 4, 9, 5];
        let sectors = INTERLEAVE.map(|id| [0, 0, id, 2, 0, 0, 0, 2]).concat();
        let information = [padded(b"Track-Info\r\n", 20, 0), vec![2, 9, 0, 0], sectors].concat();
        file.extend(padded(&information, 256, 0));
        file.extend(INTERLEAVE.iter().flat_map(|&id| &track[usize::from(id - 1) * 512..][..512]));
    }
    file
}

pub(crate) fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in members {
        writer.start_file(*name, SimpleFileOptions::default()).unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub(crate) fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut file).unwrap();
    file
}

/// Each holds the sample program, and then [`code`].
pub(crate) fn disks() -> Vec<(Format, Vec<u8>)> {
    let forms = [(false, false), (true, false), (true, true)];
    let of_plus_3 = forms.map(|(is_extended, is_720k)| (Format::Dsk, dsk(is_extended, is_720k)));
    [(Format::Trd, trd()), (Format::Scl, scl()), (Format::Mdr, mdr())]
        .into_iter()
        .chain(of_plus_3)
        .collect()
}
