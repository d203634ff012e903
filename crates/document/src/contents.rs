//! What a container holds.

use zxbasic_tape::{Damage, File};

use crate::{Cause, Error, Input, programs};

/// The files in a container.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contents {
    /// Its files, in order.
    pub entries: Vec<Entry>,
    /// How many blocks hold sound and not bytes.
    pub recordings: usize,
    /// All that is wrong with it, in order.
    pub damage: Vec<Damage>,
}

/// One file in a container.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// If it is a program, the number that [chooses](crate::Options::program) it.
    pub program: Option<usize>,
    /// The number of its first block, from 1.
    pub block: usize,
    /// The flag byte of that block.
    pub flag: u8,
    /// Its name, with no control codes. Empty if it has no header.
    pub name: String,
    /// What its header says that it is.
    pub kind: Option<zxbasic_tape::Contents>,
    /// The length of its data.
    pub length: usize,
    /// Why it would not load.
    pub damage: Option<Damage>,
}

impl Input {
    /// The files in it. This fails if it is no container, or is damaged from its very start.
    pub fn contents(&self) -> Result<Contents, Error> {
        let tape = self.tape().ok_or_else(|| Error::new(&self.name, Cause::NoContainer))?;
        let damage = tape.damage();
        if let ([], Some(damage)) = (tape.blocks(), damage.first()) {
            return Err(Error::new(&self.name, damage.clone()));
        }
        let mut numbers = 1..;
        let entry =
            |file| Entry::new(&file, programs::is_program(&file).then(|| numbers.next()).flatten());
        let entries = tape.files().map(entry).collect();
        Ok(Contents { entries, recordings: tape.recordings(), damage })
    }
}

impl Entry {
    fn new(file: &File, program: Option<usize>) -> Self {
        let (first, header) = (&file.blocks()[0], file.header());
        let between_flag_and_parity = first.bytes().len().saturating_sub(2);
        Self {
            program,
            block: first.number(),
            flag: first.bytes()[0],
            name: header.as_ref().map(programs::name_of).unwrap_or_default(),
            kind: header.map(|header| header.contents),
            length: header.map_or(between_flag_and_parity, |header| header.length.into()),
            damage: file.damage(),
        }
    }
}
