//! What `SAVE` takes from memory, and what `LOAD` and `MERGE` put there, wherever the file is kept.

use zxbasic_syntax::tree::Type;
use zxbasic_syntax::variables::{self, Kind};
use zxbasic_syntax::{Keyword, Listing, Program};
use zxbasic_tape::{Contents, Header};

use super::sysvars::{KSTATE, PPC, SUBPPC};
use super::{Spectrum, display};
use crate::position::Location;
use crate::ram::RAM_START;
use crate::report::Fault;
use crate::request::{Content, Outcome, Performed, Request};
use crate::state::State;
use crate::variables::Id;
use crate::{Event, SCREEN_BYTES};

/// What a command is about.
#[derive(Clone)]
pub(super) struct Subject {
    pub(super) command: Keyword,
    pub(super) name: Vec<u8>,
    /// A length or a start of 0 leaves it to the file.
    pub(super) wanted: Header,
    array: Option<Id>,
}

impl Subject {
    pub(super) fn of(
        state: &State,
        command: Keyword,
        content: Content,
        request: &Request,
    ) -> Result<Self, Fault> {
        let variables = &state.variables;
        let program_length = state.program.end.saturating_sub(state.program.start);
        let whole = program_length.wrapping_add(variables.room.variables as u16);
        let program = |auto_start| (whole, Contents::Program { auto_start, program_length });
        let mut array = None;
        let (length, contents) = match content {
            Content::Program => program(None),
            Content::ProgramWithLine => program(Some(request.number(state, 1).to_u16()?)),
            Content::Code => {
                let address = request.number(state, 1).to_u16()?;
                (request.number(state, 2).to_u16()?, Contents::Bytes { address })
            }
            Content::Screen => (SCREEN_BYTES as u16, Contents::Bytes { address: RAM_START }),
            Content::Array(ty, name) => {
                let letter = name.ascii().into();
                let (id, contents) = match ty {
                    Type::Number => (Id::Array(name), Contents::Numbers { letter }),
                    Type::String => (Id::String(name), Contents::Characters { letter }),
                };
                array = Some(id);
                match variables.exists(id) {
                    true => (variables.array_data(id).len() as u16, contents),
                    false if command == Keyword::Load => (0, contents),
                    false => return Err(Fault::VARIABLE_NOT_FOUND),
                }
            }
        };
        let name = request.string(state, 0).to_vec();
        let wanted = Header::new(&name, length, contents);
        Ok(Self { command, name, wanted, array })
    }
}

impl Spectrum {
    /// What memory has of the thing that the command names, as far as `header` describes it.
    pub(super) fn contents(&self, state: &mut State, subject: &Subject, header: Header) -> Vec<u8> {
        if let Some(array) = subject.array {
            return state.variables.array_data(array);
        }
        self.lay_out(state);
        self.point_at_end_of_statement(state);
        let start = match header.contents {
            Contents::Bytes { address } => address,
            _ => state.program.start,
        };
        (0..header.length).map(|offset| state.ram[start.wrapping_add(offset)]).collect()
    }

    /// Puts a file's data where the command wants it.
    pub(super) fn take_in_file(
        &mut self,
        state: &mut State,
        subject: &Subject,
        found: Header,
        data: &[u8],
    ) -> Performed {
        match (subject.command, found.contents) {
            (Keyword::Load, Contents::Bytes { address }) => self.load_bytes(state, address, data),
            // The 128 makes one plain string, dimensions and all, of an array that is not there yet.
            (Keyword::Load, _)
                if let Some(array @ Id::String(letter)) = subject.array
                    && self.in_128_basic(state).is_ok()
                    && !state.variables.exists(array) =>
            {
                state.variables.room.check(data.len())?;
                let string =
                    variables::from_data(state.program.dialect, Kind::String, letter.ascii(), data);
                state.variables.merge(&string);
                state.invalidate_code();
            }
            (Keyword::Load, _) if let Some(array) = subject.array => {
                state.load_array(array, data)?
            }
            (Keyword::Load | Keyword::Merge, Contents::Program { auto_start, program_length }) => {
                let (lines, variables) = data.split_at(data.len().min(program_length.into()));
                let mut listing = Listing::from(Program::from_bytes(state.program.dialect, lines));
                listing.variables = variables.to_vec();
                if subject.command == Keyword::Load {
                    return self.load_program(state, &listing, auto_start);
                }
                return self.merge(state, &listing);
            }
            _ => {}
        }
        Ok(Outcome::Done)
    }

    fn load_bytes(&mut self, state: &mut State, start: u16, data: &[u8]) {
        let end = usize::from(start) + data.len();
        if start == RAM_START {
            // A picture is about to cover what has been printed.
            display::announce(state, &self.ula, Event::Showing);
        }
        if end <= KSTATE.into() || start > self.stack_top && end <= 0x1_0000 {
            return state.ram.write(start, data);
        }
        self.lay_out(state);
        state.ram.write(start, data);
        self.read_back(state, true);
        // Bytes that were saved with the system variables go on from where they were saved.
        let location = Location { line: state.ram.word(PPC), statement: state.ram[SUBPPC] };
        if location != state.run.position.location {
            state.run.detour.get_or_insert(location.following());
        }
    }

    fn load_program(
        &mut self,
        state: &mut State,
        listing: &Listing,
        first_line: Option<u16>,
    ) -> Performed {
        self.replace_program(state, listing.into()).or(Err(Fault::OUT_OF_MEMORY))?;
        if let Some(first_line @ ..0x4000) = first_line {
            Ok(Outcome::Jump(Location::line(first_line)))
        } else if state.run.position.location.is_direct() {
            Ok(Outcome::Done)
        } else {
            Err(Fault::OK.into())
        }
    }

    fn merge(&mut self, state: &mut State, new: &Listing) -> Performed {
        state.variables.room.check(new.program.size() + new.variables.len())?;
        let mut merged = state.program.read(&state.ram);
        new.program.lines().iter().for_each(|line| merged.insert(line.clone()));
        let running = state.run.position.location.line;
        let is_replaced = new.program.lines().iter().any(|line| line.number() == running);
        let outcome = self.change_program(state, merged, is_replaced.then_some(running))?;
        state.variables.merge(&new.variables);
        outcome
    }
}

/// The header to read the data by: the tape's, with the command's address if it gives one.
///
/// Bytes may be fewer than were asked for; anything else that is verified must be the same length.
pub(super) fn check_header(subject: &Subject, mut found: Header) -> Result<Header, Fault> {
    let wanted = subject.wanted;
    let fits = match found.contents {
        _ if wanted.length == 0 => true,
        Contents::Bytes { .. } => found.length <= wanted.length,
        _ => subject.command != Keyword::Verify || found.length == wanted.length,
    };
    if let Contents::Bytes { address: 1.. } = wanted.contents {
        found.contents = wanted.contents;
    }
    if fits { Ok(found) } else { Err(Fault::TAPE_LOADING_ERROR) }
}
