//! Choosing one of a container's programs.

use zxbasic_tape::{Damage, File};

use crate::{Cause, Contents, Options, counted};

/// Why a container does not give a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NoProgram {
    /// It has programs, but not the one chosen.
    #[error("there is no program {choice:?} among its {}", counted(*count, "program"))]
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
    #[error("no BASIC program can be heard in its recorded sound")]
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
    /// It is a disk or an archive, with none.
    #[error("there is no BASIC program in it")]
    NotInDirectory {
        /// Whether it has files of other kinds.
        has_files: bool,
    },
}

impl NoProgram {
    /// Whether the container has [contents](crate::Input::contents) that are worth a look.
    pub fn has_files(&self) -> bool {
        match *self {
            Self::Empty => false,
            Self::Recorded { has_files } | Self::NotInDirectory { has_files } => has_files,
            _ => true,
        }
    }
}

pub(crate) fn is_program(file: &File) -> bool {
    file.header().is_some_and(|header| header.is_program())
}

/// Each program's index among the entries.
pub(crate) fn all(contents: &Contents) -> impl Iterator<Item = usize> {
    (0..contents.entries.len()).filter(|&index| contents.entries[index].program.is_some())
}

/// The index of the program that the options number or name, or else of the first for their machine.
pub(crate) fn pick(contents: &Contents, options: &Options) -> Result<usize, Cause> {
    let suits = |&index: &usize| {
        contents.entries[index]
            .dialect()
            .zip(options.machine)
            .is_none_or(|(own, asked)| own == asked.base())
    };
    let picked = match options.program.as_deref() {
        None => all(contents).find(suits).or_else(|| all(contents).next()),
        Some(choice) => numbered(contents, choice).or_else(|| named(contents, choice)),
    };
    picked.ok_or_else(|| why_none(contents, options.program.as_deref()).into())
}

fn numbered(contents: &Contents, choice: &str) -> Option<usize> {
    all(contents).nth(choice.parse::<usize>().ok()?.checked_sub(1)?)
}

fn named(contents: &Contents, choice: &str) -> Option<usize> {
    let mut named = contents.named(choice).into_iter().flatten();
    named.find(|&index| contents.entries[index].program.is_some())
}

fn why_none(contents: &Contents, choice: Option<&str>) -> NoProgram {
    let (count, has_files) = (all(contents).count(), !contents.entries.is_empty());
    match (choice, contents.damage.first()) {
        (Some(choice), _) if count > 0 => NoProgram::NotAmong { choice: choice.to_owned(), count },
        (_, Some(damage)) => NoProgram::Damaged(damage.clone()),
        _ if contents.recordings > 0 => NoProgram::Recorded { has_files },
        _ if contents.has_directory => NoProgram::NotInDirectory { has_files },
        _ if has_files => NoProgram::OtherFiles,
        _ => NoProgram::Empty,
    }
}
