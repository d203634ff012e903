//! From a file of any kind to its blocks on a tape.

use std::ops::Range;

use zxbasic_syntax::tree::{Statement, StatementKind, TapeContent};
use zxbasic_syntax::{Dialect, Keyword, Line, Listing, text};
use zxbasic_tape::framing::{DATA_FLAG, HEADER_FLAG, framed};
use zxbasic_tape::{Contents as Kind, Format, Header, Tape};

use super::{Added, Label, Unfit, array};
use crate::screen::SCREEN;
use crate::{Cause, Contents, Document, Entry, Error, Input, Options, name, programs};

/// Where the name and the last two words are in a header's block, and its parity byte.
const NAME: usize = 2;
const WORDS: usize = 14;
const PARITY: usize = 18;
const MEMORY: usize = 0x1_0000;

type Fits<'a> = &'a dyn Fn(&Listing) -> bool;

/// A header and its data, or a block that stands alone.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    /// The file that it came from.
    pub(super) file: String,
    pub(super) blocks: Vec<Vec<u8>>,
    /// Whether it came in a container with a program, which will load it.
    pub(super) has_owner: bool,
    /// Whether the user has just chosen its address.
    pub(super) was_placed: bool,
    pub(super) is_named_after_file: bool,
}

impl Part {
    fn new(file: &str, blocks: Vec<Vec<u8>>) -> Self {
        Self { file: file.to_owned(), blocks, ..Self::default() }
    }

    fn of_data(file: &str, kind: Kind, data: &[u8]) -> Result<Self, Cause> {
        let length = data.len();
        let length = length.try_into().or(Err(Unfit::PastMemory { address: 0, length }))?;
        let header = Header::new(&name::on_tape(file), length, kind).to_block();
        let part = Self::new(file, vec![header, framed(DATA_FLAG, data)]);
        Ok(Self { is_named_after_file: true, ..part })
    }

    pub(super) fn of_program(file: &str, name: &[u8], listing: &Listing) -> Result<Self, Error> {
        let tape = Tape::of_program(name, listing).map_err(|error| Error::new(file, error))?;
        Ok(Self::new(file, tape.blocks().iter().map(|block| block.bytes().to_vec()).collect()))
    }

    fn of_document(document: &Document, fits: Fits) -> Result<Self, Error> {
        let (file, listing) = (document.name(), document.listing());
        if !crate::Target::named("a.tap").suits(document.dialect()) {
            return Err(Error::new(file, Cause::NotForTape(document.dialect())));
        }
        if document.is_text() && !fits(listing) {
            return Err(Error::new(file, Cause::no_room(listing)));
        }
        let part = Self::of_program(file, &document.name_on_tape(), listing)?;
        Ok(Self { is_named_after_file: document.given_name().is_none(), ..part })
    }

    pub(super) fn header(&self) -> Option<Header> {
        Header::parse(self.blocks.first()?)
    }

    /// The memory that it loads into, if it is code or a screen.
    pub(super) fn memory(&self) -> Option<Range<usize>> {
        let header = self.header()?;
        let Kind::Bytes { address } = header.contents else { return None };
        Some(address.into()..usize::from(address) + usize::from(header.length))
    }

    pub(super) fn is_screen(&self) -> bool {
        self.header().is_some_and(|header| header.is_screen())
    }

    /// The first line with `LOAD ... CODE` or `LOAD ... SCREEN$`, if it is a program.
    pub(super) fn line_that_loads_code(&self) -> Option<u16> {
        let listing = Tape::of_blocks(self.blocks.clone()).files().next()?.listing()?;
        let loads_code = |statement: &Statement| {
            matches!(
                statement.kind,
                StatementKind::Tape {
                    keyword: Keyword::Load,
                    content: TapeContent::Code { .. } | TapeContent::Screen,
                    ..
                }
            )
        };
        let mut lines = listing.program.lines().iter();
        lines.find(|line| line.tree().statements.iter().any(loads_code)).map(Line::number)
    }

    pub(super) fn rename(&mut self, name: &[u8]) {
        let padded = name.iter().copied().chain(std::iter::repeat(b' '));
        self.change_header(NAME, &padded.take(Header::NAME_LENGTH).collect::<Vec<_>>());
        self.is_named_after_file = false;
    }

    /// One of the two words that end its header.
    pub(super) fn word(&self, index: usize) -> Option<u16> {
        let bytes = self.blocks.first()?.get(WORDS + 2 * index..)?.first_chunk()?;
        Some(u16::from_le_bytes(*bytes))
    }

    pub(super) fn set_word(&mut self, index: usize, word: u16) {
        self.change_header(WORDS + 2 * index, &word.to_le_bytes());
    }

