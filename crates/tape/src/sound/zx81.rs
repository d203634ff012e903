//! Finding a ZX81's files. There is no leader: a 0 is a burst of four waves and a 1 of nine, and
//! each has a gap after it. Bursts are timed and not counted, since a weak wave may be missed.

use std::ops::Range;

use super::{Heard, Pulse, bits};
use crate::timing::MILLISECOND;
use crate::zx81;

/// Half a wave, in T-states. A gap is nine times as long.
const HALF: u64 = 525;
/// From the first edge of a burst to its last.
const BURSTS: [u64; 2] = [7 * HALF, 17 * HALF];
/// Bursts about halfway between those.
const DOUBTFUL: Range<u64> = 47 * HALF / 4..53 * HALF / 4;
const SHORTEST_BURST: u64 = 7 * HALF / 2;
const SHORTEST_GAP: u64 = 9 * HALF / 2;
/// In a longer gap, a bit may have been lost.
const LONGEST_GAP: u64 = 19 * HALF;
const SILENCE: u64 = 10 * MILLISECOND;
/// No file is shorter than the system variables, or longer than the memory.
const BITS: Range<usize> = 8 * 116..8 * 0x10100;
/// How many clicks before a file may pass for bits.
const MOST_STRAY_BITS: usize = 24;

#[derive(Default)]
pub(super) struct Listener {
    /// The short pulses since the last gap.
    burst: Range<u64>,
    /// The bits since the last silence, and when they start and end.
    bits: Vec<bool>,
    span: Range<u64>,
    /// Which of them could not be told for sure.
    doubts: Vec<usize>,
    total_error: f32,
}

impl Listener {
    pub(super) fn push(&mut self, pulse: Pulse, heard: &mut Vec<Heard>) {
        if pulse.length < 7 * HALF / 4 {
            self.push_waves(pulse);
        } else if pulse.end() - self.burst.end >= SHORTEST_GAP {
            let burst = std::mem::take(&mut self.burst);
            if burst.end - burst.start >= SHORTEST_BURST {
                self.add(burst);
            }
            let has_ended = pulse.end() - self.span.end > SILENCE || self.bits.len() == BITS.end;
            if has_ended && !self.bits.is_empty() {
                heard.extend(std::mem::take(self).finish());
            }
        }
    }

    pub(super) fn push_waves(&mut self, waves: Pulse) {
        let start = if self.burst.is_empty() { waves.start } else { self.burst.start };
        self.burst = start..waves.end();
    }

    fn add(&mut self, burst: Range<u64>) {
        let length = burst.end - burst.start;
        let is_one = length > DOUBTFUL.start.midpoint(DOUBTFUL.end);
        if self.bits.is_empty() {
            self.span = burst.start..burst.start;
        }
        // Two zeros with hiss between them are longer than a 1.
        if DOUBTFUL.contains(&length)
            || length > 22 * HALF
            || burst.start - self.span.end > LONGEST_GAP
        {
            self.doubts.push(self.bits.len());
        }
        let proper = BURSTS[usize::from(is_one)];
        self.total_error += length.abs_diff(proper) as f32 / proper as f32;
        self.bits.push(is_one);
        self.span.end = burst.end;
    }

    /// There is no checksum, so a file is trusted if each bit was clear and all is in its place.
    fn finish(self) -> Option<Heard> {
        let is_noise = self.doubts.len() > self.bits.len() / 8;
        if self.bits.len() < BITS.start || is_noise {
            return None;
        }
        let from = |strays: usize| bits::to_bytes(&self.bits[strays..]);
        let whole = (0..=MOST_STRAY_BITS).find_map(|strays| {
            let mut bytes = from(strays);
            bytes.truncate(whole_length(&bytes)?);
            Some((strays..strays + 8 * bytes.len(), bytes))
        });
        let is_clear = whole
            .as_ref()
            .is_some_and(|(bits, _)| !self.doubts.iter().any(|doubt| bits.contains(doubt)));
        Some(Heard {
            checks_out: whole.is_some(),
            bytes: whole.map_or_else(|| from(0), |(_, bytes)| bytes),
            timing: None,
            start: self.span.start,
            is_clear,
            jitter: self.total_error / self.bits.len() as f32,
            span: self.span,
        })
    }
}

/// The length of the name and image that some bytes start with, if those look whole.
fn whole_length(bytes: &[u8]) -> Option<usize> {
    let (name, image) = zx81::split_name(bytes).filter(|(_, image)| zx81::is_evident(image))?;
    Some(name.len() + zx81::read(image).ok()?.bytes().len())
}
