//! The variables as bytes, in the forms that the manual gives.

use zxbasic_number::Number;

use super::{Array, Id, Letter, Register, Variables};
use crate::position::Location;
use crate::report::Fault;
use crate::tally::Resume;

// The top three bits of a variable's first byte. The other five are its letter.
const STRING: u8 = 0x40;
const NUMBER: u8 = 0x60;
const NUMBER_ARRAY: u8 = 0x80;
const LONG_NAME: u8 = 0xA0;
const CHARACTER_ARRAY: u8 = 0xC0;
const LOOP: u8 = 0xE0;
const KIND: u8 = 0xE0;
/// Marks the last character of a long name. Alone, it ends the variables.
const LAST: u8 = 0x80;

impl Variables {
    fn bounds(&self, id: Id) -> &[u16] {
        match id {
            Id::Array(letter) => &self.arrays[letter].bounds,
            Id::String(letter) => &self.strings.shapes[letter].bounds,
            Id::Number(_) | Id::Junk(_) => &[],
        }
    }

    fn loop_letter(&self, register: Register) -> Option<Letter> {
        register.number_letter().filter(|&letter| self.loops[letter].exists)
    }

    pub(super) fn header_size(&self, id: Id) -> usize {
        match (id, self.bounds(id).len()) {
            (Id::Number(register), _) => self.names[register.name_index()].0.len(),
            (Id::Junk(_), _) => 0,
            (_, 0) => 3,
            (_, dimensions) => 4 + 2 * dimensions,
        }
    }

    pub(crate) fn size_of(&self, id: Id) -> usize {
        let body = match id {
            Id::Number(register) => {
                5 + self.loop_letter(register).map_or(0, |_| self.form.loop_bytes)
            }
            Id::Array(letter) => 5 * self.arrays[letter].values.len(),
            Id::String(letter) => self.strings[Register::string(letter)].len(),
            Id::Junk(index) => self.junk[usize::from(index)].len(),
        };
        self.header_size(id) + body
    }

    pub(super) fn write_header(&self, id: Id, out: &mut Vec<u8>) {
        let bounds = self.bounds(id);
        let (kind, letter) = match id {
            Id::Number(register) => return self.write_name(register, out),
            Id::Array(letter) => (NUMBER_ARRAY, letter),
            Id::String(letter) if bounds.is_empty() => (STRING, letter),
            Id::String(letter) => (CHARACTER_ARRAY, letter),
            Id::Junk(_) => return,
        };
        out.push(self.first_byte(kind, letter.ascii()));
        out.extend((self.size_of(id) as u16 - 3).to_le_bytes());
        if !bounds.is_empty() {
            out.push(bounds.len() as u8);
            out.extend(bounds.iter().flat_map(|bound| bound.to_le_bytes()));
        }
    }

    fn first_byte(&self, kind: u8, letter: u8) -> u8 {
        kind | letter.wrapping_add(self.form.letter_offset) & !KIND
    }

    fn write_name(&self, register: Register, out: &mut Vec<u8>) {
        match *self.names[register.name_index()].0 {
            [first, ref middle @ .., last] => {
                out.push(self.first_byte(LONG_NAME, first));
                out.extend(middle.iter().copied().map(self.form.name_code));
                out.push(LAST | (self.form.name_code)(last));
            }
            [letter] => {
                let kind = self.loop_letter(register).map_or(NUMBER, |_| LOOP);
                out.push(self.first_byte(kind, letter));
            }
            [] => {}
        }
    }

    pub(super) fn write_body(&self, id: Id, out: &mut Vec<u8>) {
        match id {
            Id::Number(register) => {
                out.extend(self.numbers[register].to_bytes());
                if let Some(letter) = self.loop_letter(register) {
                    let control = &self.loops[letter];
                    out.extend(control.limit.to_bytes());
                    out.extend(control.step.to_bytes());
                    let [low, high] = control.body.location.line.to_le_bytes();
                    let location = [low, high, control.body.location.statement];
                    out.extend(&location[..self.form.loop_bytes - 10]);
                }
            }
            Id::Array(letter) => {
                out.extend(self.arrays[letter].values.iter().flat_map(|value| value.to_bytes()));
            }
            Id::String(letter) => out.extend(&self.strings[Register::string(letter)]),
            Id::Junk(index) => out.extend(&self.junk[usize::from(index)]),
        }
    }

    /// What `SAVE ... DATA` saves of an array that exists: all but its name and length.
    pub(crate) fn array_data(&self, array: Id) -> Vec<u8> {
        self.bytes_of_each([array]).split_off(3)
    }

    /// Replaces an array with such data.
    pub(crate) fn load_array(&mut self, array: Id, data: &[u8]) -> Result<(), Fault> {
        let (kind, letter) = match array {
            Id::Array(letter) => (NUMBER_ARRAY, letter),
            Id::String(letter) => (CHARACTER_ARRAY, letter),
            Id::Number(_) | Id::Junk(_) => return Err(Fault::NONSENSE),
        };
        let had = if self.exists(array) { self.size_of(array) } else { 0 };
        self.room.check((data.len() + 8).saturating_sub(had))?;
        self.remove(array);
        let [low, high] = (data.len() as u16).to_le_bytes();
        self.merge(&[&[self.first_byte(kind, letter.ascii()), low, high], data].concat());
        Ok(())
    }

