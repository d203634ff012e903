//! `SAVE`, `LOAD`, `VERIFY` and `MERGE`, in terms of blocks that the host supplies and takes.

use zxbasic_syntax::tree::Type;
use zxbasic_syntax::{Dialect, Keyword, Listing, Program};

use super::print::{ENTER, print_at_once};
use super::sysvars::{KSTATE, PPC, SCR_CT, SUBPPC};
use super::timing::FRAME;
use super::{Spectrum, Task, colours, display, keyboard, streams};
use crate::code::Place;
use crate::model::{Content, Interruption, Outcome, Performed, Request, TapeAnswer};
use crate::program_area::ProgramArea;
use crate::ram::RAM_START;
use crate::report::Fault;
use crate::state::State;
use crate::variables::Id;
use crate::{BlockWanted, Event, SCREEN_BYTES, Saved, Stop};

pub(super) const HEADER_FLAG: u8 = 0;
const DATA_FLAG: u8 = 0xFF;
const HEADER_BYTES: usize = 17;
const NAME_BYTES: usize = 10;
const NO_LINE: u16 = 0x8000;
const KINDS: [&[u8]; 4] = [b"Program: ", b"Number array: ", b"Character array: ", b"Bytes: "];
const PROGRAM: u8 = 0;
const BYTES: u8 = 3;

/// A tape command that is under way.
pub(super) struct Transfer {
    command: Keyword,
    name: Vec<u8>,
    /// What the command names. A length or a start of 0 leaves it to the tape.
    wanted: Header,
    array: Option<Id>,
    stage: Stage,
}

enum Stage {
    AskingToSave,
    Saving,
    Searching { first: bool },
    Reading(Header),
}

#[derive(Clone, Copy)]
struct Header {
    kind: u8,
    length: u16,
    /// The first line, the array's name in the high byte, or the first address.
    start: u16,
    program_length: u16,
}

/// A name may be longer than ten characters if it is a file's, with an extension.
pub(super) fn check_name(command: Keyword, name: &[u8]) -> Result<(), Fault> {
    let extension = name.iter().rposition(|&byte| byte == b'.').map(|dot| &name[dot + 1..]);
    let is_file =
        extension.is_some_and(|it| it.len() == 3 && it.iter().all(u8::is_ascii_alphanumeric));
    if command == Keyword::Save && (name.is_empty() || name.len() > NAME_BYTES && !is_file) {
        return Err(Fault::INVALID_FILE_NAME);
    }
    Ok(())
}

fn padded(name: &[u8]) -> [u8; NAME_BYTES] {
    std::array::from_fn(|index| name.get(index).copied().unwrap_or(b' '))
}

pub(super) fn block(flag: u8, data: &[u8]) -> Vec<u8> {
    let parity = data.iter().fold(flag, |parity, byte| parity ^ byte);
    [&[flag], data, &[parity]].concat()
}

/// The bytes that the ROM would take from a block, and whether it would find them sound. It reads
/// as many as it wants, so a longer block is sound if its next byte happens to be their parity.
pub(super) fn read_block(block: &[u8], flag: u8, length: usize) -> (&[u8], bool) {
    let Some(data) = block.strip_prefix(&[flag]) else { return (&[], false) };
    let parity =
        data.get(..=length).map(|read| read.iter().fold(flag, |parity, byte| parity ^ byte));
    (&data[..length.min(data.len())], parity == Some(0))
}

