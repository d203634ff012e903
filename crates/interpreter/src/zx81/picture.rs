//! The characters' shapes, and the display file drawn with them.
//!
//! The ZX81's ROM may not be copied, so its letters are the Spectrum's, which are much the same.

use std::sync::LazyLock;

use zxbasic_syntax::{Dialect, characters};

use super::display::{self, COLUMNS, Cursor, ROWS};
use super::language::{INVERSE, NOT_A_CHARACTER, SPACE};
use super::sysvars::DF_SZ;
use crate::state::State;
use crate::{Event, Picture, SCREEN_BYTES};

type Shape = [u8; 8];

pub(super) const FONT_ADDRESS: usize = 7680;
const PIXEL_BYTES: usize = 6144;
const BLACK_ON_WHITE: u8 = 0x38;
const GREY: [u8; 2] = [0xAA, 0x55];

static FONT: LazyLock<[Shape; 64]> = LazyLock::new(|| {
    let letters = blank().font;
    std::array::from_fn(|code| {
        std::array::from_fn(|line| match code {
            0..=7 => [0, 0xF0, 0x0F, 0xFF][code >> (line / 4 * 2) & 3],
            8 => GREY[line % 2],
            9 | 10 if (line < 4) == (code == 10) => GREY[line % 2],
            9 | 10 => 0,
            _ => {
                let sign = characters::to_char(Dialect::Zx81, code as u8);
                let code = sign.and_then(|sign| characters::from_char(Dialect::Spectrum, sign));
                code.map_or(0, |code| letters[usize::from(code - b' ') * 8 + line])
            }
        })
    })
});

pub(super) fn font() -> &'static [u8] {
    FONT.as_flattened()
}

/// A code that is no character would crash the real machine. Here it is blank.
fn shape_of(code: u8) -> Shape {
    let code = if code & NOT_A_CHARACTER == 0 { code } else { SPACE };
    FONT[usize::from(code & !INVERSE)].map(|line| if code & INVERSE == 0 { line } else { !line })
}

/// The eight lines of pixels of a row, the top one first.
pub(super) fn pixels_of(row: &[u8]) -> [[u8; COLUMNS as usize]; 8] {
    let mut lines = [[0; COLUMNS as usize]; 8];
    for (column, &code) in row.iter().take(COLUMNS.into()).enumerate() {
        lines.iter_mut().zip(shape_of(code)).for_each(|(line, pixels)| line[column] = pixels);
    }
    lines
}

pub(super) fn blank() -> Picture {
    let mut bytes = [0; SCREEN_BYTES];
    bytes[PIXEL_BYTES..].fill(BLACK_ON_WHITE);
    Picture::from_bytes(bytes)
}

pub(super) fn of(state: &State) -> Picture {
    let mut picture = blank();
    for (row, codes) in display::rows(state).enumerate() {
        for (line, pixels) in pixels_of(codes).iter().enumerate() {
            let start = row / 8 * 2048 + row % 8 * 32 + line * 256;
            picture.bytes[start..][..pixels.len()].copy_from_slice(pixels);
        }
    }
    let cursor = Cursor::read(&state.ram);
    picture.lower_row = ROWS.saturating_sub(state.ram[DF_SZ]);
    picture.print_position = (cursor.row().min(ROWS - 1), cursor.column());
    picture
}

/// Tells a host that is watching the screen.
pub(super) fn announce(state: &mut State, event: impl FnOnce(Box<Picture>) -> Event) {
    if state.events.screen_is_watched() {
        state.events.push(event(Box::new(of(state))));
    }
}
