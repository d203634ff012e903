//! The ZX Printer's paper, as text or as a picture.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use zxbasic_console::parts::bitmap::SCREEN_WIDTH;
use zxbasic_console::parts::reading::{COLUMNS, Shape, standard_text};

use crate::screenshot::has_extension;

/// A PNG gives its height first, so its rows wait in memory: at most this many, or 4 MB.
const ROWS_ON_A_ROLL: usize = 16_384;

pub(super) struct Printer {
    file: BufWriter<File>,
    /// The rows so far, if the paper is a picture.
    roll: Option<Vec<[u8; 256]>>,
}

impl Printer {
    pub(super) fn new(file: BufWriter<File>, path: &Path) -> Self {
        Self { file, roll: has_extension(path, "png").then(Vec::new) }
    }

    pub(super) fn print(&mut self, row: &[u8; 256]) -> io::Result<()> {
        match &mut self.roll {
            Some(roll) if roll.len() == ROWS_ON_A_ROLL => Err(io::Error::other(format!(
                "a picture holds {ROWS_ON_A_ROLL} printed rows; a text file has no limit"
            ))),
            Some(roll) => {
                roll.push(*row);
                Ok(())
            }
            None => {
                let shape = |column| std::array::from_fn(|line| row[line * COLUMNS + column]);
                writeln!(
                    self.file,
                    "{}",
                    standard_text(|column| Shape::from_be_bytes(shape(column)))
                )
            }
        }
    }

    pub(super) fn finish(mut self) -> io::Result<()> {
        if let Some(mut roll) = self.roll {
            // A PNG cannot be empty.
            roll.resize(roll.len().max(1), [0; 256]);
            let height = roll.len() as u32 * 8;
            let mut encoder = png::Encoder::new(&mut self.file, SCREEN_WIDTH as u32, height);
            encoder.set_color(png::ColorType::Indexed);
            encoder.set_depth(png::BitDepth::One);
            encoder.set_palette(&[0xFF, 0xFF, 0xFF, 0, 0, 0]);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(roll.as_flattened())?;
            writer.finish()?;
        }
        self.file.flush()
    }
}
