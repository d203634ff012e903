//! Sound, as the lengths of its pulses in T-states, and the one decoder that finds blocks in it.

pub(crate) mod bits;
mod heard;
mod leader;
mod pulses;
mod signal;
mod spectrum;
mod zx81;

pub(crate) use heard::{Heard, likeliest};
pub(crate) use pulses::Pulses;
pub(crate) use signal::{Level, Signal, Sink};

use crate::limits::MOST_BLOCKS;
use crate::timing::SECOND;

/// Pulses in, and the blocks of either machine out. Which way up they are does not matter.
#[derive(Default)]
pub(crate) struct Decoder {
    now: u64,
    spectrum: spectrum::Listener,
    zx81: zx81::Listener,
    heard: Vec<Heard>,
}

/// The time between two edges.
#[derive(Clone, Copy)]
struct Pulse {
    start: u64,
    length: u64,
}

impl Pulse {
    fn end(self) -> u64 {
        self.start + self.length
    }
}

impl Decoder {
    pub(crate) fn push(&mut self, length: u64) {
        let pulse = Pulse { start: self.now, length };
        self.now = pulse.end();
        if self.heard.len() <= MOST_BLOCKS {
            self.spectrum.push(pulse, &mut self.heard);
            self.zx81.push(pulse, &mut self.heard);
        }
    }

    /// Takes a pulse of a sound's outline: a whole burst of a ZX81's waves, or the gap after one.
    pub(crate) fn push_outline(&mut self, is_burst: bool, length: u64) {
        let pulse = Pulse { start: self.now, length };
        self.now = pulse.end();
        if is_burst { self.zx81.push_waves(pulse) } else { self.zx81.push(pulse, &mut self.heard) }
    }

    /// All that was heard, in order.
    pub(crate) fn finish(mut self) -> Vec<Heard> {
        self.push(SECOND);
        likeliest(self.heard)
    }
}

impl Sink for Decoder {
    fn hold(&mut self, _: Level, length: u64) {
        self.push(length);
    }
}
