//! Permanent and temporary colours.

use super::print::{BRIGHT, FLASH, INK, INVERSE as INVERSE_CODE, PAPER};
use super::sysvars::*;
use crate::ram::Ram;
use crate::report::Fault;

const INK_BITS: u8 = 0x07;
const PAPER_BITS: u8 = 0x38;
const BRIGHT_BIT: u8 = 0x40;
pub(super) const FLASH_BIT: u8 = 0x80;
/// The green bits: the ROM takes a colour with green in it as light.
const LIGHT_INK: u8 = 0x04;
const LIGHT_PAPER: u8 = 0x20;
pub(super) const WHITE: u8 = 7;
const TRANSPARENT: u8 = 8;
const CONTRAST: u8 = 9;

/// The temporary colours, put aside while the ROM prints something of its own.
#[derive(Clone, Copy)]
pub(super) struct Saved([u8; 3]);

impl Saved {
    pub(super) fn from(ram: &Ram) -> Self {
        Self(ram.array(ATTR_T))
    }

    pub(super) fn restore(self, ram: &mut Ram) {
        ram.write(ATTR_T, &self.0);
    }
}

/// Goes back to the permanent colours, which in the lower screen are the border's.
pub(super) fn reset_temporary(ram: &mut Ram) {
    let (colours, modes) = match ram.has(TV_FLAG, USING_LOWER_SCREEN) {
        true => (ram[BORDCR].into(), 0),
        false => (ram.word(ATTR_P), ram[P_FLAG] >> 1),
    };
    ram.set_word(ATTR_T, colours);
    ram.set_bits(P_FLAG, TEMPORARY_BITS, modes);
}

pub(super) fn make_permanent(ram: &mut Ram) {
    ram.set_word(ATTR_P, ram.word(ATTR_T));
    ram.set_bits(P_FLAG, !TEMPORARY_BITS, ram[P_FLAG] << 1);
}

/// `PLOT`, `DRAW` and `CIRCLE` leave paper, brightness and flashing as they find them.
pub(super) fn draw_in_ink_only(ram: &mut Ram) {
    ram.switch(MASK_T, !INK_BITS, true);
    ram.switch(P_FLAG, PAPER_9, false);
}

/// Obeys a control code from INK to OVER.
pub(super) fn set_temporary(ram: &mut Ram, code: u8, value: u8) -> Result<(), Fault> {
    match (code, value) {
        (INK | PAPER, ..=CONTRAST) => {
            let (bits, shift, contrast, other_is_light) = match code {
                INK => (INK_BITS, 0, INK_9, LIGHT_PAPER),
                _ => (PAPER_BITS, 3, PAPER_9, LIGHT_INK),
            };
            match value {
                TRANSPARENT => {}
                CONTRAST => ram.switch(ATTR_T, bits, !ram.has(ATTR_T, other_is_light)),
                _ => ram.set_bits(ATTR_T, bits, value << shift),
            }
            ram.switch(MASK_T, bits, value >= TRANSPARENT);
            ram.switch(P_FLAG, contrast, value == CONTRAST);
        }
        (FLASH | BRIGHT, 0 | 1 | TRANSPARENT) => {
            let bit = if code == FLASH { FLASH_BIT } else { BRIGHT_BIT };
            ram.switch(ATTR_T, bit, value == 1);
            ram.switch(MASK_T, bit, value == TRANSPARENT);
        }
        (INK..=BRIGHT, _) | (_, 2..) => return Err(Fault::INVALID_COLOUR),
        (INVERSE_CODE, _) => ram.switch(P_FLAG, INVERSE, value == 1),
        _ => ram.switch(P_FLAG, OVER, value == 1),
    }
    Ok(())
}

/// Gives the temporary colours to the cell that has the pixels at `address`.
#[inline]
pub(super) fn paint(ram: &mut Ram, address: u16) {
    let cell = cell_of(address);
    ram.set(cell, Brush::of(ram).over(ram[cell]));
}

/// The address of the attribute for the pixels at `address`.
#[inline]
pub(super) fn cell_of(address: u16) -> u16 {
    0x5800 | address >> 3 & 0x0300 | address & 0xFF
}

/// What the temporary colours do to an attribute.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    colours: u8,
    kept: u8,
    modes: u8,
}

impl Brush {
    #[inline]
    pub(super) fn of(ram: &Ram) -> Self {
        Self { colours: ram[ATTR_T], kept: ram[MASK_T], modes: ram[P_FLAG] }
    }

    #[inline]
    pub(super) fn hides_the_old(self) -> bool {
        self.kept == 0
    }

    #[inline]
    pub(super) fn over(self, old: u8) -> u8 {
        let mut attribute = old & self.kept | self.colours & !self.kept;
        if self.modes & PAPER_9 != 0 {
            attribute =
                attribute & !PAPER_BITS | if attribute & LIGHT_INK == 0 { PAPER_BITS } else { 0 };
        }
        if self.modes & INK_9 != 0 {
            attribute =
                attribute & !INK_BITS | if attribute & LIGHT_PAPER == 0 { INK_BITS } else { 0 };
        }
        attribute
    }
}

/// Keeps the border's colour in BORDCR, with an ink that shows on it.
pub(super) fn set_border(ram: &mut Ram, colour: u8) -> Result<(), Fault> {
    if colour > WHITE {
        return Err(Fault::INVALID_COLOUR);
    }
    let paper = colour << 3;
    ram.set(BORDCR, if paper & LIGHT_PAPER == 0 { paper | INK_BITS } else { paper });
    Ok(())
}

pub(super) fn border(ram: &Ram) -> u8 {
    (ram[BORDCR] & PAPER_BITS) >> 3
}
