//! The screen as coloured pixels.

use zxbasic_interpreter::Picture;

use super::drawing::{BRIGHT, FLASH};
use super::reading::{COLUMNS, ROWS};

pub const SCREEN_WIDTH: usize = 256;
pub const SCREEN_HEIGHT: usize = 192;
/// The border's width at each side, in pixels.
pub const BORDER_WIDTH: usize = 32;
/// The border's height above and below, in pixels.
pub const BORDER_HEIGHT: usize = 24;

/// One of the Spectrum's colours: 0 to 7, plus 8 when bright.
pub type Colour = u8;

/// Red, green and blue for each [`Colour`].
pub const PALETTE: [[u8; 3]; 16] = {
    let mut palette = [[0; 3]; 16];
    let mut colour = 0;
    while colour < 16 {
        let level = if colour < 8 { 0xD7 } else { 0xFF };
        palette[colour as usize] =
            [(colour >> 1 & 1) * level, (colour >> 2 & 1) * level, (colour & 1) * level];
        colour += 1;
    }
    palette
};

/// Whether FLASH has this cell's ink and paper swapped just now.
pub fn is_swapped(picture: &Picture, attribute: u8) -> bool {
    picture.flash_swapped && attribute & FLASH != 0
}

/// The ink and paper of an attribute, before FLASH.
pub fn ink_and_paper(attribute: u8) -> (Colour, Colour) {
    let bright = if attribute & BRIGHT == 0 { 0 } else { 8 };
    (attribute & 7 | bright, attribute >> 3 & 7 | bright)
}

/// A rectangle of pixels or of terminal cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Area {
    pub fn right(self) -> usize {
        self.left + self.width
    }

    pub fn bottom(self) -> usize {
        self.top + self.height
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Colour>,
}

impl Bitmap {
    /// The screen inside its border.
    pub fn of(picture: &Picture) -> Self {
        let (width, height) = (SCREEN_WIDTH + 2 * BORDER_WIDTH, SCREEN_HEIGHT + 2 * BORDER_HEIGHT);
        let mut pixels = vec![picture.border & 7; width * height];
        for (row, column) in (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)))
        {
            for line in 0..8 {
                let (bits, attribute) = picture.strip(row, column, line);
                let (ink, paper) = ink_and_paper(attribute);
                let flip = if is_swapped(picture, attribute) { 0xFF } else { 0 };
                let start = (BORDER_HEIGHT + row * 8 + line) * width + BORDER_WIDTH + column * 8;
                for (x, pixel) in pixels[start..start + 8].iter_mut().enumerate() {
                    *pixel = if (bits ^ flip) << x & 0x80 == 0 { paper } else { ink };
                }
            }
        }
        Self { width, height, pixels }
    }

    pub fn line(&self, y: usize) -> &[Colour] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// A bitmap made of these columns of these lines, which may repeat: a crop or an enlargement.
    pub fn sampled(&self, columns: &[usize], lines: &[usize]) -> Self {
        let mut pixels = Vec::with_capacity(columns.len() * lines.len());
        for &y in lines {
            let line = self.line(y);
            pixels.extend(columns.iter().map(|&x| line[x]));
        }
        Self { width: columns.len(), height: lines.len(), pixels }
    }

    /// The smallest area outside which this is the same as `other`, a bitmap of the same size.
    pub fn difference(&self, other: &Self) -> Option<Area> {
        let mut lines = (0..self.height).filter(|&y| self.line(y) != other.line(y));
        let top = lines.next()?;
        let bottom = lines.next_back().unwrap_or(top);
        let differs = |&x: &usize| (top..=bottom).any(|y| self.line(y)[x] != other.line(y)[x]);
        let mut columns = (0..self.width).filter(differs);
        let left = columns.next()?;
        let right = columns.next_back().unwrap_or(left);
        Some(Area { left, top, width: right + 1 - left, height: bottom + 1 - top })
    }

    pub fn to_png(&self, compression: png::Compression) -> std::io::Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(PALETTE.as_flattened());
        encoder.set_compression(compression);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(file)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pixels::drawing::{blank_picture, set_cell};

    #[test]
    fn bright_and_flash_choose_the_colours() {
        let mut picture = blank_picture();
        picture.border = 1;
        set_cell(&mut picture, 0, 0, 1 << 63, FLASH | BRIGHT | 6 << 3 | 2);
        let corner = |picture: &Picture| {
            Bitmap::of(picture).line(BORDER_HEIGHT)[BORDER_WIDTH - 1..][..3].to_vec()
        };
        assert_eq!(corner(&picture), [1, 10, 14]);
        picture.flash_swapped = true;
        assert_eq!(corner(&picture), [1, 14, 10]);
        assert_eq!((PALETTE[1], PALETTE[14]), ([0, 0, 0xD7], [0xFF, 0xFF, 0]));
    }

    #[test]
    fn a_difference_is_as_small_as_can_be() {
        let mut picture = blank_picture();
        let before = Bitmap::of(&picture);
        assert_eq!(before.difference(&before), None);
        set_cell(&mut picture, 1, 2, 0x0060_2000_0000_0000, 56);
        let area = Area { left: 32 + 17, top: 24 + 9, width: 2, height: 2 };
        assert_eq!(Bitmap::of(&picture).difference(&before), Some(area));
    }
}
