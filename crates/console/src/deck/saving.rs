//! From the blocks that a machine saves to the bytes of a file.

use std::mem::discriminant;

use zxbasic_document::{Input, Target};
use zxbasic_interpreter::Saved;
use zxbasic_syntax::{Dialect, Listing, text};
use zxbasic_tape::{File, Format, Tape, zx81};

use super::Trouble;
use super::medium::{Form, Medium};

/// The bytes to write to `file`, in the place of `old`.
pub(super) fn encode(
    file: &str,
    saved: &Saved,
    dialect: Dialect,
    old: Option<&Input>,
) -> Result<Vec<u8>, Trouble> {
    if old.is_some_and(|old| !may_be_replaced(old)) {
        return Err(format!("{file}: the file that has this name is no tape or listing").into());
    }
    let (target, form) = (Target::named(file), Medium::of(dialect).form);
    if target.is_text() {
        let no_program = || format!("{file}: only a program can be saved as text");
        return Ok(text::write(&listing(saved, form).ok_or_else(no_program)?).into_bytes());
    }
    match form {
        Form::Image => Ok(saved.blocks.concat()),
        Form::Blocks => {
            let new = Tape::of_blocks(saved.blocks.clone());
            let tape = with_companions(&new, &old.and_then(Input::tape).unwrap_or_default());
            Ok(target.encode_tape(&tape)?)
        }
    }
}

fn listing(saved: &Saved, form: Form) -> Option<Listing> {
    match form {
        Form::Image => Some(zx81::read(saved.blocks.first()?).ok()?.listing()),
        Form::Blocks => Tape::of_blocks(saved.blocks.clone()).files().next()?.listing(),
    }
}

/// Programs often save their parts under one name, as in `SAVE "game": SAVE "game" CODE 65368,168`.
/// So the files of the same name and another kind stay, and the program comes first.
fn with_companions(new: &Tape, old: &Tape) -> Tape {
    let saved = new.files().find_map(|file| file.header());
    let is_companion = |file: &File| {
        file.header().zip(saved).is_some_and(|(header, saved)| {
            header.name() == saved.name()
                && discriminant(&header.contents) != discriminant(&saved.contents)
                && file.damage().is_none()
        })
    };
    let mut files: Vec<File> = old.files().filter(is_companion).chain(new.files()).collect();
    files.sort_by_key(|file| !file.header().is_some_and(|header| header.is_program()));
    Tape::of_blocks(files.iter().flat_map(File::blocks).map(|block| block.bytes().to_vec()))
}

/// Whether a file is a tape or a listing, going by what is in it.
fn may_be_replaced(old: &Input) -> bool {
    match Format::recognise(old.bytes()) {
        Some(format) => matches!(format, Format::Tap | Format::Tzx | Format::Zx81),
        None => {
            old.bytes().is_empty() || Dialect::ALL.iter().any(|&it| is_listing(old.bytes(), it))
        }
    }
}

/// Any text can be read as a listing with errors, so at least half of the lines must be sound.
fn is_listing(bytes: &[u8], dialect: Dialect) -> bool {
    text::read(bytes, dialect, None).is_ok_and(|source| {
        let lines = source.listing().program.lines();
        let sound = lines.iter().filter(|line| line.tree().errors.is_empty()).count();
        sound > 0 && sound * 2 >= lines.len()
    })
}
