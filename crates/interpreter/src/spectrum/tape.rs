//! `SAVE`, `LOAD`, `VERIFY` and `MERGE`, in terms of blocks that the host supplies and takes.

use std::mem::discriminant;

use zxbasic_syntax::Keyword;
use zxbasic_syntax::characters::ENTER;
use zxbasic_tape::framing::{DATA_FLAG, framed, unframed};
use zxbasic_tape::{Contents, Header};

use super::files::{Subject, check_header};
use super::output::Output;
use super::sysvars::SCR_CT;
use super::{Spectrum, Task, keyboard, streams};
use crate::model::TapeAnswer;
use crate::report::Fault;
use crate::request::{Content, Interruption, Outcome, Performed, Request};
use crate::state::State;
use crate::{BlockWanted, Saved, Stop};

/// A tape command that is under way.
#[derive(Clone)]
pub(super) struct Transfer {
    subject: Subject,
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
        let subject = Subject::of(state, command, content, request)?;
        let stage = if command == Keyword::Save {
            keyboard::prompt(state, &self.ula, b"Start tape, then press any key.")?;
            Stage::AskingToSave
        } else {
            Stage::Searching { first: true }
        };
        self.tape_answer = None;
        Ok(Transfer { subject, stage })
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
                state.clock.pass(50 * state.clock.rate.frame);
            }
            (Stage::Saving, Some(TapeAnswer::Written)) => return Ok(Outcome::Done),
            (Stage::Saving, Some(_)) => return Err(Fault::INVALID_FILE_NAME.into()),
            (_, None) => {}
            (Stage::Searching { .. }, Some(TapeAnswer::Block { bytes, any_name })) => {
                let found =
                    announce_header(state, &mut self.output, &transfer.subject, &bytes, any_name)?;
                transfer.stage = Stage::Announcing(found);
            }
            (&Stage::Reading(found), Some(TapeAnswer::Block { bytes, .. })) => {
                self.ula.restore_border(&state.ram);
                return self.take_data(state, &transfer.subject, found, &bytes);
            }
            (_, Some(_)) => return Err(Fault::TAPE_LOADING_ERROR.into()),
        }
        if let Stage::Announcing(found) = transfer.stage {
            self.print(state, &[], deadline)?;
            transfer.stage = match found {
                Some(found) => Stage::Reading(check_header(&transfer.subject, found)?),
                None => Stage::Searching { first: false },
            };
        }
        let name = transfer.subject.name.clone();
        let (described, is_verify) =
            (Some(transfer.subject.wanted), transfer.subject.command == Keyword::Verify);
        Err(match transfer.stage {
            Stage::AskingToSave | Stage::Saving => {
                let data = framed(
                    DATA_FLAG,
                    &self.contents(state, &transfer.subject, transfer.subject.wanted),
                );
                let blocks = vec![transfer.subject.wanted.to_block(), data];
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

    fn take_data(
        &mut self,
        state: &mut State,
        subject: &Subject,
        found: Header,
        block: &[u8],
    ) -> Performed {
        let (data, mut is_sound) = unframed(block, DATA_FLAG, found.length);
        if subject.command == Keyword::Verify {
            is_sound &= data == self.contents(state, subject, found);
        }
        // Code goes into memory as it comes, before its parity is known.
        if is_sound || matches!(found.contents, Contents::Bytes { .. }) {
            let outcome = self.take_in_file(state, subject, found, data)?;
            if is_sound {
                return Ok(outcome);
            }
        }
        Err(Fault::TAPE_LOADING_ERROR.into())
    }
}

/// Queues a header's kind and name, and gives it back if it is the one wanted.
fn announce_header(
    state: &mut State,
    output: &mut Output,
    subject: &Subject,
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
    let is_named = any_name || subject.name.is_empty() || found.is_named(&subject.name);
    if discriminant(&found.contents) != discriminant(&subject.wanted.contents) || !is_named {
        return Ok(None);
    }
    output.queue(&[ENTER]);
    Ok(Some(found))
}
