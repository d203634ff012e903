//! From a file of any format to the blocks that a machine loads.

use std::collections::VecDeque;
use std::mem::discriminant;

use zxbasic_document::{Diagnostic, Document, Error, Input, Options, Severity};
use zxbasic_syntax::Dialect;
use zxbasic_tape::{Header, Tape, zx81};

use super::Trouble;
use super::medium::{Form, Medium};
use crate::Block;

/// The blocks of a file that was chosen by `name`. What the user should know goes in `messages`.
pub(super) fn blocks(
    input: Input,
    dialect: Dialect,
    name: &[u8],
    messages: &mut Vec<String>,
) -> Result<VecDeque<Block>, Trouble> {
    let form = Medium::of(dialect).form;
    if let Some(tape) = input.tape().filter(|_| form == Form::Blocks) {
        messages.extend(tape.damage().first().map(|damage| format!("{}: {damage}", input.name())));
        return Ok(of_tape(&tape, name));
    }
    let mut options = Options::default();
    options.machine = Some(dialect);
    let document = Document::open(input, &options)?;
    if document.source().is_some() {
        messages.extend(first_syntax_error(&document)?);
    }
    let too_long = |error| Error::new(document.name(), error);
    let image = match (form, document.memory()) {
        (Form::Image, Some(image)) => image.to_vec(),
        (Form::Image, None) => zx81::write(document.listing()).map_err(too_long)?,
        (Form::Blocks, _) => {
            let tape = Tape::of_program(&document.name_on_tape(), document.listing());
            return Ok(of_tape(&tape.map_err(too_long)?, name));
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
fn first_syntax_error(document: &Document) -> Result<Option<String>, Trouble> {
    let describe = |found: &Diagnostic| {
        format!("{}:{}: {}", document.name(), found.excerpt.line, found.message)
    };
    let found = document.syntax_errors(Severity::Warning);
    match found.iter().find(|found| found.is_error()) {
        Some(fatal) => Err(describe(fatal).into()),
        None => Ok(found.first().map(describe)),
    }
}
