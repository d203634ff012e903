//! Choosing one of a tape's programs.

use zxbasic_syntax::{Dialect, Listing, characters};
use zxbasic_tape::{Damage, File, Header, Tape};

use crate::Cause;

/// Why a container does not give a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoProgram {
    /// It has programs, but not the one chosen.
    #[error("there is no program {choice:?} among its {count} program{}", if *count == 1 { "" } else { "s" })]
    NotAmong {
        /// The number or name that was asked for.
        choice: String,
        /// How many it has.
        count: usize,
    },
    /// It is damaged, and what can be read of it has none.
    #[error("{0}")]
    Damaged(Damage),
    /// It has sound, which may be a program.
    #[error("no BASIC program: the tape holds recorded sound, which is not decoded")]
    Recorded {
        /// Whether it has blocks of data too.
        has_files: bool,
    },
    /// It holds nothing.
    #[error("the tape is empty")]
    Empty,
    /// Its files are all of other kinds.
    #[error("there is no BASIC program on the tape")]
    OtherFiles,
}

impl NoProgram {
    /// Whether the container has [contents](crate::Input::contents) that are worth a look.
    pub fn has_files(&self) -> bool {
        !matches!(self, Self::Empty | Self::Recorded { has_files: false })
    }
}

/// The tape's programs, each with its index among the tape's files.
pub(crate) fn all(tape: &Tape) -> impl Iterator<Item = (usize, File<'_>)> {
    tape.files().enumerate().filter(|(_, file)| is_program(file))
}

pub(crate) fn is_program(file: &File) -> bool {
    file.header().is_some_and(|header| header.is_program())
}

/// A file's name as text with no control codes.
pub(crate) fn name_of(header: &Header) -> String {
    characters::to_text(Dialect::Spectrum, header.name())
}

/// The program that `choice` numbers or names, or else the first, and its index among the files.
pub(crate) fn pick(tape: &Tape, choice: Option<&str>) -> Result<(usize, Listing), Cause> {
    let picked = match choice {
        None => all(tape).next(),
        Some(choice) => numbered(tape, choice).or_else(|| named(tape, choice)),
    };
    let picked = picked.and_then(|(index, file)| Some((index, file.listing()?)));
    picked.ok_or_else(|| why_none(tape, choice))
}

fn numbered<'t>(tape: &'t Tape, choice: &str) -> Option<(usize, File<'t>)> {
    all(tape).nth(choice.parse::<usize>().ok()?.checked_sub(1)?)
}

fn named<'t>(tape: &'t Tape, choice: &str) -> Option<(usize, File<'t>)> {
    let name = |file: &File| file.header().as_ref().map(name_of).unwrap_or_default();
    let exactly = all(tape).find(|(_, file)| name(file) == choice);
    exactly.or_else(|| {
        all(tape).find(|(_, file)| name(file).trim().eq_ignore_ascii_case(choice.trim()))
    })
}

fn why_none(tape: &Tape, choice: Option<&str>) -> Cause {
    let (count, has_files) = (all(tape).count(), !tape.blocks().is_empty());
    match (choice, tape.damage().into_iter().next()) {
        (Some(choice), _) if count > 0 => NoProgram::NotAmong { choice: choice.to_owned(), count },
        (_, Some(damage)) if has_files => NoProgram::Damaged(damage),
        (_, Some(damage)) => return damage.into(),
        _ if tape.recordings() > 0 => NoProgram::Recorded { has_files },
        _ if has_files => NoProgram::OtherFiles,
        _ => NoProgram::Empty,
    }
    .into()
}
