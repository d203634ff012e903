//! Between the registers and the bytes of the variables area, whose forms `syntax` knows.

use zxbasic_syntax::variables::{self, Control, Header, Kind, NUMBER_SIZE, Variable};

use super::{Array, Id, Letter, Loop, Register, Variables};
use crate::position::Location;
use crate::report::Fault;
use crate::tally::Resume;

/// What `LOAD ... DATA` wants free besides room for the data.
const LOAD_MARGIN: usize = 8;

impl Variables {
    fn loop_letter(&self, register: Register) -> Option<Letter> {
        register.number_letter().filter(|&letter| self.loops[letter].exists)
    }

    /// `None` for junk, which is all body.
    fn header(&self, id: Id) -> Option<Header<'_>> {
        let (kind, register, bounds): (_, _, &[u16]) = match id {
            Id::Number(register) => {
                (self.loop_letter(register).map_or(Kind::Number, |_| Kind::Loop), register, &[])
            }
            Id::Array(letter) => {
                (Kind::NumberArray, Register::number(letter), &self.arrays[letter].bounds)
            }
            Id::String(letter) => {
                let bounds = &self.strings.shapes[letter].bounds;
                let kind = if bounds.is_empty() { Kind::String } else { Kind::CharacterArray };
                (kind, Register::string(letter), bounds)
            }
            Id::Junk(_) => return None,
        };
        Some(Header { kind, name: &self.names[register.name_index()].0, bounds })
    }

    pub(super) fn header_size(&self, id: Id) -> usize {
        self.header(id).map_or(0, |header| header.size())
    }

    fn body_size(&self, id: Id) -> usize {
        match id {
            Id::Number(register) => {
                NUMBER_SIZE + self.loop_letter(register).map_or(0, |_| Control::size(self.dialect))
            }
            Id::Array(letter) => NUMBER_SIZE * self.arrays[letter].values.len(),
            Id::String(letter) => self.strings[Register::string(letter)].len(),
            Id::Junk(index) => self.junk[usize::from(index)].len(),
        }
    }

    pub(crate) fn size_of(&self, id: Id) -> usize {
        self.header_size(id) + self.body_size(id)
    }

    pub(super) fn write_header(&self, id: Id, out: &mut Vec<u8>) {
        if let Some(header) = self.header(id) {
            header.write(self.dialect, self.body_size(id), out);
        }
    }

    pub(super) fn write_body(&self, id: Id, out: &mut Vec<u8>) {
        match id {
            Id::Number(register) => {
                out.extend(self.numbers[register].to_bytes());
                if let Some(letter) = self.loop_letter(register) {
                    let Loop { limit, step, body, .. } = self.loops[letter];
                    let Location { line, statement } = body.location;
                    Control { limit, step, line, statement }.write(self.dialect, out);
                }
            }
            Id::Array(letter) => {
                out.extend(self.arrays[letter].values.iter().flat_map(|value| value.to_bytes()));
            }
            Id::String(letter) => out.extend(&self.strings[Register::string(letter)]),
            Id::Junk(index) => out.extend(&self.junk[usize::from(index)]),
        }
    }

    /// The variables area, without its end marker.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        self.bytes_of_each(self.order())
    }

    /// What `SAVE ... DATA` saves of an array that exists.
    pub(crate) fn array_data(&self, array: Id) -> Vec<u8> {
        variables::to_data(&self.bytes_of_each([array])).to_vec()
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

    /// Replaces an array with what `array_data` gave.
    pub(crate) fn load_array(&mut self, array: Id, data: &[u8]) -> Result<(), Fault> {
        let (kind, letter) = match array {
            Id::Array(letter) => (Kind::NumberArray, letter),
            Id::String(letter) => (Kind::CharacterArray, letter),
            Id::Number(_) | Id::Junk(_) => return Err(Fault::NONSENSE),
        };
        let had = if self.exists(array) { self.size_of(array) } else { 0 };
        self.room.check((data.len() + LOAD_MARGIN).saturating_sub(had))?;
        self.remove(array);
        self.merge(&variables::from_data(self.dialect, kind, letter.ascii(), data));
        Ok(())
    }

    fn outline(&self) -> Vec<(Id, usize)> {
        self.order().into_iter().map(|id| (id, self.header_size(id))).collect()
    }

    fn add_stored(&mut self, area: &[u8], replace: bool) {
        for (bytes, variable) in variables::split(self.dialect, area) {
            if variable.and_then(|variable| self.add_one(variable, bytes.len(), replace)).is_none()
            {
                let stamp = self.room.grow_unchecked(bytes.len());
                self.made.push((stamp, Id::Junk(self.junk.len() as u16)));
                self.junk.push(bytes.to_vec());
            }
        }
    }

    /// `None` if it is hidden by an earlier variable of its name, or no register is left for it.
    fn add_one(&mut self, variable: Variable<'_>, size: usize, replace: bool) -> Option<()> {
        let letter = Letter::new(*variable.name.first()?);
        let id = match variable.kind {
            Kind::Number | Kind::Loop => Id::Number(self.register_for(&variable.name)?),
            Kind::NumberArray => Id::Array(letter),
            Kind::String | Kind::CharacterArray => Id::String(letter),
        };
        if self.exists(id) && !replace {
            return None;
        }
        let old_stamp = self.stamp_of(id);
        self.remove(id);
        let new_stamp = self.room.grow_unchecked(size);
        let stamp = old_stamp.unwrap_or(new_stamp);
        let mut numbers = variable.numbers();
        match id {
            Id::Number(register) => {
                self.names[register.name_index()].1 = true;
                self.numbers[register] = numbers.next()?;
                if let Some(Control { limit, step, line, statement }) = variable.control() {
                    let body = Resume::unlinked(Location { line, statement });
                    self.loops[letter].set(limit, step, body);
                }
            }
            Id::Array(_) => self.arrays[letter] = Array::new(variable.bounds, numbers.collect()),
            _ => {
                self.strings.insert(letter, stamp, variable.bounds, variable.body.to_vec());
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
