//! The RAM disc: `SAVE !`, `LOAD !`, `MERGE !`, `VERIFY !`, `CAT !` and `ERASE !`.

use std::collections::BTreeMap;
use std::mem::discriminant;

use zxbasic_syntax::Keyword;
use zxbasic_syntax::characters::ENTER;
use zxbasic_tape::{Contents, Header};

use super::reports::*;
use crate::ram::Ram;
use crate::report::Fault;
use crate::request::{Content, Outcome, Performed, Request};
use crate::spectrum::files::{Subject, check_header};
use crate::spectrum::{Spectrum, streams};
use crate::state::State;

const CAPACITY: usize = 0x1_2BEC;
/// A file's entry in the catalogue, and its header.
const OVERHEAD: usize = 20 + 9;
/// The system variable that says how many bytes are free.
const SFSPACE: u16 = 23429;
/// The ROM's time for a command, and for each byte that it copies.
const COMMAND_TIME: u32 = 12_000;
const BYTE_TIME: u32 = 70;

/// Padded with spaces.
type Name = [u8; Header::NAME_LENGTH];

#[derive(Clone, Default)]
pub(super) struct RamDisc {
    files: BTreeMap<Name, (Header, Vec<u8>)>,
}

fn padded(name: &[u8]) -> Name {
    std::array::from_fn(|index| name.get(index).copied().unwrap_or(b' '))
}

fn fits(name: &[u8]) -> bool {
    (1..=Header::NAME_LENGTH).contains(&name.len())
}

impl RamDisc {
    fn space(&self) -> usize {
        CAPACITY - self.files.values().map(|(_, data)| OVERHEAD + data.len()).sum::<usize>()
    }

    pub(super) fn show_space(&self, ram: &mut Ram) {
        ram.write(SFSPACE, &self.space().to_le_bytes()[..3]);
    }

    fn save(&mut self, name: &[u8], header: Header, data: Vec<u8>) -> Result<(), Fault> {
        if !fits(name) {
            return Err(Fault::INVALID_FILE_NAME);
        } else if self.files.contains_key(&padded(name)) {
            return Err(FILE_ALREADY_EXISTS);
        } else if OVERHEAD + data.len() > self.space() {
            return Err(Fault::OUT_OF_MEMORY);
        }
        self.files.insert(padded(name), (header, data));
        Ok(())
    }

    pub(super) fn erase(&mut self, name: &[u8]) -> Result<(), Fault> {
        let name = fits(name).then(|| padded(name)).ok_or(INVALID_NAME)?;
        self.files.remove(&name).map(drop).ok_or(FILE_DOES_NOT_EXIST)
    }

    /// The names in order, a row each.
    pub(super) fn catalogue(&self) -> Vec<u8> {
        self.files.keys().flat_map(|name| name.iter().copied().chain([ENTER])).collect()
    }
}

impl Spectrum {
    pub(super) fn print_catalogue(
        &mut self,
        state: &mut State,
        names: &[u8],
        deadline: u64,
    ) -> Performed {
        streams::select(state, 2)?;
        self.print(state, names, deadline)
    }

    pub(in crate::spectrum) fn use_ram_disc(
        &mut self,
        state: &mut State,
        command: Keyword,
        content: Content,
        request: &Request,
    ) -> Performed {
        let mut subject = Subject::of(state, command, content, request)?;
        if command == Keyword::Save {
            let data = self.contents(state, &subject, subject.wanted);
            state.spend(COMMAND_TIME + BYTE_TIME * data.len() as u32);
            let disc = &mut self.in_128_basic(state)?.disc;
            disc.save(&subject.name, subject.wanted, data)?;
            disc.show_space(&mut state.ram);
            return Ok(Outcome::Done);
        }
        let file = self.in_128_basic(state)?.disc.files.get(&padded(&subject.name));
        let (found, data) =
            file.filter(|_| !subject.name.is_empty()).ok_or(FILE_DOES_NOT_EXIST)?.clone();
        state.spend(COMMAND_TIME + BYTE_TIME * data.len() as u32);
        if discriminant(&found.contents) != discriminant(&subject.wanted.contents) {
            return Err(WRONG_FILE_TYPE.into());
        }
        // `VERIFY !` compares nothing: it loads code over what is there.
        if command == Keyword::Verify && matches!(found.contents, Contents::Bytes { .. }) {
            subject.command = Keyword::Load;
        }
        let found = check_header(&subject, found).or(Err(CODE_ERROR))?;
        self.take_in_file(state, &subject, found, &data)
    }
}