    fn change_header(&mut self, offset: usize, bytes: &[u8]) {
        if self.header().is_some() {
            let block = &mut self.blocks[0];
            block[offset..][..bytes.len()].copy_from_slice(bytes);
            block[PARITY] = framed(HEADER_FLAG, &block[1..PARITY])[PARITY];
        }
    }

    fn obey(&mut self, label: &Label) {
        label.name.iter().for_each(|name| self.rename(name));
        // A start or an address that is given wins over the odd word that stood in its place.
        let has_own_word = matches!(
            self.header().map(|header| header.contents),
            Some(Kind::Program { auto_start: Some(_), .. } | Kind::Bytes { .. })
        );
        for (index, word) in label.words.into_iter().enumerate().skip(has_own_word.into()) {
            word.into_iter().for_each(|word| self.set_word(index, word));
        }
        self.blocks.iter_mut().zip(&label.extras).for_each(|(block, extra)| block.extend(extra));
    }
}

/// The parts in a file.
pub(super) fn read(
    input: Input,
    label: &Label,
    options: &Options,
    fits: Fits,
) -> Result<(Vec<Part>, Added), Error> {
    let raw = of_raw(&input, label).map_err(|cause| Error::new(&input.name, cause))?;
    let (mut parts, added) = match raw {
        Some(part) => (vec![part], Added::default()),
        None if input.format().is_some() => {
            let contents = input.contents()?;
            let parts = of_container(&input, &contents, options, fits)?;
            (parts, Added { listing: None, losses: contents.losses(), damage: contents.damage })
        }
        None => {
            let mut options = options.clone();
            options.base = Some(Dialect::Spectrum);
            options.program = None;
            let document = Document::open(input, &options)?;
            let fits = |listing: &Listing| label.is_indexed || fits(listing);
            let part = Part::of_document(&document, &fits)?;
            (vec![part], Added { listing: Some(document), ..Added::default() })
        }
    };
    parts.iter_mut().take(1).for_each(|part| part.obey(label));
    Ok((parts, added))
}

/// The part that a file is, unless it is a listing or a container.
fn of_raw(input: &Input, label: &Label) -> Result<Option<Part>, Cause> {
    let (file, bytes) = (input.name(), input.bytes());
    let has_own_header = || input.format() == Some(Format::Plus3Dos);
    let part = match (label.flag, label.address, name::extension(file).as_str()) {
        _ if bytes.is_empty() && !label.is_indexed => return Err(Unfit::Empty.into()),
        _ if label.is_block => Part::new(file, vec![bytes.to_vec()]),
        (Some(flag), ..) => Part::new(file, vec![framed(flag, bytes)]),
        (_, Some(address), _) => {
            if !label.is_indexed && usize::from(address) + bytes.len() > MEMORY {
                return Err(Unfit::PastMemory { address, length: bytes.len() }.into());
            }
            let part = Part::of_data(file, Kind::Bytes { address }, bytes)?;
            Part { was_placed: !label.is_indexed, ..part }
        }
        (.., "scr") if bytes.len() == SCREEN.1 => {
            Part::of_data(file, Kind::Bytes { address: SCREEN.0 }, bytes)?
        }
        (.., "scr") if !has_own_header() => return Err(Unfit::NoScreen(bytes.len()).into()),
        (.., "bin") if !has_own_header() => return Err(Unfit::NoAddress.into()),
        (.., "array") => {
            let (kind, data) = array::read(bytes).ok_or(Unfit::NoArray)?;
            Part::of_data(file, kind, &data)?
        }
        _ if input.format().is_some() || text::is_text(bytes) => return Ok(None),
        _ => return Err(input.foreign().map_or(Unfit::NoAddress.into(), Cause::from)),
    };
    Ok(Some(part))
}

/// With a program chosen, that and the files up to the next program.
fn of_container(
    input: &Input,
    contents: &Contents,
    options: &Options,
    fits: Fits,
) -> Result<Vec<Part>, Error> {
    let mut entries = &contents.entries[..];
    let has_owner = entries.iter().any(|entry| entry.program.is_some());
    if entries.is_empty() || has_owner && options.program.is_some() {
        let picked = programs::pick(contents, options);
        entries = &entries[picked.map_err(|cause| Error::new(&input.name, cause))?..];
        let own = entries[1..].iter().take_while(|entry| entry.program.is_none()).count();
        entries = &entries[..=own];
    }
    let part = |entry: &Entry| match entry.blocks() {
        blocks if !blocks.is_empty() => Ok(Part::new(&entry.input.name, blocks)),
        _ if entry.program.is_some() => Part::of_document(&entry.open(options)?, fits),
        _ => Ok(Part::new(&entry.input.name, vec![framed(DATA_FLAG, entry.bytes())])),
    };
    entries.iter().map(|entry| Ok(Part { has_owner, ..part(entry)? })).collect()
}
