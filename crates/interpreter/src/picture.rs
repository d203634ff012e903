//! What a television would show.

/// Bytes of pixels and attributes in a Spectrum's screen, and so in a `.scr` file.
pub const SCREEN_BYTES: usize = 6912;

/// The screen at one moment. A ZX81's is drawn in the Spectrum's layout.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Picture {
    /// The display file and the attributes.
    pub bytes: [u8; SCREEN_BYTES],
    /// The shapes of the characters from space to `©`, as the program has them now.
    pub font: [u8; 768],
    /// The border's colour, 0 to 7.
    pub border: u8,
    /// Whether flashing cells have ink and paper swapped.
    pub flash_swapped: bool,
    /// The first row of the lower screen.
    pub lower_row: u8,
    /// The row and column where `PRINT` goes on in the upper screen. The column may be 32.
    pub print_position: (u8, u8),
    /// The row and column of `INPUT`'s cursor, while it is drawn.
    pub cursor: Option<(u8, u8)>,
    /// What else a TS2068 shows.
    pub mode: ScreenMode,
}

/// All that it takes to read the text of the screen's first row.
#[doc(hidden)]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TopRow {
    /// Its pixels, the top line first.
    pub lines: [[u8; 32]; 8],
    /// As in a [`Picture`].
    pub font: [u8; 768],
}

/// Bytes in a display file, without its attributes.
const DISPLAY_BYTES: usize = 6144;

/// What the TS2068 does with its second display file, which is laid out as the first is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ScreenMode {
    /// Nothing, as on any other machine.
    #[default]
    Usual,
    /// It has an attribute for each byte of the first.
    LineColours(Box<[u8; DISPLAY_BYTES]>),
    /// It has the odd columns of 64, and the first has the even ones.
    Wide(Box<[u8; DISPLAY_BYTES]>),
}

impl Picture {
    /// A picture of these screen bytes, with a white border and the ROM's font.
    pub fn from_bytes(bytes: [u8; SCREEN_BYTES]) -> Self {
        let mut font = [0; 768];
        font.copy_from_slice(&zxbasic_rom::ROM[0x3D00..]);
        Self {
            bytes,
            font,
            border: 7,
            flash_swapped: false,
            lower_row: 22,
            print_position: (0, 0),
            cursor: None,
            mode: ScreenMode::Usual,
        }
    }

    /// Makes it 64 columns, all in bright `ink` on the opposite colour.
    pub(crate) fn widen(&mut self, odd_columns: Box<[u8; DISPLAY_BYTES]>, ink: u8) {
        let paper = 7 - ink;
        self.bytes[DISPLAY_BYTES..].fill(0x40 | paper << 3 | ink);
        (self.border, self.mode) = (paper, ScreenMode::Wide(odd_columns));
    }

    /// The pixels and the attribute of one `line` (0 to 7) of a cell, whatever the mode. On a wide
    /// screen each pixel stands for two, and has ink if either has.
    #[inline]
    pub fn strip(&self, row: usize, column: usize, line: usize) -> (u8, u8) {
        let offset = top_of(row, column) + line * 256;
        let (pixels, attribute) =
            (self.bytes[offset], self.bytes[DISPLAY_BYTES + row * 32 + column]);
        match &self.mode {
            ScreenMode::Usual => (pixels, attribute),
            ScreenMode::LineColours(attributes) => (pixels, attributes[offset]),
            ScreenMode::Wide(odd) => {
                let wide = u16::from_be_bytes([pixels, odd[offset]]);
                let narrow = (0..8).map(|pair| u8::from(wide >> (2 * pair) & 3 != 0) << pair);
                (narrow.sum(), attribute)
            }
        }
    }

    /// The eight lines of pixels of the cell at `row` (0 to 23) and `column` (0 to 31).
    pub fn shape(&self, row: usize, column: usize) -> [u8; 8] {
        if let ScreenMode::Wide(_) = self.mode {
            return std::array::from_fn(|line| self.strip(row, column, line).0);
        }
        let lines = &self.bytes[top_of(row, column)..][..=7 * 256];
        std::array::from_fn(|line| lines[line * 256])
    }

    /// The attribute byte of the cell at `row` (0 to 23) and `column` (0 to 31).
    pub fn attribute(&self, row: usize, column: usize) -> u8 {
        self.strip(row, column, 0).1
    }
}

/// The offset of a cell's first line in a display file.
fn top_of(row: usize, column: usize) -> usize {
    row / 8 * 2048 + row % 8 * 32 + column
}
