//! One block of a `.tzx` file, kept as its bytes. It is called a part, since a [`Block`] is data.

use super::generalised::Generalised;
use crate::cursor::{Cursor, word_at};
use crate::timing::Timing;
use crate::{Block, Cause};

pub(crate) const STANDARD_SPEED: u8 = 0x10;
pub(crate) const TURBO_SPEED: u8 = 0x11;
pub(crate) const PURE_TONE: u8 = 0x12;
pub(crate) const PULSES: u8 = 0x13;
pub(crate) const PURE_DATA: u8 = 0x14;
pub(crate) const DIRECT_RECORDING: u8 = 0x15;
pub(crate) const CSW_RECORDING: u8 = 0x18;
pub(crate) const GENERALISED: u8 = 0x19;
pub(crate) const PAUSE: u8 = 0x20;
pub(crate) const GROUP_START: u8 = 0x21;
pub(crate) const GROUP_END: u8 = 0x22;
pub(crate) const JUMP: u8 = 0x23;
pub(crate) const LOOP_START: u8 = 0x24;
pub(crate) const LOOP_END: u8 = 0x25;
pub(crate) const CALLS: u8 = 0x26;
pub(crate) const RETURN: u8 = 0x27;
pub(crate) const MENU: u8 = 0x28;
pub(crate) const SET_LEVEL: u8 = 0x2B;
pub(crate) const DESCRIPTION: u8 = 0x30;
pub(crate) const MESSAGE: u8 = 0x31;
pub(crate) const ARCHIVE_INFO: u8 = 0x32;
pub(crate) const HARDWARE: u8 = 0x33;
pub(crate) const CUSTOM_INFO: u8 = 0x35;
/// The signature of a second file, joined on.
pub(crate) const GLUE: u8 = 0x5A;

/// The silence after a block, in milliseconds, where nothing asks for another.
pub(crate) const USUAL_PAUSE: u16 = 1000;
/// The most data that a part can hold.
pub(crate) const MOST_DATA: usize = 0xFF_FFFF;

/// A block of a `.tzx` file, whole and with its ID.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Part {
    pub(crate) bytes: Vec<u8>,
    /// Its number, from 1, and offset in the file that it was read from.
    pub(crate) place: (usize, usize),
}

impl Part {
    /// A part of these fixed fields and these items, which it counts.
    pub(crate) fn new(id: u8, fields: &[u8], items: &[u8]) -> Self {
        let (_, count_width, item_size) = layout(id);
        let count = (items.len() / item_size).to_le_bytes();
        Self { bytes: [&[id], fields, &count[..count_width], items].concat(), place: (0, 0) }
    }

    /// A Spectrum's block, with a pause in milliseconds after it.
    pub(crate) fn of_data(data: &[u8], timing: Timing, pause: u16) -> Self {
        let pause = pause.to_le_bytes();
        if timing == Timing::of_rom(data) && u16::try_from(data.len()).is_ok() {
            return Self::new(STANDARD_SPEED, &pause, data);
        }
        let Timing { leader, leader_pulses, sync, bits } = timing;
        let words = [leader, sync[0], sync[1], bits[0], bits[1], leader_pulses];
        let fields = [words.map(u16::to_le_bytes).as_flattened(), &[8], &pause].concat();
        Self::new(TURBO_SPEED, &fields, data)
    }

    pub(crate) fn of_block(block: &Block) -> Self {
        let timing = Timing::of_rom(block.bytes());
        Self::of_data(block.bytes(), timing, USUAL_PAUSE)
    }

    /// A ZX81's name and image.
    pub(crate) fn of_zx81(bytes: &[u8]) -> Self {
        Self::new(GENERALISED, &[], &Generalised::of_zx81(bytes))
    }

    /// Takes the next part. Of data that is cut short it makes a part of what there is.
    pub(crate) fn read(cursor: &mut Cursor) -> Result<Self, (Cause, Option<Self>)> {
        let mut start = || {
            let id = cursor.take(1)?[0];
            let (fixed, count_width, item_size) = layout(id);
            Ok((id, cursor.take(fixed)?, cursor.number(count_width)?.saturating_mul(item_size)))
        };
        let (id, fields, length) = start().map_err(|cause| (cause, None))?;
        cursor.take(length).map(|items| Self::new(id, fields, items)).map_err(|cause| {
            let there = Self::new(id, fields, cursor.rest());
            (cause, there.data().map(|data| there.with_data(data)))
        })
    }

