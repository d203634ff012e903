//! The language of `PLAY`'s strings, read as the 128's ROM reads it.

use thiserror::Error;

/// How many strings `PLAY` takes. Those after the third are for MIDI only.
pub const MOST_VOICES: usize = 8;
const MOST_BRACKETS: usize = 4;
const MOST_REPEATS: usize = 5;
const MOST_LENGTHS: usize = 10;
/// The lengths from this one up each stand for three notes.
const FIRST_TRIPLET: u8 = 10;
const LAST_LENGTH: u8 = 12;
/// The ROM's table of ticks for each length. After `_` it reads past the end unchecked.
const TICKS: usize = 0x0E0C;
/// The semitones above C of the notes A to G.
const SEMITONES: [u8; 7] = [9, 11, 0, 2, 4, 5, 7];
const REST: u8 = 0x80;

/// Why `PLAY` stops with a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[allow(missing_docs, reason = "each has its message")]
pub enum Fault {
    #[error("repeats may be only four deep")]
    TooManyBrackets,
    #[error("this is not a note, from a to g, or a command")]
    InvalidNoteName,
    #[error("this number is over 65535")]
    NumberTooBig,
    #[error("this note is too high or too low")]
    NoteOutOfRange,
    #[error("{0} must be from {1} to {2}")]
    OutOfRange(&'static str, u8, u8),
    #[error("too many notes are tied")]
    TooManyTiedNotes,
}

/// What a string asks for next. Repeats and remarks are dealt with, and so is the octave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Nothing that is heard.
    Nothing,
    /// The string is over.
    End,
    /// `H`: so are all the others.
    Halt,
    /// `T`: crotchets a minute.
    Tempo(u8),
    /// `M`: a bit for each channel that has tone, then for each that has noise.
    Mixer(u8),
    /// `V`.
    Volume(u8),
    /// `U`: the volume follows the envelope.
    UseEnvelope,
    /// `W`.
    EnvelopeShape(u8),
    /// `X`.
    EnvelopePeriod(u16),
    /// Notes follow, one for each of these lengths. A crotchet is 24.
    Notes(Vec<u16>),
}

/// What stands where a note is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    /// The string has ended.
    Missing,
    /// `&`.
    Rest,
    /// Semitones above the octave's C, modulo 256.
    Above(u8),
}

/// One string, and how far it has been read.
#[derive(Clone)]
pub struct Voice {
    text: Vec<u8>,
    at: usize,
    octave: u8,
    length: u8,
    /// Where each bracket that is open has its first character.
    opened: Vec<usize>,
    /// Just past each closing bracket whose phrase is being played for the second time.
    closed: Vec<usize>,
    /// Whether a `)` has had no `(`, so that the whole string repeats for ever.
    is_endless: bool,
}

impl Voice {
    /// At the start of `text`, with crotchets in the octave of middle C.
    pub fn new(text: &[u8]) -> Self {
        let (opened, closed) = (Vec::new(), Vec::new());
        Self { text: text.to_vec(), at: 0, octave: 5, length: 5, opened, closed, is_endless: false }
    }

    /// The offset of the next character to be read.
    pub fn offset(&self) -> usize {
        self.at
    }

    /// Reads one command.
    pub fn command(&mut self) -> Result<Command, Fault> {
        let Some(letter) = self.take() else { return Ok(Command::End) };
        match letter {
            b'H' => return Ok(Command::Halt),
            b'T' => return self.tempo().map(Command::Tempo),
            b'M' => return self.byte("M", 0, 63).map(Command::Mixer),
            b'V' => return self.byte("V", 0, 15).map(Command::Volume),
            b'U' => return Ok(Command::UseEnvelope),
            b'W' => return self.byte("W", 0, 7).map(Command::EnvelopeShape),
            b'X' => return self.number().map(Command::EnvelopePeriod),
            b'O' => self.octave = self.byte("O", 0, 8)?,
            b'Y' => _ = self.byte("Y", 1, 16)?,
            b'Z' => _ = self.number()?,
            b'N' => {}
            b'!' => while self.take().is_some_and(|code| code != b'!') {},
            b'(' if self.opened.len() == MOST_BRACKETS => return Err(Fault::TooManyBrackets),
            b'(' => self.opened.push(self.at),
            b')' => self.close_bracket()?,
            _ => {
                self.at -= 1;
                return self.lengths().map(Command::Notes);
            }
        }
        Ok(Command::Nothing)
    }

