use proptest::prelude::*;
use zxbasic_tape::{Cause, sna, szx, z80};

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
        // Writing sets only system variables and the stack.
        ram[23730 - 16384..][..2].copy_from_slice(&30000u16.to_le_bytes());
        let written = z80::read(&z80::write(&ram, Some(20))).unwrap();
        prop_assert!(written.ram()[16384..] == ram[16384..]);
        prop_assert_eq!(parts(&written.listing()), (PROGRAM.to_vec(), VARIABLES.to_vec(), Some(20)));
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
fn the_program_of_a_128k_snapshot_is_found_whatever_is_paged_in() {
    let mut ram = samples::ram();
    ram[40000] = 42;
    let bank = |number: u8| match number {
        5 => ram[..16384].to_vec(),
        2 => ram[16384..32768].to_vec(),
        0 => ram[32768..].to_vec(),
        other => vec![other; 16384],
    };
    for paged_in in 0..8 {
        let others = (0..8).filter(|number| ![5, 2, paged_in].contains(number));
        let mut file = samples::sna(&[5, 2, paged_in].map(bank).concat());
        file.extend([0, 0, 0x10 | paged_in, 0].into_iter().chain(others.flat_map(bank)));
        let snapshot = sna::read(&file).unwrap();
        assert!(snapshot.ram() == ram && snapshot.damage().is_none(), "{paged_in}");
    }
    // Hardware 3 is a 128K machine in version 2, and a 48K one in version 3.
    for (header_length, hardware) in [(23, 3), (54, 4), (55, 7)] {
        let mut file = z80_paged(&[], header_length, hardware, false);
        file.extend(
            (0..8).flat_map(|number| [vec![0xFF, 0xFF, number + 3], bank(number)].concat()),
        );
        assert!(z80::read(&file).unwrap().ram() == ram, "{hardware}");
    }
    assert!(
        szx::read(&samples::szx(2, &(0..8).map(|it| (it, bank(it))).collect::<Vec<_>>()))
            .unwrap()
            .ram()
            == ram
    );
}

#[test]
fn a_machine_with_another_basic_is_named() {
    let timex = Cause::OtherMachine("Timex 2068");
    assert_eq!(z80::read(&z80_paged(&samples::ram(), 54, 128, true)).unwrap_err().cause, timex);
    assert_eq!(szx::read(&samples::szx(12, &[])).unwrap_err().cause, timex);
}

#[test]
fn memory_with_no_basic_in_it_is_refused() {
    assert_eq!(sna::read(&[0; 49179]).unwrap_err().cause, Cause::NoBasic);
}
