//! What a file holds, in one form for tapes, disks, archives, snapshots and listings.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use zxbasic_syntax::Dialect;
use zxbasic_tape::framing::{DATA_FLAG, framed};
use zxbasic_tape::{Contents as Kind, Damage, Extra, Header, Snapshot, Tape, Time, zx81};

use crate::{Error, Input, Loss, catalogue, name};

/// The files in a container. Those of a tape or disk inside an archive are among the archive's.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Contents {
    /// Its files, in order.
    pub entries: Vec<Entry>,
    /// How many blocks hold sound and not bytes.
    pub recordings: usize,
    /// What its tapes have besides their files and their sound, and how many of each.
    pub(crate) extras: BTreeMap<Extra, usize>,
    /// All that is wrong with it, in order.
    pub damage: Vec<Damage>,
    /// Whether `LOAD` finds its files by name, in any order, and not as they come.
    pub has_directory: bool,
}

/// One file in a container.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// If it is a program, the number that [chooses](crate::Options::program) it.
    pub program: Option<usize>,
    /// The member of an archive that it is or is in, after any archives between, with `/`.
    pub member: Option<String>,
    /// On a Spectrum's tape, the number of its first block, from 1.
    pub block: Option<usize>,
    /// In a file that is all sound, when each of its blocks starts.
    pub times: Vec<Time>,
    /// If it is a block with no header, its flag byte.
    pub flag: Option<u8>,
    /// Its name, with no control codes. Empty if it is a block with no header.
    pub name: String,
    /// What it is, unless it has no header to say.
    pub kind: Option<Kind>,
    /// The length that its data should have.
    pub length: usize,
    /// Why it would not load.
    pub damage: Option<Damage>,
    pub(crate) header: Option<Header>,
    pub(crate) bytes: Vec<u8>,
    /// The innermost file that holds it.
    pub(crate) input: Arc<Input>,
    pub(crate) form: Form,
}

/// How an entry is kept.
#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// The tape's file at `index`. The files of a disk are put on a tape too.
    OnTape {
        tape: Arc<Tape>,
        index: usize,
        span: Range<usize>,
    },
    Text,
    Snapshot(Snapshot),
    Zx81(zx81::Image, Option<Zx81Place>),
    /// Only bytes.
    Raw,
}

/// A tape, and an index among its ZX81 files.
pub(crate) type Zx81Place = (Arc<Tape>, usize);

impl Input {
    /// The files in it; a listing or snapshot holds one. This fails if it is of no kind that can
    /// be read, is damaged from its very start, or unpacks past the limits.
    pub fn contents(&self) -> Result<Contents, Error> {
        catalogue::of(Arc::new(self.clone()))
    }
}

impl Contents {
    /// How much an archive may unpack to, with all that is read from that.
    pub const MOST_BYTES: usize = 64 << 20;
    /// How many archives may lie one inside another.
    pub const MOST_DEPTH: usize = 4;

    /// The entries that a name may mean, each list a worse match than the one before: its own name,
    /// that in another case, then the name of its member, with the extension or without.
    pub fn named(&self, wanted: &str) -> [Vec<usize>; 3] {
        let mut found = <[Vec<usize>; 3]>::default();
        let is_like = |name: &str| name.trim().eq_ignore_ascii_case(wanted.trim());
        let is_file =
            |path: &str| [path, name::file(path), name::stem(path)].into_iter().any(is_like);
        for (index, entry) in self.entries.iter().enumerate() {
            // A header holds only the start of a long name.
            let is_start =
                || entry.name.len() == Header::NAME_LENGTH && wanted.starts_with(&entry.name);
            let matches = [
                entry.name == wanted,
                is_like(&entry.name),
                is_start()
                    || is_like(name::stem(&entry.name))
                    || entry.member.as_deref().is_some_and(is_file),
            ];
            if let Some(rank) = matches.iter().position(|&matches| matches) {
                found[rank].push(index);
            }
        }
        found
    }

    /// What it has besides its files, and so is lost when those are taken out.
    pub fn losses(&self) -> Vec<Loss> {
        let recordings = (self.recordings > 0).then_some(Loss::Recordings(self.recordings));
        let extras = self.extras.iter().map(|(&extra, &count)| Loss::Extras(extra, count));
        recordings.into_iter().chain(extras).collect()
    }

    /// How many files are not in the same member as this entry, or would not go on a tape with it.
    pub(crate) fn count_apart_from(&self, index: usize) -> usize {
        let tape = self.entries[index].tape();
        let is_with_it =
            |entry: &&Entry| tape.zip(entry.tape()).is_some_and(|(a, b)| Arc::ptr_eq(a, b));
        self.entries.len() - self.entries.iter().filter(is_with_it).count().max(1)
    }

    pub(crate) fn only_tape(&self) -> Option<Tape> {
        let tape = self.entries.first()?.tape()?;
        (self.damage.is_empty() && self.count_apart_from(0) == 0).then(|| Tape::clone(tape))
    }
}

impl Entry {
    /// The header that it has on a Spectrum's tape or disk. A screen in an archive is given one.
    pub fn header(&self) -> Option<Header> {
        self.header
    }

    /// Its data, or as much as there is, with no flag or parity. Of a listing or snapshot that is
    /// the stored program and variables, and of a ZX81's file the whole image.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether it is what `SAVE ... SCREEN$` makes.
    pub fn is_screen(&self) -> bool {
        self.header.is_some_and(|header| header.is_screen())
    }

    /// The blocks in which a Spectrum would hear it, each with its flag and parity. A program that
    /// has none can be [opened](Self::open).
    pub fn blocks(&self) -> Vec<Vec<u8>> {
        match (&self.form, self.header) {
            (Form::OnTape { tape, span, .. }, _) => {
                tape.blocks()[span.clone()].iter().map(|block| block.bytes().to_vec()).collect()
            }
            (_, Some(header)) => vec![header.to_block(), framed(DATA_FLAG, &self.bytes)],
            (_, None) => Vec::new(),
        }
    }

    fn tape(&self) -> Option<&Arc<Tape>> {
        match &self.form {
            Form::OnTape { tape, .. } | Form::Zx81(_, Some((tape, _))) => Some(tape),
            _ => None,
        }
    }

    /// The machine in whose codes it is stored. A listing could be for any.
    pub fn dialect(&self) -> Option<Dialect> {
        match self.form {
            Form::Text => None,
            Form::Zx81(..) => Some(Dialect::Zx81),
            Form::OnTape { .. } | Form::Snapshot(_) | Form::Raw => Some(Dialect::Spectrum),
        }
    }
}