    /// Reads one note, with its sharps and flats. A capital is an octave higher.
    pub fn note(&mut self) -> Result<Note, Fault> {
        let mut sharps = 0_u8;
        let letter = loop {
            match self.take() {
                None => return Ok(Note::Missing),
                Some(b'&') => return Ok(Note::Rest),
                Some(b'#') => sharps = sharps.wrapping_add(1),
                Some(b'$') => sharps = sharps.wrapping_sub(1),
                Some(letter) => break letter,
            }
        };
        let name = letter.to_ascii_uppercase().wrapping_sub(b'A');
        let natural = SEMITONES.get(usize::from(name)).ok_or(Fault::InvalidNoteName)?;
        let semitones = sharps.wrapping_add(natural + 12 * u8::from(letter.is_ascii_uppercase()));
        Ok(if semitones == REST { Note::Rest } else { Note::Above(semitones) })
    }

    /// The number that MIDI gives to a note of the present octave: middle C is 60.
    pub fn pitch(&self, semitones: u8) -> Result<u8, Fault> {
        let pitch = semitones.wrapping_add(12 * self.octave);
        if pitch < 128 { Ok(pitch) } else { Err(Fault::NoteOutOfRange) }
    }

    fn peek(&mut self) -> Option<u8> {
        while matches!(self.text.get(self.at), Some(b' ' | b'\r')) {
            self.at += 1;
        }
        self.text.get(self.at).copied()
    }

    fn take(&mut self) -> Option<u8> {
        self.peek().inspect(|_| self.at += 1)
    }

    /// With no digits it is 0, and a space ends it: `O 5` is octave 0 and then a length.
    fn number(&mut self) -> Result<u16, Fault> {
        let mut number = 0_u16;
        while let Some(digit @ b'0'..=b'9') = self.text.get(self.at) {
            self.at += 1;
            let next = number.checked_mul(10).and_then(|it| it.checked_add((digit - b'0').into()));
            number = next.ok_or(Fault::NumberTooBig)?;
        }
        Ok(number)
    }

    /// The ROM looks only at a number's low byte, so `V257` is `V1`.
    fn byte(&mut self, what: &'static str, least: u8, most: u8) -> Result<u8, Fault> {
        let byte = self.number()? as u8;
        (least..=most).contains(&byte).then_some(byte).ok_or(Fault::OutOfRange(what, least, most))
    }

    fn tempo(&mut self) -> Result<u8, Fault> {
        let tempo = u8::try_from(self.number()?).ok().filter(|tempo| (60..=240).contains(tempo));
        tempo.ok_or(Fault::OutOfRange("T", 60, 240))
    }

    fn close_bracket(&mut self) -> Result<(), Fault> {
        if self.closed.last() == Some(&self.at) {
            if self.closed.len() == 1 && self.is_endless {
                self.at = 0;
                self.opened.pop();
            } else {
                self.closed.pop();
            }
        } else if self.closed.len() == MOST_REPEATS {
            return Err(Fault::TooManyBrackets);
        } else {
            self.closed.push(self.at);
            self.is_endless |= self.opened.is_empty();
            self.at = self.opened.pop().unwrap_or(0);
        }
        Ok(())
    }

    /// `3_5` ties two lengths into one. A tie onto a triplet joins its first note.
    fn lengths(&mut self) -> Result<Vec<u16>, Fault> {
        let ticks = |length| u16::from(zxbasic_rom::EDITOR_ROM_128[TICKS + usize::from(length)]);
        if !self.peek().is_some_and(|code| code.is_ascii_digit()) {
            return Ok(vec![ticks(self.length)]);
        }
        let (mut lengths, mut last) = (Vec::new(), 0_u16);
        let mut length = self.byte("a length", 1, LAST_LENGTH)?;
        loop {
            last = last.wrapping_add(ticks(length));
            if length >= FIRST_TRIPLET {
                lengths.extend([last, ticks(length)]);
                last = ticks(length);
            } else {
                self.length = length;
            }
            if lengths.len() >= MOST_LENGTHS {
                return Err(Fault::TooManyTiedNotes);
            }
            if self.peek() != Some(b'_') {
                lengths.push(last);
                return Ok(lengths);
            }
            self.at += 1;
            length = self.number()? as u8;
        }
    }
}
