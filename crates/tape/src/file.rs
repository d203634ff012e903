//! What one `SAVE` leaves on a tape.

use std::ops::Range;

use zxbasic_syntax::{Dialect, Listing};

use crate::framing::DATA_FLAG;
use crate::header::HEADER_LENGTH;
use crate::{Block, Cause, Contents, Damage, Header, Tape, lines};

/// A header and its data, or a block that stands alone.
#[derive(Clone, Copy, Debug)]
pub struct File<'t> {
    tape: &'t Tape,
    start: usize,
    header: Option<Header>,
    data: Option<&'t Block>,
}

impl<'t> File<'t> {
    /// The file that starts with the tape's block at this index.
    pub(crate) fn at(tape: &'t Tape, start: usize) -> Option<Self> {
        let first = tape.blocks().get(start)?;
        let header = Header::parse(first.bytes());
        let data = match header {
            Some(_) => tape.blocks().get(start + 1).filter(|next| next.flag() == DATA_FLAG),
            None => Some(first),
        };
        Some(Self { tape, start, header, data })
    }

    /// Its header, unless it is a block that stands alone.
    pub fn header(&self) -> Option<Header> {
        self.header
    }

    /// Where it is among the tape's [`blocks`](Tape::blocks).
    pub fn span(&self) -> Range<usize> {
        let count = usize::from(self.header.is_some()) + usize::from(self.data.is_some());
        self.start..self.start + count
    }

    /// Its one or two blocks.
    pub fn blocks(&self) -> &'t [Block] {
        &self.tape.blocks()[self.span()]
    }

    /// Why the ROM could not load it. A block with no header is for a loader of its own, with
    /// rules of its own, so it counts as sound unless it was misheard or the file ends inside it.
    pub fn damage(&self) -> Option<Damage> {
        let first = &self.blocks()[0];
        let cut_short = self.tape.unfinished().filter(|_| self.is_last());
        let cut_inside = |block: &Block| cut_short.filter(|cut| cut.block == Some(block.number()));
        let Some(header) = self.header else { return cut_inside(first).cloned().or(first.doubt()) };
        first.fault(HEADER_LENGTH).or_else(|| match self.data {
            Some(data) => {
                let fault = data.fault(header.length.into())?;
                Some(cut_inside(data).cloned().unwrap_or(fault))
            }
            None => Some(cut_short.cloned().unwrap_or_else(|| first.damage(Cause::NoData))),
        })
    }

    /// The program that it holds, if it is one. Of a program cut short, the whole lines.
    pub fn listing(&self) -> Option<Listing> {
        let header = self.header?;
        let Contents::Program { auto_start, program_length } = header.contents else { return None };
        let length = usize::from(header.length);
        let data = self.data.map_or(&[][..], |block| block.payload(length));
        let (program, variables) = data.split_at(data.len().min(program_length.into()));
        Some(if data.len() < length {
            lines::salvage(Dialect::Spectrum, program, auto_start)
        } else {
            lines::listing(Dialect::Spectrum, program, variables, auto_start)
        })
    }

    fn is_last(&self) -> bool {
        self.span().end == self.tape.blocks().len()
    }
}
