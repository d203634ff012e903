//! From a file in one format to a file in another.

use std::collections::HashSet;

use zxbasic_syntax::Listing;
use zxbasic_tape::{Damage, Tape, Zx81File};

use crate::document::Origin;
use crate::target::{TapeWriter, Writer};
use crate::{Document, Error, Input, Loss, Options, Target, programs};

/// A file that has been read, so that what is wrong with it can be told before it is written.
#[derive(Debug)]
pub struct Conversion {
    target: Target,
    subject: Subject,
    damage: Vec<Damage>,
}

#[derive(Debug)]
enum Subject {
    /// Every block goes across as it is, whatever it holds.
    Tape {
        first: Option<Document>,
        tape: Box<Tape>,
    },
    Program {
        document: Document,
        auto_start: Option<u16>,
    },
}

impl Conversion {
    /// Reads `input` to be written as `target`, starting at `auto_start` if that is given. Text
    /// is read as the target's machine would read it, unless something names another.
    pub fn new(
        input: Input,
        options: &Options,
        target: Target,
        auto_start: Option<u16>,
    ) -> Result<Self, Error> {
        let writer = target.writer()?;
        if let (Writer::Tape(writer), None, None) = (writer, auto_start, &options.program)
            && let Some(tape) = input.tape()
            && (writer.holds_everything()
                || is_for_zx81(&tape) == matches!(writer, TapeWriter::P81))
        {
            let in_zx81_files = tape.zx81_files().iter().filter_map(Zx81File::damage);
            let damage: Vec<_> = in_zx81_files.chain(tape.damage()).collect();
            // The rest of a cassette is worth having, whatever has become of its first program.
            let is_recording = input.is_recording();
            let first = match Document::salvage(input, options) {
                Ok(document) if is_recording => Some(document),
                Ok(document) => document.require_sound().map(|()| Some(document))?,
                Err(error) if tape.blocks().is_empty() || !(damage.is_empty() || is_recording) => {
                    return Err(error);
                }
                Err(_no_program) => None,
            };
            let subject = Subject::Tape { first, tape: tape.into() };
            return Ok(Self { target, subject, damage });
        }
        let mut options = options.clone();
        options.base = target.dialect();
        let mut document = Document::open(input, &options)?;
        let damage = document.other_damage();
        if options.program.is_some() {
            drop_other_programs(&mut document);
        }
        Ok(Self { target, subject: Subject::Program { document, auto_start }, damage })
    }

    /// Makes a listing's program start at the line with this label. Returns whether it has one.
    pub fn start_at_label(&mut self, label: &str) -> bool {
        let Subject::Program { document, auto_start } = &mut self.subject else { return false };
        let line = document.source().and_then(|source| source.line_labelled(label));
        *auto_start = line.or(*auto_start);
        line.is_some()
    }

    /// Whether a whole tape is copied block by block, and not one program written anew.
    pub fn is_copy(&self) -> bool {
        matches!(self.subject, Subject::Tape { .. })
    }

    /// The program. Of a tape that is copied, the first, if it has any.
    pub fn document(&self) -> Option<&Document> {
        match &self.subject {
            Subject::Tape { first, .. } => first.as_ref(),
            Subject::Program { document, .. } => Some(document),
        }
    }

    /// What is wrong with the input's other files.
    pub fn damage(&self) -> &[Damage] {
        &self.damage
    }

    /// What the input has that the target will not.
    pub fn losses(&self) -> Vec<Loss> {
        match &self.subject {
            Subject::Tape { tape, .. } => self.target.losses(tape),
            Subject::Program { document, .. } => {
                let mut losses = self.target.losses_of(document);
                losses.extend(self.loses_notes().then_some(Loss::Layout));
                losses
            }
        }
    }

    /// Whether a listing has labels or comments that are not in the listing that is made from it.
    fn loses_notes(&self) -> bool {
        let source = self.document().and_then(Document::source).filter(|_| self.target.is_text());
        let Some(source) = source else { return false };
        let Ok(written) = self.write(|_| true) else { return false };
        let written = String::from_utf8_lossy(&written);
        let kept: HashSet<_> = written.lines().map(str::trim).collect();
        let is_lost = |row: &str| row.starts_with('#') && !kept.contains(row);
        !source.label_uses().is_empty() || source.as_str().lines().map(str::trim).any(is_lost)
    }

    /// The target's bytes. `fits` says whether a machine has room for a program that was text.
    pub fn write(&self, fits: impl FnOnce(&Listing) -> bool) -> Result<Vec<u8>, Error> {
        let (document, auto_start) = match &self.subject {
            Subject::Tape { tape, .. } => return self.target.encode_tape(tape),
            Subject::Program { document, auto_start } => (document, *auto_start),
        };
        let auto_start = auto_start.or(document.listing.auto_start);
        self.target.encode(document, &Listing { auto_start, ..document.listing.clone() }, fits)
    }
}

fn is_for_zx81(tape: &Tape) -> bool {
    tape.blocks().is_empty() && !tape.zx81_files().is_empty()
}

/// Cuts a tape down to the chosen program and the code and data that follow it.
fn drop_other_programs(document: &mut Document) {
    if let Origin::Zx81(image, Some((tape, index))) = &mut document.origin {
        (*tape, *index) = (Tape::of_zx81(tape.zx81_files()[*index].name(), image).into(), 0);
    }
    let Origin::Tape { tape, index } = &mut document.origin else { return };
    let mut files = tape.files().skip(*index);
    let Some(start) = files.next().map(|file| file.span().start) else { return };
    let count = tape.blocks().len();
    let end = files.find(programs::is_program).map_or(count, |next| next.span().start);
    drop(files);
    (*tape, *index) = (tape.spliced(end..count, []).spliced(0..start, []).into(), 0);
}
