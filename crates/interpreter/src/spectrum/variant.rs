//! The facts that set each Spectrum, and the TS2068, apart from the 48K.

use super::language::QUIRKS;
use super::sysvars::{CHANNELS, KSTATE};
use super::timing;
use crate::costs::Costs;
use crate::quirks::Quirks;
use crate::report::Fault;
use crate::state::Rate;

/// A later machine names what differs, and takes the rest from [`SPECTRUM_48K`].
pub(super) struct Variant {
    pub(super) quirks: Quirks,
    pub(super) rate: Rate,
    pub(super) costs: fn() -> &'static Costs,
    /// The ROM that is there while BASIC runs.
    pub(super) rom: fn() -> Vec<u8>,
    /// The first system variable that a `POKE` must not change unseen.
    pub(super) first_variable: u16,
    /// Where the channels are, with the program after them.
    pub(super) channels: u16,
    pub(super) gap_after_channels: u16,
    /// Where the stack starts, if that is not RAMTOP.
    pub(super) stack: Option<u16>,
    /// FLAGS at power-on.
    pub(super) flags: u8,
    /// Whether `CLEAR` does what the manual says, and is also a `RESTORE`.
    pub(super) clear_restores: bool,
    /// Whether `SCREEN$` and `STR$` leave a stray value on the calculator stack.
    pub(super) leaves_stray_values: bool,
    /// Whether `CHR$ 8` and `CHR$ 9` do what the manual says.
    pub(super) mends_cursor_codes: bool,
    pub(super) close_needs_open_stream: bool,
    pub(super) report_silences_chip: bool,
    /// The code and the message of a report that the 48K lacks, or words otherwise.
    pub(super) wording: fn(Fault) -> Option<(char, &'static str)>,
}

pub(super) const SPECTRUM_48K: Variant = Variant {
    quirks: QUIRKS,
    rate: Rate::SPECTRUM_48K,
    costs: || &timing::LANGUAGE,
    rom: || zxbasic_rom::ROM.to_vec(),
    first_variable: KSTATE,
    channels: CHANNELS,
    gap_after_channels: 0,
    stack: None,
    flags: 0xCC,
    clear_restores: false,
    leaves_stray_values: true,
    mends_cursor_codes: false,
    close_needs_open_stream: true,
    report_silences_chip: false,
    wording: |_| None,
};

impl Default for &Variant {
    fn default() -> Self {
        const { &SPECTRUM_48K }
    }
}
