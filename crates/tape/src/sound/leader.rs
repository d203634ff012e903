//! The steady tone before a Spectrum's block, which gives the speed of the tape.

use super::Pulse;

/// The ROM's waves are 4336 T-states long, and other loaders' are not far off.
const WAVES: std::ops::Range<f32> = 2200.0..8000.0;
/// How far a wave may be from those before it.
const TOLERANCE: f32 = 0.15;
/// A stray pulse undoes this many good ones, so that hiss is never taken for a tone.
const PENALTY: u32 = 8;
const ENOUGH_CREDIT: u32 = 128;
/// A click does not use this up, and the bits of a block soon do.
const MOST_CREDIT: u32 = 256;

/// The latest steady tone.
#[derive(Clone, Copy, Default)]
pub(super) struct Leader {
    pub(super) start: u64,
    pub(super) pulses: u32,
    /// The length of two pulses. A recording can lengthen the high ones at the cost of the low.
    pub(super) wave: f32,
    previous: f32,
    credit: u32,
}

impl Leader {
    pub(super) fn push(&mut self, pulse: Pulse) {
        let length = pulse.length as f32;
        let wave = length + std::mem::replace(&mut self.previous, length);
        if (wave - self.wave).abs() < TOLERANCE * self.wave && WAVES.contains(&wave) {
            self.pulses = self.pulses.saturating_add(1);
            self.wave += (wave - self.wave) / self.pulses.min(32) as f32;
            self.credit = MOST_CREDIT.min(self.credit + 1);
        } else if self.credit > PENALTY && length < 20.0 * self.wave {
            self.credit -= PENALTY;
        } else {
            *self = Self { start: pulse.start, pulses: 1, wave, previous: length, credit: 0 };
        }
    }

    /// Whether this is the short pulse that ends a leader and starts a block.
    pub(super) fn is_ended_by(&self, pulse: Pulse) -> bool {
        self.credit >= ENOUGH_CREDIT && (pulse.length as f32) < 0.3 * self.wave
    }
}