impl Spectrum {
    pub(super) fn begin_transfer(
        &mut self,
        state: &mut State,
        command: Keyword,
        content: Content,
        request: &Request<'_>,
    ) -> Result<Transfer, Fault> {
        let variables = &state.variables;
        let program_length = state.program.end.saturating_sub(state.program.start);
        let whole = program_length.wrapping_add(variables.room.variables as u16);
        let bytes = |start, length| Header { kind: BYTES, length, start, program_length: NO_LINE };
        let mut array = None;
        let wanted = match content {
            Content::Program => {
                Header { kind: PROGRAM, length: whole, start: NO_LINE, program_length }
            }
            Content::ProgramWithLine => {
                let start = request.number(state, 1).to_u16()?;
                Header { kind: PROGRAM, length: whole, start, program_length }
            }
            Content::Code => {
                bytes(request.number(state, 1).to_u16()?, request.number(state, 2).to_u16()?)
            }
            Content::Screen => bytes(RAM_START, SCREEN_BYTES as u16),
            Content::Array(ty, letter) => {
                let (id, kind, name) = match ty {
                    Type::Number => (Id::Array(letter), 1, 0x80),
                    Type::String => (Id::String(letter), 2, 0xC0),
                };
                let length = match variables.exists(id) {
                    true => variables.size_of(id) as u16 - 3,
                    false if command == Keyword::Load => 0,
                    false => return Err(Fault::VARIABLE_NOT_FOUND),
                };
                array = Some(id);
                Header { kind, ..bytes((name | letter.index() as u16) << 8, length) }
            }
        };
        let stage = if command == Keyword::Save {
            keyboard::prompt(state, b"Start tape, then press any key.")?;
            Stage::AskingToSave
        } else {
            Stage::Searching { first: true }
        };
        self.tape_answer = None;
        Ok(Transfer { command, name: request.string(state, 0).to_vec(), wanted, array, stage })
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
                state.clock += 50 * FRAME;
            }
            (Stage::Saving, Some(TapeAnswer::Written)) => return Ok(Outcome::Done),
            (Stage::Saving, Some(_)) => return Err(Fault::INVALID_FILE_NAME.into()),
            (_, None) => {}
            (Stage::Searching { .. }, Some(TapeAnswer::Block { bytes, any_name })) => {
                transfer.stage = match announce_header(state, transfer, &bytes, any_name)? {
                    Some(found) => Stage::Reading(check_header(transfer, found)?),
                    None => Stage::Searching { first: false },
                };
            }
            (&Stage::Reading(found), Some(TapeAnswer::Block { bytes, .. })) => {
                colours::restore_border(state);
                return self.take_data(state, transfer, found, &bytes);
            }
            (_, Some(_)) => return Err(Fault::TAPE_LOADING_ERROR.into()),
        }
        let name = transfer.name.clone();
        Err(match transfer.stage {
            Stage::AskingToSave | Stage::Saving => {
                let Header { kind, length, start, program_length } = transfer.wanted;
                let words = [length, start, program_length].map(u16::to_le_bytes);
                let header = [&[kind][..], &padded(&name), words.as_flattened()].concat();
                let data = self.contents(state, transfer, start, length);
                Stop::Save(Saved {
                    name,
                    blocks: vec![block(HEADER_FLAG, &header), block(DATA_FLAG, &data)],
                })
            }
            Stage::Searching { first } => {
                Stop::BlockWanted(BlockWanted { name, first, header: true })
            }
            Stage::Reading(_) => {
                Stop::BlockWanted(BlockWanted { name, first: false, header: false })
            }
        }
        .into())
    }

    /// What memory has of the thing that the command names.
    fn contents(&self, state: &mut State, transfer: &Transfer, start: u16, length: u16) -> Vec<u8> {
        if let Some(array) = transfer.array {
            return state.variables.bytes_of(array).split_off(3);
        }
        self.lay_out(state);
        let start = if transfer.wanted.kind == PROGRAM { state.program.start } else { start };
        (0..length).map(|offset| state.ram[start.wrapping_add(offset)]).collect()
    }

    fn take_data(
        &mut self,
        state: &mut State,
        transfer: &Transfer,
        found: Header,
        block: &[u8],
    ) -> Performed {
        let (data, mut is_sound) = read_block(block, DATA_FLAG, found.length.into());
        let start = if transfer.wanted.start == 0 { found.start } else { transfer.wanted.start };
        if transfer.command == Keyword::Verify {
            is_sound &= data == self.contents(state, transfer, start, found.length);
        } else if found.kind == BYTES {
            self.load_bytes(state, start, data);
        }
        if !is_sound {
            return Err(Fault::TAPE_LOADING_ERROR.into());
        }
        match (transfer.command, transfer.array) {
            (Keyword::Load, Some(array)) => {
                let had =
                    if state.variables.exists(array) { state.variables.size_of(array) } else { 0 };
                state.variables.room.check((data.len() + 8).saturating_sub(had))?;
                state.variables.remove(array);
                let header = [
                    (transfer.wanted.start >> 8) as u8,
                    found.length as u8,
                    (found.length >> 8) as u8,
                ];
                state.variables.merge(&[&header, data].concat());
                state.code_is_stale = true;
            }
            (Keyword::Load | Keyword::Merge, None) if found.kind == PROGRAM => {
                let (lines, variables) = data.split_at(data.len().min(found.program_length.into()));
                let mut listing = Listing::from(Program::from_bytes(Dialect::Spectrum, lines));
                listing.variables = variables.to_vec();
                if transfer.command == Keyword::Load {
                    return self.load_program(state, &listing, found.start);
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
            display::announce(state, Event::Showing);
        }
        if end <= KSTATE.into() || start > self.stack_top && end <= 0x1_0000 {
            return state.ram.write(start, data);
        }
        self.lay_out(state);
        state.ram.write(start, data);
        self.read_back(state, true);
        // Bytes that were saved with the system variables go on from where they were saved.
        let place = Place { line: state.ram.word(PPC), statement: state.ram[SUBPPC] };
        if place != state.position.place {
            state.detour.get_or_insert(place.following());
        }
    }

    fn load_program(&mut self, state: &mut State, listing: &Listing, first_line: u16) -> Performed {
        self.replace_program(state, listing).or(Err(Fault::OUT_OF_MEMORY))?;
        if first_line < 0x4000 {
            Ok(Outcome::Jump(Place::line(first_line)))
        } else if state.position.place.is_direct() {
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
        let data_pointer = state.program.follow(&state.ram, state.data_pointer, &merged.program);
        self.replace_program(state, &merged).or(Err(Fault::OUT_OF_MEMORY))?;
        state.variables.merge(&new.variables);
        state.data_pointer = data_pointer;
        if !state.position.place.is_direct() {
            let (address, _) = state.program.find(state.position.place.line);
            state.position.address = address;
            state.position.next_line = ProgramArea::line_after(&state.ram, address);
        }
        Ok(())
    }
}

/// Prints a header's kind and name, and gives it back if it is the one wanted.
fn announce_header(
    state: &mut State,
    transfer: &Transfer,
    block: &[u8],
    any_name: bool,
) -> Result<Option<Header>, Fault> {
    let (bytes, true) = read_block(block, HEADER_FLAG, HEADER_BYTES) else { return Ok(None) };
    streams::select(state, streams::SCREEN)?;
    state.ram.set(SCR_CT, 3);
    let Some(kind) = KINDS.get(usize::from(bytes[0])) else { return Ok(None) };
    let name = &bytes[1..=NAME_BYTES];
    print_at_once(state, &[&[ENTER], *kind, name].concat())?;
    let is_named = any_name || transfer.name.is_empty() || padded(&transfer.name) == name;
    if bytes[0] != transfer.wanted.kind || !is_named {
        return Ok(None);
    }
    print_at_once(state, &[ENTER])?;
    let [length, start, program_length] =
        [11, 13, 15].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]));
    Ok(Some(Header { kind: bytes[0], length, start, program_length }))
}

/// Bytes may be fewer than were asked for; anything else that is verified must be the same length.
fn check_header(transfer: &Transfer, found: Header) -> Result<Header, Fault> {
    let wanted = transfer.wanted.length;
    let fits = match found.kind {
        _ if wanted == 0 => true,
        BYTES => found.length <= wanted,
        _ => transfer.command != Keyword::Verify || found.length == wanted,
    };
    if fits { Ok(found) } else { Err(Fault::TAPE_LOADING_ERROR) }
}
