//! `SAVE`, `LOAD`, `VERIFY` and `MERGE`, in terms of blocks that the host supplies and takes.

use std::mem::discriminant;

use zxbasic_syntax::characters::ENTER;
use zxbasic_syntax::tree::Type;
use zxbasic_syntax::{Dialect, Keyword, Listing, Program};
use zxbasic_tape::framing::{DATA_FLAG, framed, unframed};
use zxbasic_tape::{Contents, Header};

use super::output::Output;
use super::sysvars::{KSTATE, PPC, SCR_CT, SUBPPC};
use super::timing::FRAME;
use super::{Spectrum, Task, display, keyboard, streams};
use crate::model::TapeAnswer;
use crate::position::Location;
use crate::program_area::ProgramArea;
use crate::ram::RAM_START;
use crate::report::Fault;
use crate::request::{Content, Interruption, Outcome, Performed, Request};
use crate::state::State;
use crate::variables::Id;
use crate::{BlockWanted, Event, SCREEN_BYTES, Saved, Stop};

/// A tape command that is under way.
#[derive(Clone)]
pub(super) struct Transfer {
    command: Keyword,
    name: Vec<u8>,
    /// What the command names. A length or a start of 0 leaves it to the tape.
    wanted: Header,
    array: Option<Id>,
    stage: Stage,
}

#[derive(Clone)]
enum Stage {
    AskingToSave,
    Saving,
    Searching {
        first: bool,
    },
    /// A header is being printed, perhaps by a routine in the channel. It is here if it is wanted.
    Announcing(Option<Header>),
    Reading(Header),
}

/// A name may be longer than ten characters if it is a file's, with an extension.
pub(super) fn check_name(command: Keyword, name: &[u8]) -> Result<(), Fault> {
    let extension = name.iter().rposition(|&byte| byte == b'.').map(|dot| &name[dot + 1..]);
    let is_file =
        extension.is_some_and(|it| it.len() == 3 && it.iter().all(u8::is_ascii_alphanumeric));
    if command == Keyword::Save && (name.is_empty() || name.len() > Header::NAME_LENGTH && !is_file)
    {
        return Err(Fault::INVALID_FILE_NAME);
    }
    Ok(())
}

impl Spectrum {
    pub(super) fn begin_transfer(
        &mut self,
        state: &mut State,
        command: Keyword,
        content: Content,
        request: &Request,
    ) -> Result<Transfer, Fault> {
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
        let stage = if command == Keyword::Save {
            keyboard::prompt(state, &self.ula, b"Start tape, then press any key.")?;
            Stage::AskingToSave
        } else {
            Stage::Searching { first: true }
        };
        self.tape_answer = None;
        Ok(Transfer { command, name, wanted, array, stage })
    }

    pub(super) fn transfer(
        &mut self,
        state: &mut State,
        mut transfer: Transfer,
        deadline: u64,
    ) -> Performed {
        let performed = self.advance(state, &mut transfer, deadline);
        if let Err(Interruption::Stop(_)) = performed {
            self.task = Some(Task::Transferring(transfer));
        }
        performed
    }

    fn advance(&mut self, state: &mut State, transfer: &mut Transfer, deadline: u64) -> Performed {
        match (&transfer.stage, self.tape_answer.take()) {
            (Stage::AskingToSave, _) => {
                keyboard::answer_to_prompt(state, deadline)?;
                transfer.stage = Stage::Saving;
                // The gap between the two blocks. They take no time themselves.
                state.clock.pass(50 * FRAME);
            }
            (Stage::Saving, Some(TapeAnswer::Written)) => return Ok(Outcome::Done),
            (Stage::Saving, Some(_)) => return Err(Fault::INVALID_FILE_NAME.into()),
            (_, None) => {}
            (Stage::Searching { .. }, Some(TapeAnswer::Block { bytes, any_name })) => {
                let found = announce_header(state, &mut self.output, transfer, &bytes, any_name)?;
                transfer.stage = Stage::Announcing(found);
            }
            (&Stage::Reading(found), Some(TapeAnswer::Block { bytes, .. })) => {
                self.ula.restore_border(&state.ram);
                return self.take_data(state, transfer, found, &bytes);
            }
            (_, Some(_)) => return Err(Fault::TAPE_LOADING_ERROR.into()),
        }
        if let Stage::Announcing(found) = transfer.stage {
            self.print(state, &[], deadline)?;
            transfer.stage = match found {
                Some(found) => Stage::Reading(check_header(transfer, found)?),
                None => Stage::Searching { first: false },
            };
        }
        let name = transfer.name.clone();
        let (described, is_verify) = (Some(transfer.wanted), transfer.command == Keyword::Verify);
        Err(match transfer.stage {
            Stage::AskingToSave | Stage::Saving => {
                let data = framed(DATA_FLAG, &self.contents(state, transfer, transfer.wanted));
                let blocks = vec![transfer.wanted.to_block(), data];
                Stop::Save(Saved {
                    name,
                    blocks,
                    is_typed: state.run.position.location.is_direct(),
                })
            }
            Stage::Searching { first } => {
                Stop::BlockWanted(BlockWanted { name, first, header: true, described, is_verify })
            }
            Stage::Announcing(_) | Stage::Reading(_) => {
                Stop::BlockWanted(BlockWanted::new(name, false, false))
            }
        }
        .into())
    }

