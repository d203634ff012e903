//! The reports that the 128 adds, from `a` to `o`.

use zxbasic_syntax::play;

use crate::report::Fault;

const MESSAGES: [&str; 15] = [
    "MERGE error",
    "Wrong file type",
    "CODE error",
    "Too many brackets",
    "File already exists",
    "Invalid name",
    "File does not exist",
    "File does not exist",
    "Invalid device",
    "Invalid baud rate",
    "Invalid note name",
    "Number too big",
    "Note out of range",
    "Out of range",
    "Too many tied notes",
];

const fn lettered(letter: u8) -> Fault {
    Fault(29 + letter - b'a')
}

pub(super) const WRONG_FILE_TYPE: Fault = lettered(b'b');
pub(super) const CODE_ERROR: Fault = lettered(b'c');
pub(super) const FILE_ALREADY_EXISTS: Fault = lettered(b'e');
pub(super) const INVALID_NAME: Fault = lettered(b'f');
pub(super) const FILE_DOES_NOT_EXIST: Fault = lettered(b'h');
pub(super) const INVALID_DEVICE: Fault = lettered(b'i');
pub(super) const INVALID_BAUD_RATE: Fault = lettered(b'j');

impl From<play::Fault> for Fault {
    fn from(fault: play::Fault) -> Self {
        lettered(match fault {
            play::Fault::TooManyBrackets => b'd',
            play::Fault::InvalidNoteName => b'k',
            play::Fault::NumberTooBig => b'l',
            play::Fault::NoteOutOfRange => b'm',
            play::Fault::OutOfRange(..) => b'n',
            play::Fault::TooManyTiedNotes => b'o',
        })
    }
}

pub(super) fn wording(fault: Fault) -> Option<(char, &'static str)> {
    let index = fault.0.checked_sub(lettered(b'a').0)?;
    MESSAGES.get(usize::from(index)).map(|&message| (char::from(b'a' + index), message))
}
