//! Writing a program in the format that a file's name asks for.

use std::path::Path;

use zxbasic_syntax::{Dialect, Listing, characters, text};
use zxbasic_tape::{Format, Tape, TooLong, tap, tzx, zx81};

use crate::failure::Failure;
use crate::input::extension_of;
use crate::open::{Opened, Origin};
use crate::{atomic, launch, output};

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    /// A listing for either machine.
    Text,
    Zx81Text,
    Tap,
    Tzx,
    Zx81Image,
}

impl Target {
    /// The format that a path's extension stands for. `-` is text on standard output.
    pub(crate) fn of(path: &Path) -> Result<Self, Failure> {
        let extension = extension_of(path);
        match (Format::from_extension(&extension), extension.as_str()) {
            (Some(Format::Tap), _) => Ok(Self::Tap),
            (Some(Format::Tzx), _) => Ok(Self::Tzx),
            (Some(Format::Zx81), _) => Ok(Self::Zx81Image),
            (_, "b81") => Ok(Self::Zx81Text),
            (_, "bas" | "basic" | "txt" | "zxb") => Ok(Self::Text),
            _ if path == Path::new("-") => Ok(Self::Text),
            (format, _) => {
                let cause = match format {
                    Some(_) => "snapshots can be read but not written",
                    None => "the extension names no format",
                };
                let help =
                    "end the name with .bas, .txt, .tap or .tzx; for a ZX81, .b81, .p or .81";
                Err(Failure::about(path.display(), cause).with_help(help))
            }
        }
    }

    /// The one machine whose programs it can hold.
    pub(crate) fn dialect(self) -> Option<Dialect> {
        match self {
            Self::Text => None,
            Self::Tap | Self::Tzx => Some(Dialect::Spectrum),
            Self::Zx81Text | Self::Zx81Image => Some(Dialect::Zx81),
        }
    }

    pub(crate) fn is_tape(self) -> bool {
        matches!(self, Self::Tap | Self::Tzx)
    }

    /// The bytes of a tape in this format, which [is one for tapes](Self::is_tape).
    pub(crate) fn encode_tape(self, tape: &Tape) -> Result<Vec<u8>, TooLong> {
        if self == Self::Tzx { tzx::write(tape) } else { tap::write(tape) }
    }
}

/// Writes `listing`, which is `opened`'s program or a new version of it, to `out`. From one tape
/// to another, the other files are kept.
pub(crate) fn program(opened: &Opened, listing: &Listing, out: &Path) -> Result<(), Failure> {
    let target = Target::of(out)?;
    if target.dialect().is_some_and(|dialect| dialect != opened.dialect()) {
        let machine = opened.dialect().name();
        let cause = format_args!("this format cannot hold a {machine} program");
        return Err(Failure::about(out.display(), cause).with_help("write it as .bas"));
    }
    if matches!(opened.origin, Origin::Text { .. }) && target.dialect().is_some() {
        launch::require_room(&opened.name, listing)?;
    }
    let bytes = match target {
        Target::Text | Target::Zx81Text => Ok(text::write(listing).into_bytes()),
        Target::Zx81Image => zx81::write(listing),
        Target::Tap | Target::Tzx => match opened.on_tape() {
            Some((tape, file)) => tape.replacing(&file, listing),
            None => Tape::of_program(&name_on_tape(out), listing),
        }
        .and_then(|tape| target.encode_tape(&tape)),
    };
    file(out, &bytes.map_err(|error| Failure::about(out.display(), error))?)
}

/// Writes a whole file, or standard output for `-`.
pub(crate) fn file(out: &Path, bytes: &[u8]) -> Result<(), Failure> {
    if out == Path::new("-") { output::print_file(bytes) } else { atomic::write(out, bytes) }
}

/// The name that a program gets on a tape: the file's, in the Spectrum's characters.
pub(crate) fn name_on_tape(path: &Path) -> Vec<u8> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let code = |character| characters::from_char(Dialect::Spectrum, character).unwrap_or(b'?');
    stem.chars().map(code).collect()
}
