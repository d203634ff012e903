//! Disks and archives, whole and damaged.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use zxbasic_tape::{
    Cause, Contents, Disk, Format, dsk, gzip, mdr, plus3dos, scl, szx, trd, z80, zip,
};

use crate::images::{self, code};
use crate::samples::{self, parts};

fn read(format: Format, bytes: &[u8]) -> Disk {
    match format {
        Format::Dsk => dsk::read(bytes),
        Format::Trd => trd::read(bytes),
        Format::Scl => scl::read(bytes),
        Format::Mdr => mdr::read(bytes),
        _ => plus3dos::read(bytes, b"sample"),
    }
}

fn one_of_each() -> Vec<(Format, Vec<u8>)> {
    let ram = samples::ram();
    let banks: Vec<_> = [5, 2, 0].into_iter().zip(ram.chunks(16384).map(Vec::from)).collect();
    let others = [
        (Format::Plus3Dos, plus3dos::write(&samples::listing()).unwrap()),
        (Format::Szx, samples::szx(1, &banks)),
        (Format::Z80, z80::write(&ram, None)),
        (Format::Zip, images::zip(&[("a", b"one"), ("b", &code())])),
        (Format::Gzip, images::gzip(&code())),
    ];
    images::disks().into_iter().chain(others).collect()
}

#[test]
fn each_container_is_recognised_by_its_content() {
    for (format, bytes) in one_of_each() {
        assert_eq!(Format::recognise(&bytes), Some(format));
    }
    assert_eq!(Format::recognise(b"SINCLAIR BASIC\n10 CLS"), None);
}

#[test]
fn every_disk_gives_its_files() {
    for (format, bytes) in images::disks() {
        let disk = read(format, &bytes);
        let [program, bytes] = &disk.files[..] else { panic!("{format}: {:?}", disk.damage) };
        assert_eq!((&program.name[..], &bytes.name[..]), (&b"sample"[..], &b"code"[..]));
        assert_eq!(bytes.header.unwrap().contents, Contents::Bytes { address: 30000 });
        assert!(bytes.bytes == code() && disk.damage.is_empty(), "{format}");
        let listing = disk.to_tape().files().next().unwrap().listing().unwrap();
        assert_eq!(parts(&listing), parts(&samples::listing()), "{format}");
    }
}

#[test]
fn a_disk_that_is_cut_short_keeps_its_whole_files_and_names_the_other() {
    for (format, bytes) in images::disks().into_iter().filter(|(it, _)| *it != Format::Mdr) {
        let disk = read(format, &bytes[..15_000]);
        assert_eq!(disk.files[0].damage, None, "{format}");
        assert!(disk.files[1].damage.as_ref().unwrap().to_string().starts_with("code: offset"));
        assert!(code().starts_with(&disk.files[1].bytes));
        assert_eq!(disk.to_tape().damage().len(), 1);
    }
}

#[test]
fn a_cartridge_names_the_record_that_is_wrong() {
    let mut bytes = images::mdr();
    bytes[2 * 543 + 100] ^= 1;
    let damage = mdr::read(&bytes).files[1].damage.clone().unwrap();
    assert_eq!((damage.offset, damage.cause), (2 * 543, Cause::Checksum));
    bytes.drain(2 * 543..3 * 543);
    assert_eq!(mdr::read(&bytes).files[1].damage.clone().unwrap().cause, Cause::MissingRecord(38));
}

#[test]
fn a_zip_with_no_directory_gives_the_members_before_the_cut() {
    let whole = images::zip(&[("a", b"one"), ("b", &code())]);
    let archive = zip::read(&whole[..200], &mut 100_000);
    assert_eq!((&archive.members[0].bytes[..], &archive.members[0].damage), (&b"one"[..], &None));
    assert!(archive.members[1].damage.is_some());
    assert_eq!(archive.damage[0].cause, Cause::NoZipDirectory);
}

#[test]
fn so_does_one_that_gives_each_size_after_the_data() {
    let mut writer = ::zip::ZipWriter::new_stream(Vec::new());
    for name in ["a", "b"] {
        writer.start_file(name, ::zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut writer, &code()).unwrap();
    }
    let whole = writer.finish().unwrap().into_inner();
    let archive = zip::read(&whole[..whole.len() - 30], &mut 100_000);
    let read: Vec<_> = archive.members.into_iter().map(|it| (it.bytes, it.damage)).collect();
    assert!(read == [(code(), None), (code(), None)]);
}

#[test]
fn an_archive_unpacks_no_more_than_there_is_room_for() {
    for (read, bytes) in [
        (zip::read as fn(&[u8], &mut usize) -> _, images::zip(&[("a", &code()), ("b", &code())])),
        (gzip::read, images::gzip(&code())),
    ] {
        let mut room = 1000;
        let [member] = &read(&bytes, &mut room).members[..] else { panic!() };
        assert_eq!((room, &member.damage.as_ref().unwrap().cause), (0, &Cause::UnpacksTooBig));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1982), ..Default::default() })]

    /// Most changes fall where the formats keep their directories.
    #[test]
    fn any_damage_to_a_container_can_be_read(
        (format, mut bytes) in select(one_of_each()),
        changes in prop::collection::vec((prop_oneof![0..64usize, 0..600usize, 5120..5500usize, 0..40_000usize], any::<u8>()), 0..8),
        cut in prop::option::of(any::<Index>()),
    ) {
        let length = bytes.len();
        for (offset, byte) in changes {
            bytes[offset % length] = byte;
        }
        let bytes = &bytes[..cut.map_or(length, |cut| cut.index(length))];
        Format::recognise(bytes);
        let damage = match format {
            Format::Zip => zip::read(bytes, &mut 100_000).damage,
            Format::Gzip => gzip::read(bytes, &mut 100_000).damage,
            Format::Szx => szx::read(bytes).map(|it| it.listing()).err().into_iter().collect(),
            Format::Z80 => z80::read(bytes).map(|it| it.listing()).err().into_iter().collect(),
            _ => {
                let disk = read(format, bytes);
                prop_assert!(disk.files.iter().all(|file| file.bytes.len() <= bytes.len()));
                let of_saved = disk.files.iter().filter(|it| it.header.is_some() && it.damage.is_some());
                prop_assert_eq!(disk.to_tape().damage().len(), of_saved.count());
                disk.files.into_iter().filter_map(|file| file.damage).collect()
            }
        };
        prop_assert!(damage.iter().all(|damage| damage.offset <= bytes.len()));
    }
}