    /// What memory has of the thing that the command names, as far as `header` describes it.
    fn contents(&self, state: &mut State, transfer: &Transfer, header: Header) -> Vec<u8> {
        if let Some(array) = transfer.array {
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

    fn take_data(
        &mut self,
        state: &mut State,
        transfer: &Transfer,
        found: Header,
        block: &[u8],
    ) -> Performed {
        let (data, mut is_sound) = unframed(block, DATA_FLAG, found.length);
        if transfer.command == Keyword::Verify {
            is_sound &= data == self.contents(state, transfer, found);
        } else if let Contents::Bytes { address } = found.contents {
            self.load_bytes(state, address, data);
        }
        if !is_sound {
            return Err(Fault::TAPE_LOADING_ERROR.into());
        }
        match (transfer.command, found.contents) {
            (Keyword::Load, _) if let Some(array) = transfer.array => {
                state.load_array(array, data)?
            }
            (Keyword::Load | Keyword::Merge, Contents::Program { auto_start, program_length }) => {
                let (lines, variables) = data.split_at(data.len().min(program_length.into()));
                let mut listing = Listing::from(Program::from_bytes(Dialect::Spectrum, lines));
                listing.variables = variables.to_vec();
                if transfer.command == Keyword::Load {
                    return self.load_program(state, &listing, auto_start);
                }
                self.merge(state, &listing)?;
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
        self.replace_program(state, listing).or(Err(Fault::OUT_OF_MEMORY))?;
        if let Some(first_line @ ..0x4000) = first_line {
            Ok(Outcome::Jump(Location::line(first_line)))
        } else if state.run.position.location.is_direct() {
            Ok(Outcome::Done)
        } else {
            Err(Fault::OK.into())
        }
    }

    fn merge(&mut self, state: &mut State, new: &Listing) -> Result<(), Fault> {
        state.variables.room.check(new.program.size() + new.variables.len())?;
        let mut merged = Listing::from(state.program.read(&state.ram));
        new.program.lines().iter().for_each(|line| merged.program.insert(line.clone()));
        merged.variables = state.variables.to_bytes();
        let data_pointer =
            state.program.follow(&state.ram, state.run.data_pointer, &merged.program);
        self.replace_program(state, &merged).or(Err(Fault::OUT_OF_MEMORY))?;
        state.variables.merge(&new.variables);
        state.run.data_pointer = data_pointer;
        if !state.run.position.location.is_direct() {
            let (address, _) = state.program.find(state.run.position.location.line);
            state.run.position.address = address;
            state.run.position.next_line = ProgramArea::line_after(&state.ram, address);
        }
        Ok(())
    }
}

/// Queues a header's kind and name, and gives it back if it is the one wanted.
fn announce_header(
    state: &mut State,
    output: &mut Output,
    transfer: &Transfer,
    block: &[u8],
    any_name: bool,
) -> Result<Option<Header>, Fault> {
    if !Header::is_sound(block) {
        return Ok(None);
    }
    streams::select(state, streams::SCREEN)?;
    state.ram.set(SCR_CT, 3);
    let Some((found, name)) = Header::parse(block).zip(Header::name_in(block)) else {
        return Ok(None);
    };
    let kind: &[u8] = match found.contents {
        Contents::Program { .. } => b"Program: ",
        Contents::Numbers { .. } => b"Number array: ",
        Contents::Characters { .. } => b"Character array: ",
        Contents::Bytes { .. } => b"Bytes: ",
    };
    output.queue(&[&[ENTER], kind, name].concat());
    let is_named = any_name || transfer.name.is_empty() || found.is_named(&transfer.name);
    if discriminant(&found.contents) != discriminant(&transfer.wanted.contents) || !is_named {
        return Ok(None);
    }
    output.queue(&[ENTER]);
    Ok(Some(found))
}

/// The header to read the data by: the tape's, with the command's address if it gives one.
///
/// Bytes may be fewer than were asked for; anything else that is verified must be the same length.
fn check_header(transfer: &Transfer, mut found: Header) -> Result<Header, Fault> {
    let wanted = transfer.wanted;
    let fits = match found.contents {
        _ if wanted.length == 0 => true,
        Contents::Bytes { .. } => found.length <= wanted.length,
        _ => transfer.command != Keyword::Verify || found.length == wanted.length,
    };
    if let Contents::Bytes { address: 1.. } = wanted.contents {
        found.contents = wanted.contents;
    }
    if fits { Ok(found) } else { Err(Fault::TAPE_LOADING_ERROR) }
}
