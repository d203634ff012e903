use proptest::prelude::*;
use zxbasic_tape::{Cause, sna, z80};

use crate::samples::{self, PROGRAM, VARIABLES, parts, z80_paged, z80_version_1};

proptest! {
    #![proptest_config(ProptestConfig::with_cases(32))]

    #[test]
    fn every_version_gives_back_the_ram(
        upper in prop::collection::vec(prop::sample::select(vec![0, 0, 0xED, 0xED, 7]), 0..300),
        pack: bool,
    ) {
        let mut ram = samples::ram();
        // Across the end of a page.
        ram[32700..][..upper.len()].copy_from_slice(&upper);
        for snapshot in [
            sna::read(&samples::sna(&ram)),
            z80::read(&z80_version_1(&ram, pack)),
            z80::read(&z80_paged(&ram, 23, 1, pack)),
            z80::read(&z80_paged(&ram, 54, 3, pack)),
            z80::read(&z80_paged(&ram, 55, 0, pack)),
        ] {
            let snapshot = snapshot.unwrap();
            prop_assert_eq!(snapshot.damage(), None);
            prop_assert!(snapshot.ram() == ram);
            prop_assert_eq!(parts(&snapshot.listing()), (PROGRAM.to_vec(), VARIABLES.to_vec(), None));
        }
    }

    #[test]
    fn a_snapshot_cut_anywhere_says_so(cut in any::<prop::sample::Index>()) {
        let ram = samples::ram();
        let files = [z80_version_1(&ram, false), z80_paged(&ram, 54, 0, true)];
        for file in files {
            let read = z80::read(&file[..cut.index(file.len())]);
            prop_assert!(read.map_or(true, |snapshot| snapshot.damage().is_some()));
        }
    }
}

#[test]
fn a_snapshot_cut_inside_its_program_keeps_the_whole_lines() {
    let end = 27 + 23755 - 16384 + 9;
    let snapshot = sna::read(&samples::sna(&samples::ram())[..end]).unwrap();
    assert_eq!(snapshot.damage().unwrap().offset, end);
    assert_eq!(snapshot.listing().program.to_bytes(), PROGRAM[..6]);
}

#[test]
fn a_128k_snapshot_is_told_from_a_damaged_one() {
    let mut long = samples::sna(&samples::ram());
    long.resize(131_103, 0);
    let other = Cause::OtherMachine("128K Spectrum");
    assert_eq!(sna::read(&long).unwrap_err().cause, other);
    // Hardware 3 is a 128K machine in version 2, and a 48K one in version 3.
    assert_eq!(z80::read(&z80_paged(&samples::ram(), 23, 3, true)).unwrap_err().cause, other);
}

#[test]
fn memory_with_no_basic_in_it_is_refused() {
    assert_eq!(sna::read(&[0; 49179]).unwrap_err().cause, Cause::NoBasic);
}
