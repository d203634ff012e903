//! The order of the variables in memory, and `PEEK` and `POKE` of single bytes of them.

use foldhash::HashMap;
use zxbasic_number::Number;
use zxbasic_syntax::variables::NUMBER_SIZE;

use super::survey::Search;
use super::{Id, Letter, Register, Variables};

/// Where each variable starts, as of one value of `Room::changes`.
#[derive(Clone, Default)]
pub(super) struct Directory {
    changes: u64,
    offsets: Vec<(usize, Id)>,
    /// The searches for numbers that have been worked out, by the index of each one's name.
    pub(super) searches: HashMap<usize, Search>,
}

impl Directory {
    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        self.offsets.iter().map(|&(_, id)| id)
    }
}

/// What one byte of a variable is a part of.
enum Part<'a> {
    Number(&'a mut Number, usize),
    Character(&'a mut u8),
    /// A name, a length, a bound or the details of a loop, at this offset in the variable.
    Other(Id, usize),
}

impl Variables {
    /// The variables, from the lowest address up.
    pub(super) fn order(&self) -> Vec<Id> {
        let strings =
            Letter::all().map(|letter| (self.strings.shapes[letter].stamp, Id::String(letter)));
        let mut all = self.made.clone();
        all.extend(strings.filter(|&(stamp, _)| stamp != 0));
        all.sort_by_key(|&(stamp, _)| stamp);
        all.into_iter().map(|(_, id)| id).collect()
    }

    pub(super) fn offsets(&mut self) -> &[(usize, Id)] {
        if self.directory.changes != self.room.changes {
            let mut end = 0;
            let place = |id| {
                let start = end;
                end += self.size_of(id);
                (start, id)
            };
            let offsets = self.order().into_iter().map(place).collect();
            self.directory =
                Directory { changes: self.room.changes, offsets, searches: HashMap::default() };
        }
        &self.directory.offsets
    }

    fn count_before(&mut self, id: Id) -> usize {
        let offsets = self.offsets();
        offsets.iter().position(|&(_, other)| other == id).unwrap_or(offsets.len())
    }

    /// Where `id` starts in the variables area, or would start if it were made.
    fn offset_of(&mut self, id: Id) -> usize {
        let (index, end) = (self.count_before(id), self.room.variables as usize);
        self.offsets().get(index).map_or(end, |&(offset, _)| offset)
    }

    /// Where the value of `id` starts, after its name and its bounds.
    pub(crate) fn offset_of_value(&mut self, id: Id) -> usize {
        self.offset_of(id) + self.header_size(id)
    }

    /// `offset` must be within the variables area.
    fn part_at(&mut self, offset: usize) -> Part<'_> {
        let offsets = self.offsets();
        let (start, id) = offsets[offsets.partition_point(|&(start, _)| start <= offset) - 1];
        match (id, (offset - start).checked_sub(self.header_size(id))) {
            (Id::Number(register), Some(byte @ ..NUMBER_SIZE)) => {
                Part::Number(&mut self.numbers[register], byte)
            }
            (Id::Array(letter), Some(byte)) => Part::Number(
                &mut self.arrays[letter].values[byte / NUMBER_SIZE],
                byte % NUMBER_SIZE,
            ),
            (Id::String(letter), Some(byte)) => {
                Part::Character(&mut self.strings.get_mut(Register::string(letter))[byte])
            }
            _ => Part::Other(id, offset - start),
        }
    }

    /// The byte at `offset`, which must be within the variables area.
    pub(crate) fn peek(&mut self, offset: usize) -> u8 {
        match self.part_at(offset) {
            Part::Number(number, byte) => number.to_bytes()[byte],
            Part::Character(character) => *character,
            Part::Other(id, offset) => {
                let mut bytes = Vec::new();
                self.write_header(id, &mut bytes);
                if offset >= bytes.len() {
                    self.write_body(id, &mut bytes);
                }
                bytes[offset]
            }
        }
    }

    /// Sets the byte at `offset`, which must be within the variables area. Returns whether that
    /// changed which variables there are.
    pub(crate) fn poke(&mut self, offset: usize, value: u8) -> bool {
        match self.part_at(offset) {
            Part::Number(number, byte) => {
                let mut bytes = number.to_bytes();
                bytes[byte] = value;
                *number = Number::from_bytes(bytes);
            }
            Part::Character(character) => *character = value,
            Part::Other(..) => {
                let mut bytes = self.to_bytes();
                bytes[offset] = value;
                return self.read_back(&bytes);
            }
        }
        false
    }
}
