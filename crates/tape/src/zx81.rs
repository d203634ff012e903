//! `.p` and `.81`: a ZX81's memory from address 16393 to the end of its variables.

use zxbasic_syntax::variables::END_MARKER;
use zxbasic_syntax::{Dialect, Listing};

use crate::cursor::word_at;
use crate::{Cause, Damage, TooLong, lines};

const ORIGIN: usize = 16393;
const PROGRAM: usize = 16509;
const D_FILE: usize = 16396;
const DF_CC: usize = 16398;
const VARS: usize = 16400;
const E_LINE: usize = 16404;
const CH_ADD: usize = 16406;
const STKBOT: usize = 16410;
const STKEND: usize = 16412;
const NXTLIN: usize = 16425;
const NEWLINE: u8 = Dialect::Zx81.enter();

/// On a tape, a name comes before the image. This marks its last character.
pub(crate) const LAST: u8 = 0x80;
pub(crate) const LONGEST_NAME: usize = 127;

/// What a ZX81 saves: system variables, program, display file and variables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    bytes: Vec<u8>,
    areas: Areas,
}

/// Offsets in the image of what follows the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Areas {
    display: usize,
    variables: usize,
    end: usize,
}

impl Areas {
    fn of(image: &[u8]) -> Option<Self> {
        let (display, variables) = (pointer(image, D_FILE)?, pointer(image, VARS)?);
        let end = pointer(image, E_LINE)?;
        (display <= variables && variables < end).then_some(Self { display, variables, end })
    }
}

/// The offset in the image that a system variable points at, if that is past the last of them.
fn pointer(image: &[u8], variable: usize) -> Option<usize> {
    let address = usize::from(word_at(image, variable - ORIGIN)?);
    (address >= PROGRAM).then(|| address - ORIGIN)
}

impl Image {
    /// Its bytes, without the padding that files often have after them.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What is wrong with the file, if it could be read only in part.
    pub fn damage(&self) -> Option<Damage> {
        let missing = self.areas.end - self.bytes.len();
        (missing > 0).then(|| Damage::at(self.bytes.len(), Cause::Truncated { missing }))
    }

    /// The program and its variables. Of a program cut short, the whole lines.
    ///
    /// A program that saved itself starts at the line after its `SAVE`.
    pub fn listing(&self) -> Listing {
        let Areas { display, variables, end } = self.areas;
        let program = &self.bytes[PROGRAM - ORIGIN..display.min(self.bytes.len())];
        let next_line = pointer(&self.bytes, NXTLIN).map(|offset| offset - (PROGRAM - ORIGIN));
        let auto_start = lines::spans(program)
            .find_map(|(number, span)| (Some(span.start) == next_line).then_some(number));
        match self.bytes.get(variables..end - 1) {
            Some(variables) => lines::listing(Dialect::Zx81, program, variables, auto_start),
            None => lines::salvage(Dialect::Zx81, program, auto_start),
        }
    }

    /// Another program and variables, with this one's screen and system variables.
    #[doc(hidden)]
    pub fn with_listing(&self, listing: &Listing) -> Result<Self, TooLong> {
        let Areas { display, variables, .. } = self.areas;
        let Some(screen) = self.bytes.get(display..variables) else { return Self::of(listing) };
        let printing_at = pointer(&self.bytes, DF_CC).and_then(|at| at.checked_sub(display));
        let printing_at = printing_at.filter(|&at| at < screen.len()).unwrap_or(1);
        Self::laid_out(&self.bytes[..PROGRAM - ORIGIN], listing, screen, printing_at)
    }

    /// What a 16K ZX81 with a clear screen would save.
    #[doc(hidden)]
    pub fn of(listing: &Listing) -> Result<Self, TooLong> {
        let blank_row = [&[0; 32][..], &[NEWLINE]].concat();
        let screen = [vec![NEWLINE], blank_row.repeat(24)].concat();
        Self::laid_out(&usual_system_variables(), listing, &screen, 1)
    }

    /// Puts the areas together, and makes the system variables point at them.
    fn laid_out(
        system_variables: &[u8],
        listing: &Listing,
        screen: &[u8],
        printing_at: usize,
    ) -> Result<Self, TooLong> {
        let program = listing.program.to_bytes();
        let body = [&program, screen, &listing.variables, &[END_MARKER]].concat();
        TooLong::check(body.len(), u16::MAX - PROGRAM as u16 - 1)?;
        let mut bytes = [system_variables, &body].concat();

        let display = system_variables.len() + program.len();
        let areas = Areas { display, variables: display + screen.len(), end: bytes.len() };
        let starting_line = listing.auto_start.and_then(|start| {
            let mut spans = lines::spans(&program);
            spans.find_map(|(number, span)| (number >= start).then_some(span.start))
        });
        for (variable, offset) in [
            (D_FILE, display),
            (DF_CC, display + printing_at),
            (VARS, areas.variables),
            (E_LINE, areas.end),
            (CH_ADD, areas.end - 1),
            (STKBOT, areas.end),
            (STKEND, areas.end),
            (NXTLIN, starting_line.map_or(display, |start| system_variables.len() + start)),
        ] {
            set_word(&mut bytes, variable, (ORIGIN + offset) as u16);
        }
        Ok(Self { bytes, areas })
    }
}

/// Reads an image. One that is cut short may still hold its program.
pub fn read(bytes: &[u8]) -> Result<Image, Damage> {
    if let Some(missing @ 1..) = (PROGRAM - ORIGIN).checked_sub(bytes.len()) {
        return Err(Damage::at(bytes.len(), Cause::Truncated { missing }));
    }
    let areas = Areas::of(bytes).ok_or(Damage::at(D_FILE - ORIGIN, Cause::NoBasic))?;
    Ok(Image { bytes: bytes[..areas.end.min(bytes.len())].to_vec(), areas })
}

/// Writes the image that a 16K ZX81 with a clear screen would save.
pub fn write(listing: &Listing) -> Result<Vec<u8>, TooLong> {
    Image::of(listing).map(|image| image.bytes)
}

fn set_word(image: &mut [u8], address: usize, word: u16) {
    image[address - ORIGIN..][..2].copy_from_slice(&word.to_le_bytes());
}

fn usual_system_variables() -> Vec<u8> {
    let words = [
        (16415, 16477),  // MEM: the calculator's memories, at MEMBOT
        (16421, 0xFFFF), // LAST_K: no key
        (16432, 0x0C8D), // T_ADDR: as SAVE leaves it
        (16436, 0xFFFF), // FRAMES
    ];
    let bytes = [
        (16418, 2),    // DF_SZ
        (16424, 55),   // MARGIN: a 50 Hz television
        (16440, 0xBC), // PR_CC: the start of the printer's buffer
        (16441, 33),   // S_POSN: column and row
        (16442, 24),
        (16443, 0x40),    // CDFLAG: SLOW
        (16476, NEWLINE), // the end of the printer's buffer
    ];
    let mut area = vec![0; PROGRAM - ORIGIN];
    for (address, word) in words {
        set_word(&mut area, address, word);
    }
    for (address, byte) in bytes {
        area[address - ORIGIN] = byte;
    }
    area
}

/// Whether the display file and the variables are marked out where the system variables say.
pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    Areas::of(bytes).is_some_and(|Areas { display, end, .. }| {
        bytes.get(display) == Some(&NEWLINE) && bytes.get(end - 1) == Some(&END_MARKER)
    })
}

/// The name that some bytes start with, and the rest of them.
pub(crate) fn split_name(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let last = bytes.iter().take(LONGEST_NAME).position(|code| code & LAST != 0)?;
    Some(bytes.split_at(last + 1))
}
