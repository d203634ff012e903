//! Reading a text as a listing, for the machine that it is written for.

use zxbasic_syntax::text::{self, Source};
use zxbasic_syntax::{Dialect, Listing};

use crate::{Cause, Input, Options, Target, name};

/// The text as a program, and whether only its being sound there chose the machine.
///
/// Nothing but the first reading is done for a listing that is sound on the usual machine.
pub(crate) fn read(input: &Input, options: &Options) -> Result<(Source, bool), Cause> {
    let convention = options.convention.or(input.convention());
    let read = |dialect| text::read(&input.bytes, dialect, convention);
    let asked_for = options.machine.or(input.dialect());
    let first = asked_for.or(options.base).unwrap_or_default();
    let source = match read(first) {
        Ok(source) if source.is_sound() => return Ok((source, false)),
        _ if let Some(foreign) = input.foreign() => return Err(foreign.into()),
        unsound => unsound?,
    };
    let may_be = |dialect: Dialect| options.base.is_none_or(|base| dialect.base() == base);
    let others =
        Dialect::ALL.iter().filter(|&&it| asked_for.is_none() && it != first && may_be(it));
    let sound = others.filter_map(|&dialect| read(dialect).ok()).find(Source::is_sound);
    Ok(sound.map_or((source, false), |sound| (sound, true)))
}

/// The program in a text, unless that is a readme or the like. Any text can be read as a listing
/// with errors, so it must be named as a listing or be mostly sound. Reading it takes from `room`.
pub(crate) fn find(input: &Input, room: &mut usize) -> Result<Listing, Cause> {
    /// Text is far slower to read than to unpack.
    const WEIGHT_OF_TEXT: usize = 3;
    let is_named_so = match name::extension(&input.name).as_str() {
        "txt" => false,
        extension => extension == "b82" || Target::named(&input.name).is_text(),
    };
    if !is_named_so && !is_worth_reading(input) {
        return Err(input.foreign().map_or(Cause::NotAListing, Cause::from));
    }
    *room = room.checked_sub(WEIGHT_OF_TEXT * input.bytes.len()).ok_or(Cause::UnpacksTooBig)?;
    let source = match read(input, &Options::default()) {
        Ok((source, _)) => source,
        Err(Cause::NoListing(_)) if !is_named_so => return Err(Cause::NotAListing),
        Err(cause) => return Err(cause),
    };
    (is_named_so || source.is_mostly_sound())
        .then(|| source.listing().clone())
        .ok_or(Cause::NotAListing)
}

/// Reading is slow where every line has errors, and an archive may have megabytes of manuals and
/// source code. So a text must have lines with numbers, though most may be wrapped, or else be
/// short and plain enough for a listing with labels.
fn is_worth_reading(input: &Input) -> bool {
    const SHORT: usize = 16 << 10;
    let text = text::decode(&input.bytes);
    let lines = || text.split(['\n', '\r']).map(str::trim_start).filter(|line| !line.is_empty());
    let numbered = lines().filter(|line| line.starts_with(|first: char| first.is_ascii_digit()));
    numbered.count() * 4 >= lines().count()
        || text.len() <= SHORT && matches!(name::extension(&input.name).as_str(), "" | "txt")
}
