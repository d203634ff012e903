//! Where things are in each ROM that may be paged in.

use super::{model_128, ts2068};
use crate::ram::Ram;

pub(super) struct Rom {
    /// What is at an address, if a routine cannot just run through it.
    pub(super) landmark: fn(u16) -> Option<Landmark>,
    /// The first channel records, with their end marker.
    pub(super) channels: u16,
    /// The routines that a channel's record names.
    pub(super) print: u16,
    pub(super) key_input: u16,
    /// A channel's output routine also says how many operands of a control code are still to come.
    pub(super) two_operands: u16,
    pub(super) one_operand: u16,
    /// The twelve pitches from middle C.
    pub(super) semitones: u16,
    /// The addresses that are on the stack under a routine: for a report, for the end of a
    /// channel's output, and for the end of `USR`.
    pub(super) report: u16,
    pub(super) after_print: u16,
    pub(super) next_calculation: u16,
    pub(super) stack_bc: u16,
    /// Where `scroll?` and `Start tape` go on once they have a key.
    pub(super) after_prompts: [u16; 2],
}

/// A place where machine code goes back to BASIC, or needs the host.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Landmark {
    Reset,
    New,
    Report,
    BeginCommand,
    ScanInInterrupt,
    AfterScanInInterrupt,
    SaveBytes,
    LoadBytes,
    ClearWholeScreen,
    ScrollWholeScreen,
    TestForKey,
    WaitForKey,
    Pause,
}

pub(super) const CHANNELS_LENGTH: u16 = 21;

pub(super) const SPECTRUM: Rom = Rom {
    landmark: |address| {
        Some(match address {
            0x0000 => Landmark::Reset,
            0x02BF => Landmark::ScanInInterrupt,
            0x02C2 => Landmark::AfterScanInInterrupt,
            0x04C2 => Landmark::SaveBytes,
            0x0556 => Landmark::LoadBytes,
            0x0DAF => Landmark::ClearWholeScreen,
            0x0DFE => Landmark::ScrollWholeScreen,
            0x10AF => Landmark::TestForKey,
            0x11B7 => Landmark::New,
            // The second is the editor's loop.
            0x1303 | 0x12AC => Landmark::Report,
            0x15D4 => Landmark::WaitForKey,
            0x1B3D => Landmark::BeginCommand,
            0x1F3D => Landmark::Pause,
            _ => return None,
        })
    },
    channels: 0x15AF,
    print: 0x09F4,
    key_input: 0x10A8,
    two_operands: 0x0A6D,
    one_operand: 0x0A87,
    semitones: 0x046E,
    report: 0x1303,
    after_print: 0x15FE,
    next_calculation: 0x3365,
    stack_bc: 0x2D2B,
    after_prompts: [0x0CB6, 0x0984],
};

impl Rom {
    pub(super) fn any_has_landmark(address: u16) -> bool {
        let roms = [&SPECTRUM, &ts2068::HOME_ROM, &model_128::EDITOR_ROM, &ts2068::EXTENSION_ROM];
        roms.iter().any(|rom| (rom.landmark)(address).is_some())
    }

    /// The one that is paged in, which the end of its first jump tells from the others.
    #[inline]
    pub(super) fn of(ram: &Ram) -> &'static Self {
        match ram.word(6) {
            0x11CB => &SPECTRUM,
            0x0D31 => &ts2068::HOME_ROM,
            0x20B1 => &model_128::EDITOR_ROM,
            _ => &ts2068::EXTENSION_ROM,
        }
    }
}