    /// The variables area, without its end marker.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.bytes_of_each(self.order())
    }

    fn bytes_of_each(&self, ids: impl IntoIterator<Item = Id>) -> Vec<u8> {
        let mut bytes = Vec::new();
        for id in ids {
            self.write_header(id, &mut bytes);
            self.write_body(id, &mut bytes);
        }
        bytes
    }

    /// Replaces the variables with those in `bytes`, so that `to_bytes` gives the same again,
    /// sense or not. Returns whether compiled code may have assumed something that no longer holds.
    pub(crate) fn read_back(&mut self, bytes: &[u8]) -> bool {
        let before = self.outline();
        self.clear();
        self.add_stored(bytes, false);
        before != self.outline()
    }

    /// Adds the variables in `bytes`, in place of any with the same names.
    pub(crate) fn merge(&mut self, bytes: &[u8]) {
        self.add_stored(bytes, true);
    }

    fn outline(&self) -> Vec<(Id, usize)> {
        self.order().into_iter().map(|id| (id, self.header_size(id))).collect()
    }

    fn add_stored(&mut self, mut bytes: &[u8], replace: bool) {
        while !bytes.is_empty() {
            let size = stored_size(bytes, self.form.loop_bytes).filter(|&size| size <= bytes.len());
            let (variable, rest) = bytes.split_at(size.unwrap_or(bytes.len()));
            if size.and_then(|_| self.add_one(variable, replace)).is_none() {
                let stamp = self.room.grow_unchecked(variable.len());
                self.made.push((stamp, Id::Junk(self.junk.len() as u16)));
                self.junk.push(variable.to_vec());
            }
            bytes = rest;
        }
    }

    /// `None` if it is ill-formed, or hidden by an earlier variable of its name.
    fn add_one(&mut self, bytes: &[u8], replace: bool) -> Option<()> {
        let (kind, letter) =
            (bytes[0] & KIND, Letter::new(bytes[0].wrapping_sub(self.form.letter_offset)));
        let id = match kind {
            NUMBER | LOOP => Id::Number(Register::number(letter)),
            LONG_NAME => {
                let mut name = bytes[..bytes.len() - 5].to_vec();
                *name.last_mut()? &= !LAST;
                name.iter_mut().for_each(|code| *code = (self.form.name_ascii)(*code));
                name[0] = letter.ascii();
                Id::Number(self.register_for(&name)?)
            }
            NUMBER_ARRAY => Id::Array(letter),
            _ => Id::String(letter),
        };
        let (bounds, body) = match kind {
            NUMBER_ARRAY | CHARACTER_ARRAY => split_array(&bytes[3..])?,
            STRING => (Vec::new(), &bytes[3..]),
            LOOP => (Vec::new(), &bytes[1..]),
            _ => (Vec::new(), &bytes[bytes.len() - 5..]),
        };
        let (numbers, odd_bytes) = body.as_chunks();
        let mut numbers = numbers.iter().copied().map(Number::from_bytes);
        if kind == NUMBER_ARRAY && !odd_bytes.is_empty() || self.exists(id) && !replace {
            return None;
        }
        let old_stamp = self.stamp_of(id);
        self.remove(id);
        let new_stamp = self.room.grow_unchecked(bytes.len());
        let stamp = old_stamp.unwrap_or(new_stamp);
        match id {
            Id::Number(register) => {
                self.names[register.name_index()].1 = true;
                self.numbers[register] = numbers.next()?;
                if let &[low, high, ref statement @ ..] = odd_bytes {
                    let statement = statement.first().copied().unwrap_or(0);
                    let location = Location { line: u16::from_le_bytes([low, high]), statement };
                    self.loops[letter].set(
                        numbers.next()?,
                        numbers.next()?,
                        Resume::unlinked(location),
                    );
                }
            }
            Id::Array(_) => self.arrays[letter] = Array::new(bounds, numbers.collect()),
            _ => {
                self.strings.insert(letter, stamp, bounds, body.to_vec());
                return Some(());
            }
        }
        self.made.push((stamp, id));
        Some(())
    }

    fn stamp_of(&self, id: Id) -> Option<u64> {
        match id {
            _ if !self.exists(id) => None,
            Id::String(letter) => Some(self.strings.shapes[letter].stamp),
            _ => self.made.iter().find(|&&(_, made)| made == id).map(|&(stamp, _)| stamp),
        }
    }
}

/// The size that the variable at the start of `bytes` claims to have.
fn stored_size(bytes: &[u8], loop_bytes: usize) -> Option<usize> {
    match bytes[0] & KIND {
        _ if bytes[0] == LAST => None,
        NUMBER => Some(6),
        LOOP => Some(6 + loop_bytes),
        LONG_NAME => Some(bytes[1..].iter().position(|byte| byte & LAST != 0)? + 7),
        STRING | NUMBER_ARRAY | CHARACTER_ARRAY => {
            Some(3 + usize::from(u16::from_le_bytes(*bytes[1..].first_chunk()?)))
        }
        _ => None,
    }
}

fn split_array(bytes: &[u8]) -> Option<(Vec<u16>, &[u8])> {
    let (&dimensions, rest) = bytes.split_first().filter(|(dimensions, _)| **dimensions > 0)?;
    let (bounds, body) = rest.split_at_checked(2 * usize::from(dimensions))?;
    Some((bounds.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect(), body))
}
