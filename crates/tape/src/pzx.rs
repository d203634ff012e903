//! `.pzx`: pulses, and data with the pulses that spell its bits. Version 1.0 of the format.

use crate::cursor::{Cursor, words};
use crate::framing::parity;
use crate::limits::MOST_BLOCKS;
use crate::reel::part::{DESCRIPTION, Part};
use crate::sound::{self, Decoder, Heard, Signal, bits};
use crate::timing::Timing;
use crate::{Cause, Damage, Format, Tape};

const SIGNATURE: &[u8] = b"PZXT";
/// The bit of a count or a length that gives the first level.
const HIGH: usize = 1 << 31;
const MOST_DESCRIPTIONS: usize = 1000;

/// Reads a tape. What is wrong with it is in [`Tape::damage`].
pub fn read(bytes: &[u8]) -> Tape {
    if !bytes.starts_with(SIGNATURE) {
        return Tape::unreadable(Damage::at(0, Cause::NotThisFormat(Format::Pzx)));
    }
    let mut player = Player {
        signal: Signal::new(Decoder::default()),
        stated: Vec::new(),
        descriptions: Vec::new(),
    };
    let (mut cursor, mut unfinished) = (Cursor::new(bytes), None);
    while !cursor.at_end() && unfinished.is_none() {
        let offset = cursor.offset();
        unfinished = player.play_next(&mut cursor).err().map(|cause| Damage::at(offset, cause));
    }
    let Player { mut signal, stated, descriptions } = player;
    let mut heard = std::mem::take(signal.sink()).finish();
    heard.extend(stated);
    let tape =
        Tape { pulses: signal.pulses, ..Tape::of_heard(&sound::likeliest(heard), unfinished) };
    let tape = tape.described(descriptions);
    if signal.now > 0 { tape.or_recording() } else { tape }
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    // A text could start with these letters, but has no zero where the top of a length is.
    bytes.starts_with(SIGNATURE) && bytes.get(7) == Some(&0)
}

struct Player {
    signal: Signal<Decoder>,
    /// The data that is given as bytes, in case its loader's leader is one that the decoder misses.
    stated: Vec<Heard>,
    descriptions: Vec<Part>,
}

impl Player {
    /// Plays one block of the file, or as much of it as there is.
    fn play_next(&mut self, cursor: &mut Cursor) -> Result<(), Cause> {
        let (tag, length) = (cursor.take(4)?, cursor.number(4)?);
        let whole = cursor.take(length);
        let mut body = Cursor::new(whole.clone().unwrap_or(cursor.rest()));
        let played = match tag {
            SIGNATURE => match body.take(2)?[0] {
                ..=1 => {
                    self.describe_tape(body.rest());
                    Ok(())
                }
                version => Err(Cause::UnknownVersion(version)),
            },
            b"BRWS" => {
                self.describe(body.rest());
                Ok(())
            }
            b"PULS" => self.play_pulses(&mut body),
            b"DATA" => self.play_data(&mut body),
            b"PAUS" => self.play_pause(&mut body),
            _ => Ok(()),
        };
        whole.and(played)
    }

    /// A title, and then keys and their values, each ended by a zero.
    fn describe_tape(&mut self, texts: &[u8]) {
        let mut texts = texts.split(|&byte| byte == 0);
        self.describe(texts.next().unwrap_or_default());
        while let (Some(key), Some(value)) = (texts.next(), texts.next()) {
            self.describe(&[key, b": ", value].concat());
        }
    }

    fn describe(&mut self, text: &[u8]) {
        let room = MOST_DESCRIPTIONS - self.descriptions.len();
        let pieces = text.chunks(u8::MAX.into()).take(room);
        self.descriptions.extend(pieces.map(|piece| Part::new(DESCRIPTION, &[], piece)));
    }

    fn play_pulses(&mut self, body: &mut Cursor) -> Result<(), Cause> {
        self.signal.set_level(false);
        while !body.at_end() {
            let (count, length) = match body.number(2)? {
                count @ 0x8001.. => (count - 0x8000, body.number(2)?),
                length => (1, length),
            };
            let length = match length.checked_sub(0x8000) {
                Some(high) => high << 16 | body.number(2)?,
                None => length,
            };
            (0..count).try_for_each(|_| self.signal.pulse(length as u64))?;
        }
        Ok(())
    }

    fn play_pause(&mut self, body: &mut Cursor) -> Result<(), Cause> {
        let length = self.after_level(body)?;
        self.signal.pulse(length as u64)
    }

    fn play_data(&mut self, body: &mut Cursor) -> Result<(), Cause> {
        let (count, tail) = (self.after_level(body)?, body.number(2)?);
        let sizes = [body.number(1)?, body.number(1)?];
        let symbols = [body.take(2 * sizes[0])?, body.take(2 * sizes[1])?];
        let symbols = symbols.map(|symbol| words(symbol).collect::<Vec<_>>());
        let whole = body.take(count.div_ceil(8));
        let (data, start) = (whole.clone().unwrap_or(body.rest()), self.signal.now);
        self.signal.spend(data.len())?;
        for bit in bits::of_bytes(data).take(count) {
            self.signal.pulses(symbols[usize::from(bit)].iter().copied())?;
        }
        if let (&[zero @ (1..), _], &[one @ (1..), _]) = (&symbols[0][..], &symbols[1][..])
            && self.stated.len() <= MOST_BLOCKS
        {
            self.stated.push(Heard {
                bytes: data[..data.len().min(count / 8)].to_vec(),
                timing: Some(Timing { bits: [zero, one], ..Timing::of_rom(data) }),
                start,
                span: start..self.signal.now,
                checks_out: parity(data) == 0,
                is_clear: true,
                // The decoder's reading of the same bytes has their leader too.
                jitter: f32::MAX,
            });
        }
        self.signal.pulse(tail as u64).and(whole.map(drop))
    }

    /// A number that has the next level in its top bit.
    fn after_level(&mut self, body: &mut Cursor) -> Result<usize, Cause> {
        let number = body.number(4)?;
        self.signal.set_level(number & HIGH != 0);
        Ok(number & !HIGH)
    }
}
