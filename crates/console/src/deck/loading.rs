//! From a file of any format to the blocks that a machine loads.

use std::collections::VecDeque;
use std::mem::discriminant;

use zxbasic_document::{Contents, Diagnostic, Document, Entry, Error, Input, Options, Severity};
use zxbasic_syntax::Dialect;
use zxbasic_tape::{Format, Header, Tape, zx81};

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
    let document = Document::open(input, &options_for(dialect))?;
    let blocks = of_program(&document, messages)?.into_iter();
    Ok(blocks.map(|bytes| Block { bytes, any_name: true }).collect())
}

/// The files of a disk or an archive, or of a ZX81's tape, whose names it cannot show.
pub(super) fn directory(input: &Input, dialect: Dialect) -> Result<Option<Contents>, Trouble> {
    let may_have_one =
        |format: Format| format.has_directory() || Medium::of(dialect).form == Form::Image;
    let contents =
        input.format().is_some_and(may_have_one).then(|| input.contents()).transpose()?;
    Ok(contents.filter(|contents| is_shelf(contents, dialect)))
}

/// Whether the deck finds these files by name. A ZX81's tape has no headers for the machine to read.
pub(super) fn is_shelf(contents: &Contents, dialect: Dialect) -> bool {
    contents.has_directory || Medium::of(dialect).form == Form::Image && contents.entries.len() > 1
}

/// The blocks of one file in a container. It has none for a machine that it is not for.
pub(super) fn of_entry(
    entry: &Entry,
    dialect: Dialect,
    messages: &mut Vec<String>,
) -> Result<Vec<Vec<u8>>, Trouble> {
    let form = Medium::of(dialect).form;
    if entry.dialect().is_some_and(|own| Medium::of(own).form != form) {
        return Ok(Vec::new());
    }
    if entry.program.is_some() && entry.header().is_none() {
        return of_program(&entry.open(&options_for(dialect))?, messages);
    }
    messages.extend(entry.damage.as_ref().map(ToString::to_string));
    Ok(entry.blocks())
}

fn options_for(dialect: Dialect) -> Options {
    let mut options = Options::default();
    options.machine = Some(dialect);
    options
}

fn of_program(document: &Document, messages: &mut Vec<String>) -> Result<Vec<Vec<u8>>, Trouble> {
    if document.source().is_some() {
        messages.extend(first_syntax_error(document)?);
    }
    let too_long = |error| Error::new(document.name(), error);
    Ok(match (Medium::of(document.dialect()).form, document.memory()) {
        (Form::Image, Some(image)) => vec![image.to_vec()],
        (Form::Image, None) => vec![zx81::write(document.listing()).map_err(too_long)?],
        (Form::Blocks, _) => {
            let tape = Tape::of_program(&document.name_on_tape(), document.listing());
            tape.map_err(too_long)?.blocks().iter().map(|block| block.bytes().to_vec()).collect()
        }
    })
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
        let help = found.help.as_ref().map_or(String::new(), |help| format!("; {help}"));
        format!("{}:{}: {}{help}", document.name(), found.excerpt.line, found.message)
    };
    let found = document.syntax_errors_without_typos(Severity::Warning);
    match found.iter().find(|found| found.is_error()) {
        Some(fatal) => Err(describe(fatal).into()),
        None => Ok(found.first().map(describe)),
    }
}
