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
        }
    }

    /// The eight lines of pixels of the cell at `row` (0 to 23) and `column` (0 to 31).
    pub fn shape(&self, row: usize, column: usize) -> [u8; 8] {
        let top = row / 8 * 2048 + row % 8 * 32 + column;
        std::array::from_fn(|line| self.bytes[top + line * 256])
    }

    /// The attribute byte of the cell at `row` (0 to 23) and `column` (0 to 31).
    pub fn attribute(&self, row: usize, column: usize) -> u8 {
        self.bytes[6144 + row * 32 + column]
    }
}