    pub(crate) fn id(&self) -> u8 {
        self.bytes[0]
    }

    /// The word at this offset after the ID.
    pub(crate) fn word(&self, offset: usize) -> u16 {
        word_at(&self.bytes, 1 + offset).unwrap_or_default()
    }

    pub(crate) fn fields(&self) -> &[u8] {
        &self.bytes[1..=layout(self.id()).0]
    }

    pub(crate) fn items(&self) -> &[u8] {
        let (fixed, count_width, _) = layout(self.id());
        &self.bytes[1 + fixed + count_width..]
    }

    pub(crate) fn generalised(&self) -> Option<Generalised<'_>> {
        (self.id() == GENERALISED).then(|| Generalised::parse(self.items()).ok())?
    }

    /// The bytes that it stands for, if it holds them as bytes.
    pub(crate) fn data(&self) -> Option<&[u8]> {
        match self.id() {
            STANDARD_SPEED | TURBO_SPEED | PURE_DATA => Some(self.items()),
            _ => self.generalised()?.bytes(),
        }
    }

    /// The same timings and pause, for other [`data`](Self::data).
    pub(crate) fn with_data(&self, data: &[u8]) -> Self {
        let mut fields = self.fields().to_vec();
        match (self.generalised(), &mut fields[..]) {
            (Some(old), _) => Self::new(GENERALISED, &[], &old.with_bytes(data)),
            (None, [.., bits_in_last_byte, _, _]) => {
                *bits_in_last_byte = 8;
                Self::new(self.id(), &fields, data)
            }
            (None, _) => Self::of_data(data, Timing::of_rom(data), self.word(0)),
        }
    }

    /// The timing of a part at standard or turbo speed.
    pub(crate) fn timing(&self) -> Option<Timing> {
        let [leader, first, second, zero, one, leader_pulses] =
            std::array::from_fn(|index| self.word(2 * index));
        match self.id() {
            STANDARD_SPEED => Some(Timing::of_rom(self.items())),
            TURBO_SPEED => {
                Some(Timing { leader, leader_pulses, sync: [first, second], bits: [zero, one] })
            }
            _ => None,
        }
    }

    /// The milliseconds of silence that it ends with.
    pub(crate) fn pause(&self) -> u16 {
        match self.id() {
            STANDARD_SPEED | PAUSE => self.word(0),
            DIRECT_RECORDING => self.word(2),
            CSW_RECORDING | GENERALISED => self.word(4),
            PURE_DATA => self.word(5),
            TURBO_SPEED => self.word(13),
            _ => 0,
        }
    }

    pub(crate) fn is_tone(&self) -> bool {
        matches!(self.id(), PURE_TONE | PULSES)
    }

    /// Whether it is sound that must be listened to, for any bytes to be had from it.
    pub(crate) fn is_recording(&self) -> bool {
        matches!(self.id(), DIRECT_RECORDING..=GENERALISED) && self.data().is_none()
    }

    /// Whether it is pulses with no bytes to say what they mean.
    pub(crate) fn is_sound(&self) -> bool {
        self.is_tone() || self.is_recording()
    }

    /// Whether it only says which part comes next.
    pub(crate) fn is_direction(&self) -> bool {
        matches!(self.id(), JUMP..=MENU)
    }
}

/// Every part is some fixed bytes, then a count, then that many items. This gives the size of
/// each of the three.
fn layout(id: u8) -> (usize, usize, usize) {
    match id {
        STANDARD_SPEED => (2, 2, 1),
        TURBO_SPEED => (15, 3, 1),
        PURE_TONE => (4, 0, 1),
        PULSES => (0, 1, 2),
        PURE_DATA => (7, 3, 1),
        DIRECT_RECORDING => (5, 3, 1),
        PAUSE | JUMP | LOOP_START => (2, 0, 1),
        GROUP_START | DESCRIPTION => (0, 1, 1),
        GROUP_END | LOOP_END | RETURN => (0, 0, 1),
        CALLS => (0, 2, 2),
        MENU | ARCHIVE_INFO => (0, 2, 1),
        MESSAGE => (1, 1, 1),
        HARDWARE => (0, 1, 3),
        0x34 => (8, 0, 1), // emulation information
        CUSTOM_INFO => (16, 4, 1),
        0x40 => (1, 3, 1), // snapshot
        GLUE => (9, 0, 1),
        // The format promises that all others, known or not, start with their length.
        _ => (0, 4, 1),
    }
}
