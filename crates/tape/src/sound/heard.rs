//! A block that was found in sound, and the tape that such blocks make.

use std::collections::BTreeMap;
use std::ops::Range;

use super::MILLISECOND;
use crate::tape::MOST_BLOCKS;
use crate::timing::Timing;
use crate::tzx::Reel;
use crate::tzx::part::{Part, USUAL_PAUSE};
use crate::{Block, Cause, Damage, Tape, Time};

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

impl Tape {
    /// The tape of a file that is all sound, in which the place of a block is its time.
    pub(crate) fn of_heard(all: &[Heard], unfinished: Option<Damage>) -> Self {
        let (mut tape, mut parts) = (Self { unfinished, ..Self::default() }, Vec::new());
        for (index, heard) in all.iter().enumerate() {
            let Some(mut block) = heard.to_block(index + 1, 0) else { continue };
            block.time = Some(Time::after(heard.start));
            if index == MOST_BLOCKS {
                tape.unfinished = Some(block.damage(Cause::TooManyBlocks));
                break;
            }
            block.parts = parts.len()..parts.len() + 1;
            let Some(timing) = heard.timing else {
                parts.push(Part::of_zx81(&heard.bytes));
                tape.add_zx81(block);
                continue;
            };
            let pause = all.get(index + 1).map_or(USUAL_PAUSE, |next| {
                let milliseconds = next.start.saturating_sub(heard.span.end) / MILLISECOND;
                milliseconds.try_into().unwrap_or(u16::MAX)
            });
            parts.push(Part::of_data(&heard.bytes, timing, pause));
            tape.blocks.push(block);
        }
        Self { reel: Some(Reel::new(parts)), ..tape }
    }

    /// The same, counted as one recording if nothing was found in it.
    pub(crate) fn or_recording(self) -> Self {
        let is_empty = self.blocks.is_empty() && self.zx81_files.is_empty();
        Self { recordings: self.recordings.max(is_empty.into()), ..self }
    }
}
