//! The variables, kept in registers and laid out as bytes only when something looks.

mod arrays;
mod describe;
mod directory;
mod loops;
mod registers;
mod room;
mod stored;
mod strings;
mod survey;

use foldhash::HashMap;
use zxbasic_number::Number;
use zxbasic_syntax::Dialect;
use zxbasic_syntax::variables::{Control, Header, Kind, NUMBER_SIZE};

pub(crate) use arrays::{Array, exact_subscript, subscript};
pub use describe::Value;
pub(crate) use loops::Loop;
pub(crate) use registers::{Letter, Numbers, PerLetter, Register};
pub(crate) use room::Room;
pub(crate) use strings::{Strings, Window};

use self::directory::Directory;
use self::registers::NumberFile;
use crate::quirks::Quirks;
use crate::report::Fault;

/// One variable. A string and an array of characters cannot share a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Id {
    Number(Register),
    Array(Letter),
    String(Letter),
    /// Bytes in the variables area that BASIC cannot reach, by their place in `Variables::junk`.
    Junk(u16),
}

#[derive(Clone)]
pub(crate) struct Variables {
    pub(crate) numbers: NumberFile,
    pub(crate) strings: Strings,
    pub(crate) arrays: PerLetter<Array>,
    pub(crate) loops: PerLetter<Loop>,
    pub(crate) room: Room,
    /// The name of each register for a simple number, from the first, and whether it exists.
    names: Vec<(Box<[u8]>, bool)>,
    long_names: HashMap<Box<[u8]>, Register>,
    junk: Vec<Vec<u8>>,
    /// All but the strings, with the value of `Room::changes` when each was made.
    made: Vec<(u64, Id)>,
    directory: Directory,
    dialect: Dialect,
}

impl Variables {
    pub(crate) fn new(quirks: &Quirks) -> Self {
        Self {
            numbers: NumberFile::default(),
            strings: Strings::new(quirks.space),
            arrays: PerLetter::default(),
            loops: PerLetter::default(),
            room: Room::default(),
            names: Letter::all().map(|letter| (Box::from([letter.ascii()]), false)).collect(),
            long_names: HashMap::default(),
            junk: Vec::new(),
            made: Vec::new(),
            directory: Directory::default(),
            dialect: quirks.dialect,
        }
    }

    pub(crate) fn clear(&mut self) {
        self.strings.clear();
        self.arrays = PerLetter::default();
        self.loops = PerLetter::default();
        self.names.iter_mut().for_each(|(_, exists)| *exists = false);
        self.junk.clear();
        self.made.clear();
        self.room.variables = 0;
        self.room.changes += 1;
    }

    /// The register of the simple number called `name`, whether or not it exists yet.
    pub(crate) fn register_for(&mut self, name: &[u8]) -> Option<Register> {
        if let [letter] = name {
            return Some(Register::number(Letter::new(*letter)));
        }
        if let Some(&register) = self.long_names.get(name) {
            return Some(register);
        }
        let register = Register::named(self.names.len())?;
        self.names.push((name.into(), false));
        self.long_names.insert(name.into(), register);
        Some(register)
    }

    /// Frees the registers of names that `VAL` or an old program mentioned, if they are many.
    /// No compiled code may be in use.
    pub(crate) fn forget_unused_names(&mut self) {
        if Register::named(self.names.len() * 2).is_none() {
            let bytes = self.to_bytes();
            self.names.truncate(Letter::all().count());
            self.long_names.clear();
            self.read_back(&bytes);
        }
    }

    pub(crate) fn exists(&self, id: Id) -> bool {
        match id {
            Id::Number(register) => self.names[register.name_index()].1,
            Id::Array(letter) => self.arrays[letter].exists(),
            Id::String(letter) => self.strings.exists(letter),
            Id::Junk(_) => true,
        }
    }

    fn append(&mut self, id: Id, bytes: usize) -> Result<(), Fault> {
        let stamp = self.room.grow(bytes)?;
        self.made.push((stamp, id));
        Ok(())
    }

    /// Assigns to a simple number, making it if need be.
    pub(crate) fn define(&mut self, register: Register, value: Number) -> Result<(), Fault> {
        let id = Id::Number(register);
        if !self.exists(id) {
            self.append(id, self.size_of(id))?;
            self.names[register.name_index()].1 = true;
        }
        self.numbers[register] = value;
        Ok(())
    }

    /// Makes `letter` a control variable, in the place that it already has if it has one.
    pub(crate) fn define_loop(&mut self, letter: Letter) -> Result<(), Fault> {
        if !self.loops[letter].exists {
            let register = Register::number(letter);
            self.define(register, self.numbers[register])?;
            self.room.grow(Control::size(self.dialect))?;
            self.loops[letter].exists = true;
        }
        Ok(())
    }

    pub(crate) fn remove(&mut self, id: Id) {
        if !self.exists(id) {
            return;
        }
        self.room.shrink(self.size_of(id));
        self.made.retain(|&(_, made)| made != id);
        match id {
            Id::Number(register) => {
                self.names[register.name_index()].1 = false;
                if let Some(letter) = register.number_letter() {
                    self.loops[letter] = Loop::default();
                }
            }
            Id::Array(letter) => self.arrays[letter] = Array::default(),
            Id::String(letter) => self.strings.remove(letter),
            Id::Junk(_) => {}
        }
    }

    /// Makes the array `id`, which does not exist, full of zeros or spaces.
    pub(crate) fn dimension(&mut self, id: Id, bounds: Vec<u16>) -> Result<(), Fault> {
        let count = bounds.iter().fold(1_usize, |count, &bound| count.saturating_mul(bound.into()));
        let header = |kind| Header { kind, name: &[], bounds: &bounds }.size();
        match id {
            Id::Array(letter) => {
                self.append(
                    id,
                    count.saturating_mul(NUMBER_SIZE).saturating_add(header(Kind::NumberArray)),
                )?;
                self.arrays[letter] = Array::new(bounds, vec![Number::ZERO; count]);
            }
            Id::String(letter) => {
                let stamp = self.room.grow(count.saturating_add(header(Kind::CharacterArray)))?;
                self.strings.insert(letter, stamp, bounds, vec![self.strings.space; count]);
            }
            Id::Number(_) | Id::Junk(_) => {}
        }
        Ok(())
    }
}
