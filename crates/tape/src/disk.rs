//! The files on a disk or a Microdrive cartridge, whichever format it came in.

use zxbasic_syntax::{Dialect, characters};

use crate::framing::{DATA_FLAG, HEADER_FLAG, framed};
use crate::{Cause, Damage, Header, Tape};

/// The files in a directory, in its order. Those that were erased are not among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disk {
    /// Its files.
    pub files: Vec<DiskFile>,
    /// What is wrong with it, apart from what is wrong with each file.
    pub damage: Vec<Damage>,
}

/// One file on a [`Disk`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiskFile {
    /// Its whole name in the Spectrum's characters, which may be longer than a header can hold.
    pub name: Vec<u8>,
    /// The header that it would have on a tape, if `SAVE` made it.
    pub header: Option<Header>,
    /// Its data, as far as the first byte that is lost or in doubt.
    pub bytes: Vec<u8>,
    /// Why it would not load.
    pub damage: Option<Damage>,
}

impl Disk {
    /// The files that have headers, as `SAVE` would have put them on a tape. A damaged one has
    /// less data than its header promises, so it fails to load from there too.
    pub fn to_tape(&self) -> Tape {
        let blocks =
            |file: &DiskFile| Some([file.header?.to_block(), framed(DATA_FLAG, &file.bytes)]);
        Tape::of_blocks(self.files.iter().filter_map(blocks).flatten())
    }

    pub(crate) fn unreadable(damage: Damage) -> Self {
        Self { files: Vec::new(), damage: vec![damage] }
    }
}

impl DiskFile {
    /// A file whose `bytes` start at `offset` in the image, and stop early if there is `damage`.
    /// Whatever they have past the header's length is padding, and damage there does no harm.
    pub(crate) fn new(
        name: &[u8],
        header: Option<Header>,
        mut bytes: Vec<u8>,
        offset: usize,
        mut damage: Option<Damage>,
    ) -> Self {
        if let Some(header) = header {
            let (promised, found) = (usize::from(header.length), bytes.len());
            let short = Damage::at(offset, Cause::ShortData { promised, found });
            damage = (found < promised).then(|| damage.unwrap_or(short));
            bytes.truncate(promised);
        }
        let name = name.trim_ascii_end().to_vec();
        if !name.is_empty() {
            damage = damage.map(|it| it.within(&characters::to_text(Dialect::Spectrum, &name)));
        }
        Self { name, header, bytes, damage }
    }
}

/// The header with this name and the four fields that every disk system took over from the tape's:
/// the kind, the length, the starting line or address or array's name, and the program's length.
pub(crate) fn header(name: &[u8], kind: u8, words: [u16; 3]) -> Option<Header> {
    let words = words.map(u16::to_le_bytes);
    let fields = [&[kind], &[b' '; Header::NAME_LENGTH][..], words.as_flattened()].concat();
    let unnamed = Header::parse(&framed(HEADER_FLAG, &fields))?;
    Some(Header::new(name, unnamed.length, unnamed.contents))
}
