//! DEC's sixel graphics. The general encoders choose a palette and dither; here the 16 colours are
//! known, and every pixel must stay as it is.

use std::io::{self, Write};

use zxbasic_console::parts::bitmap::{Bitmap, Colour, PALETTE};

/// Shows `image` at the cursor.
pub(super) fn write(image: &Bitmap, out: &mut Vec<u8>) -> io::Result<()> {
    // Square pixels, and nothing is painted below the image's last line.
    write!(out, "\x1bP9;1q\"1;1;{};{}", image.width, image.height)?;
    for colour in colours_of(image.pixels.iter().fold(0, |used, colour| used | 1 << colour)) {
        let [red, green, blue] =
            PALETTE[usize::from(colour)].map(|level| u32::from(level) * 100 / 255);
        write!(out, "#{colour};2;{red};{green};{blue}")?;
    }
    let mut passes = PALETTE.map(|_| vec![0_u8; image.width]);
    for (index, band) in image.pixels.chunks(6 * image.width).enumerate() {
        if index > 0 {
            out.push(b'-');
        }
        let mut used = 0;
        for (bit, line) in band.chunks(image.width).enumerate() {
            for (column, &colour) in line.iter().enumerate() {
                passes[usize::from(colour)][column] |= 1 << bit;
                used |= 1 << colour;
            }
        }
        for colour in colours_of(used) {
            let sixels = &mut passes[usize::from(colour)];
            write!(out, "#{colour}")?;
            for run in sixels.chunk_by(|a, b| a == b) {
                match run.len() {
                    ..4 => out.extend(run.iter().map(|sixel| b'?' + sixel)),
                    length => write!(out, "!{length}{}", char::from(b'?' + run[0]))?,
                }
            }
            out.push(b'$');
            sixels.fill(0);
        }
    }
    out.write_all(b"\x1b\\")
}

/// `used` has a bit for each colour.
fn colours_of(used: u16) -> impl Iterator<Item = Colour> {
    (0..16).filter(move |colour| used >> colour & 1 == 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_colour_of_a_band_is_a_pass_of_runs() {
        let mut image = Bitmap { width: 5, height: 7, pixels: vec![7; 35] };
        image.pixels[5] = 10;
        let mut out = Vec::new();
        write(&image, &mut out).unwrap();
        assert_eq!(
            String::from_utf8(out).unwrap(),
            "\x1bP9;1q\"1;1;5;7#7;2;84;84;84#10;2;100;0;0#7|!4~$#10A!4?$-#7!5@$\x1b\\"
        );
    }
}
