//! From a file of any format to the blocks that a machine loads.

use std::collections::VecDeque;
use std::mem::discriminant;
use std::path::Path;

use zxbasic_screen::Block;
use zxbasic_syntax::Dialect;
use zxbasic_tape::{Header, Tape, zx81};

use crate::diagnostics::{self, Severity};
use crate::failure::Failure;
use crate::input::Input;
use crate::open::{OpenOptions, Opened, Origin};
use crate::write;

/// The blocks of a file that was chosen by `name`. What the user should know goes in `messages`.
pub(super) fn blocks(
    input: Input,
    dialect: Dialect,
    name: &[u8],
    messages: &mut Vec<String>,
) -> Result<VecDeque<Block>, Failure> {
    if let Some(tape) = input.tape().filter(|_| dialect == Dialect::Spectrum) {
        messages.extend(tape.damage().first().map(|damage| format!("{}: {damage}", input.name)));
        return Ok(of_tape(&tape, name));
    }
    let opened =
        Opened::salvage(input, &OpenOptions { machine: Some(dialect), ..Default::default() })?;
    opened.require_sound()?;
    if matches!(opened.origin, Origin::Text { .. }) {
        messages.extend(first_syntax_error(&opened)?);
    }
    let too_long = |error| Failure::about(&opened.name, error);
    let image = match &opened.origin {
        Origin::Zx81(image) => image.bytes().to_vec(),
        _ if dialect == Dialect::Zx81 => zx81::write(&opened.listing).map_err(too_long)?,
        _ => {
            let title = write::name_on_tape(Path::new(&opened.name));
            let tape = Tape::of_program(&title, &opened.listing).map_err(too_long)?;
            return Ok(of_tape(&tape, name));
        }
    };
    Ok([Block { bytes: image, any_name: true }].into())
}

/// The file's own name was the one asked for, so the names inside it need not be, unless that
/// name picks out one among several of a kind.
fn of_tape(tape: &Tape, name: &[u8]) -> VecDeque<Block> {
    let headers = tape.files().filter_map(|file| file.header());
    let mut kinds_named = Vec::new();
    for header in headers.filter(|header| header.is_named(name)) {
        if !kinds_named.contains(&discriminant(&header.contents)) {
            kinds_named.push(discriminant(&header.contents));
        }
    }
    let blocks = tape.blocks().iter().map(|block| Block {
        bytes: block.bytes().to_vec(),
        any_name: Header::parse(block.bytes())
            .is_some_and(|header| !kinds_named.contains(&discriminant(&header.contents))),
    });
    blocks.collect()
}

/// A listing with a faulty line loads, as a tape with one does, so that it can be mended.
fn first_syntax_error(opened: &Opened) -> Result<Option<String>, Failure> {
    let describe = |found: &diagnostics::Diagnostic| {
        format!("{}:{}: {}", opened.name, found.excerpt.line, found.title)
    };
    let found = diagnostics::syntax_errors(opened, Severity::Warning);
    match found.iter().find(|found| found.severity == Severity::Error) {
        Some(fatal) => Err(Failure::new(describe(fatal))),
        None => Ok(found.first().map(describe)),
    }
}
