//! From a file in one format to a file in another.

use zxbasic_syntax::Listing;
use zxbasic_tape::{Damage, Tape};

use crate::document::Origin;
use crate::target::Writer;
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
        left_out: usize,
        bytes: Result<Vec<u8>, Error>,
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
        if let (Writer::Tape(write), None, None) = (writer, auto_start, &options.program)
            && let Some(tape) = input.tape()
        {
            let bytes = write(&tape).map_err(|error| Error::new(&input.name, error));
            let damage = tape.damage();
            let first = match Document::salvage(input, options) {
                Ok(document) => document.require_sound().map(|()| Some(document))?,
                Err(error) if tape.blocks().is_empty() || !damage.is_empty() => return Err(error),
                Err(_no_program) => None,
            };
            let subject = Subject::Tape { first, left_out: tape.recordings(), bytes };
            return Ok(Self { target, subject, damage });
        }
        let mut options = options.clone();
        if input.format().is_none() {
            options.machine = options.machine.or(input.dialect()).or(target.dialect());
        }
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
        let loss = match (&self.subject, self.target.writer()) {
            (Subject::Tape { left_out, .. }, _) => {
                (*left_out > 0).then_some(Loss::Recordings(*left_out))
            }
            (Subject::Program { .. }, Ok(Writer::Tape(_))) => None,
            (Subject::Program { document, .. }, _) => {
                let others = document.on_tape().map_or(0, |(tape, _)| tape.files().count() - 1);
                (others > 0).then_some(Loss::OtherFiles(others))
            }
        };
        loss.into_iter().collect()
    }

    /// The target's bytes. `fits` says whether a machine has room for a program that was text.
    pub fn write(&self, fits: impl FnOnce(&Listing) -> bool) -> Result<Vec<u8>, Error> {
        let (document, auto_start) = match &self.subject {
            Subject::Tape { bytes, .. } => return bytes.clone(),
            Subject::Program { document, auto_start } => (document, *auto_start),
        };
        // The image has a screen too, which a listing would lose.
        if let (Origin::Zx81(image), Writer::Zx81Image, None) =
            (&document.origin, self.target.writer()?, auto_start)
        {
            return Ok(image.bytes().to_vec());
        }
        let auto_start = auto_start.or(document.listing.auto_start);
        self.target.encode(document, &Listing { auto_start, ..document.listing.clone() }, fits)
    }
}

/// Cuts a tape down to the chosen program and the code and data that follow it.
fn drop_other_programs(document: &mut Document) {
    let Origin::Tape { tape, index } = &mut document.origin else { return };
    let mut files = tape.files().skip(*index);
    let own = files.next().into_iter().chain(files.take_while(|file| !programs::is_program(file)));
    let blocks = own.flat_map(|file| file.blocks()).map(|block| block.bytes().to_vec());
    (*tape, *index) = (Tape::of_blocks(blocks).into(), 0);
}
