//! A block that was found in sound.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::timing::Timing;
use crate::{Block, Cause};

/// One reading of a stretch of sound.
pub(crate) struct Heard {
    pub(crate) bytes: Vec<u8>,
    /// How a Spectrum saved it. A ZX81's has none.
    pub(crate) timing: Option<Timing>,
    /// When its leader starts, or its first bit if it has none.
    pub(crate) start: u64,
    /// When its bits start and end.
    pub(crate) span: Range<u64>,
    /// Whether it has the right parity or, being a ZX81's, all its parts in their places.
    pub(crate) checks_out: bool,
    /// Whether there was no doubt about any bit.
    pub(crate) is_clear: bool,
    /// How far its bits were from their proper lengths, on average, as a share of those.
    pub(crate) jitter: f32,
}

impl Heard {
    fn flaw(&self) -> Option<Cause> {
        match self.timing {
            Some(_) if self.checks_out => None,
            _ if !self.is_clear => Some(Cause::Unclear),
            // A loader with timings of its own may have a checksum of its own.
            timing => (timing == Some(Timing::of_rom(&self.bytes))).then_some(Cause::Checksum),
        }
    }

    /// Length counts too, since one in 256 fragments has the right parity by chance.
    fn merit(&self) -> f32 {
        let bonus = |is_earned, factor| if is_earned { factor } else { 1.0 };
        self.bytes.len() as f32 * bonus(self.checks_out, 2.0) * bonus(self.is_clear, 1.1)
    }

    pub(crate) fn to_block(&self, number: usize, offset: usize) -> Option<Block> {
        let mut block = Block::new(self.bytes.clone(), number, offset)?;
        block.flaw = self.flaw();
        Some(block)
    }
}

/// Of readings that overlap, keeps the best. They come out in order.
pub(crate) fn likeliest(mut readings: Vec<Heard>) -> Vec<Heard> {
    readings.sort_by(|a, b| b.merit().total_cmp(&a.merit()).then(a.jitter.total_cmp(&b.jitter)));
    let mut kept = BTreeMap::<u64, Heard>::new();
    for reading in readings.into_iter().filter(|reading| !reading.bytes.is_empty()) {
        let before = kept.range(..reading.span.end).next_back();
        if before.is_none_or(|(_, other)| other.span.end <= reading.span.start) {
            kept.insert(reading.span.start, reading);
        }
    }
    kept.into_values().collect()
}
