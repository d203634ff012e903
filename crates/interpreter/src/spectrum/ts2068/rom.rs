//! The ROMs, which may not be shipped, and what stands in for them until their user brings them.

use std::sync::Arc;

use crate::ram::RAM_START;
use crate::spectrum::Spectrum;
use crate::spectrum::extras::Extras;
use crate::spectrum::rom::{Landmark, Rom};
use crate::state::State;
use crate::{Ending, Stop, WrongRom};

const HOME_SIZE: usize = 0x4000;
const EXTENSION_SIZE: usize = 0x2000;
/// `DI`, `XOR A`, `LD DE,65535`, and the jump to where the home ROM sets up the machine.
const FIRST_INSTRUCTIONS: [u8; 8] = [0xF3, 0xAF, 0x11, 0xFF, 0xFF, 0xC3, 0x31, 0x0D];

pub(in crate::spectrum) const HOME_ROM: Rom = Rom {
    landmark: |address| {
        Some(match address {
            0x0000 => Landmark::Reset,
            0x02E1 => Landmark::ScanInInterrupt,
            0x02E4 => Landmark::AfterScanInInterrupt,
            0x08EA => Landmark::ClearWholeScreen,
            0x0939 => Landmark::ScrollWholeScreen,
            0x0C15 => Landmark::TestForKey,
            0x0D1D => Landmark::New,
            0x0E8D | 0x0E2F => Landmark::Report,
            0x11CF => Landmark::WaitForKey,
            0x1A5A => Landmark::BeginCommand,
            0x1FF2 => Landmark::Pause,
            _ => return None,
        })
    },
    channels: 0x11AA,
    print: 0x0500,
    key_input: 0x0C0E,
    two_operands: 0x0584,
    one_operand: 0x059E,
    semitones: 0x04AC,
    report: 0x0E8D,
    after_print: 0x1202,
    next_calculation: 0x3724,
    stack_bc: 0x30E9,
    after_prompts: [0x07F1; 2],
};

pub(in crate::spectrum) const EXTENSION_ROM: Rom = Rom {
    landmark: |address| match address {
        0x0000 => Some(Landmark::Reset),
        0x0068 => Some(Landmark::SaveBytes),
        0x00FC => Some(Landmark::LoadBytes),
        _ => None,
    },
    ..HOME_ROM
};

/// The routines that machine code commonly calls, and where the Spectrum has each.
const TWINS: [(u16, u16); 23] = [
    (0x02B0, 0x028E), // Scan the keyboard
    (0x03F3, 0x03B5), // Sound the speaker
    (0x0500, 0x09F4), // Print a code
    (0x08A6, 0x0D6B), // CLS
    (0x08EA, 0x0DAF), // Clear the whole screen
    (0x0939, 0x0DFE), // Scroll it
    (0x093B, 0x0E00), // Scroll some rows
    (0x097F, 0x0E44), // Clear some rows
    (0x0D1D, 0x11B7), // NEW
    (0x0E8D, 0x1303), // Give a report
    (0x1230, 0x1601), // Select a stream
    (0x1788, 0x1A1B), // Print BC
    (0x1AB9, 0x1B76), // Go on with BASIC
    (0x1AC0, 0x1B7D), // The same, with no test for BREAK
    (0x1F23, 0x1E99), // Take a whole number off the calculator's stack
    (0x21DB, 0x203C), // Print a string
    (0x2603, 0x22AA), // Find a pixel
    (0x263E, 0x22E5), // PLOT
    (0x2813, 0x24BA), // DRAW
    (0x30E6, 0x2D28), // Stack A
    (0x30E9, 0x2D2B), // Stack BC
    (0x3160, 0x2DA2), // Round to BC
    (0x31A1, 0x2DE3), // Print a number
];

/// The home ROM, then the extension ROM.
#[derive(Clone)]
pub(super) struct Image(Arc<[u8]>);

impl Image {
    pub(super) fn checked(image: &[u8]) -> Result<Self, WrongRom> {
        let wanted = HOME_SIZE + EXTENSION_SIZE;
        if image.len() != wanted {
            return Err(WrongRom::Length { wanted });
        }
        image.starts_with(&FIRST_INSTRUCTIONS).then(|| Self(image.into())).ok_or(WrongRom::Content)
    }

    pub(super) fn home(&self) -> &[u8] {
        &self.0[..HOME_SIZE]
    }

    pub(super) fn extension(&self) -> &[u8] {
        &self.0[HOME_SIZE..]
    }

    /// What is copied to RAM at power-on.
    pub(super) fn bank_routines(&self) -> &[u8] {
        &self.extension()[0x1000..0x1630]
    }
}

/// The Spectrum's ROM, with the TS2068's wider `m` and `w`.
pub(super) fn stand_in() -> Vec<u8> {
    let mut rom = zxbasic_rom::ROM.to_vec();
    // Its test for room looks at the stack, which is below the program here. `SCF`, `NOP` pass it.
    rom[0x1F12..][..2].copy_from_slice(&[0x37, 0x00]);
    let (arches, legs) = (0b0110_1100, 0b1001_0010);
    for (letter, lines) in
        [(b'm', [arches, legs, legs, legs, legs]), (b'w', [legs, legs, legs, legs, arches])]
    {
        rom[0x3C02 + 8 * usize::from(letter)..][..lines.len()].copy_from_slice(&lines);
    }
    rom
}

impl Spectrum {
    pub(in crate::spectrum) fn has_stand_in_rom(&self) -> bool {
        matches!(&self.ula.extras, Extras::Timex(timex) if timex.lacks_rom())
    }

    /// Where a routine really goes on, when it goes from RAM to `address` in the stand-in.
    pub(in crate::spectrum) fn enter_stand_in(
        &self,
        state: &State,
        address: u16,
    ) -> Result<u16, Stop> {
        // An interrupt has already run the first instruction of its routine.
        let is_restart = address <= 0x38 && address.is_multiple_of(8) || address == 0x39;
        let is_return = state.ram.word(self.processor.z80.sp.wrapping_sub(2)) == address;
        if address >= RAM_START || is_restart || is_return {
            return Ok(address);
        }
        let twin = TWINS.iter().find(|&&(own, _)| own == address);
        twin.map(|&(_, twin)| twin).ok_or(Stop::Ended(Ending::NeedsRom(address)))
    }
}
