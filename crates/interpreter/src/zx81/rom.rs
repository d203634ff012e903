//! The ROM, which may not be shipped, so that its user has to bring it.

use crate::WrongRom;

pub(super) const ROM_SIZE: u16 = 0x2000;
/// Every edition begins by turning off the interrupts that make the picture: `OUT (253),A`.
const FIRST_INSTRUCTION: [u8; 2] = [0xD3, 0xFD];

/// The ROM in `image`. One that was read from a 16K chip, or from address 0 to 16383, has it twice.
pub(super) fn checked(image: &[u8]) -> Result<&[u8], WrongRom> {
    let wanted = ROM_SIZE.into();
    match image.split_at_checked(wanted) {
        Some((rom, rest)) if rest.is_empty() || rest == rom => {
            rom.starts_with(&FIRST_INSTRUCTION).then_some(rom).ok_or(WrongRom::Content)
        }
        _ => Err(WrongRom::Length { wanted }),
    }
}
