//! A Schmitt trigger, which times its edges to a fraction of a sample.

use crate::timing::SECOND;

#[derive(Default)]
pub(super) struct Trigger {
    /// In T-states.
    sample_length: f64,
    is_high: bool,
    previous: f32,
    samples_heard: usize,
    last_edge: u64,
}

impl Trigger {
    pub(super) fn new(rate: f64) -> Self {
        Self { sample_length: SECOND as f64 / rate, ..Self::default() }
    }

    /// Gives the level and length of each pulse that ends in these samples.
    pub(super) fn hear(
        &mut self,
        samples: &[f32],
        [low, high]: [f32; 2],
        mut pulse: impl FnMut(bool, u64),
    ) {
        for (index, &sample) in samples.iter().enumerate() {
            let is_edge = if self.is_high { sample < low } else { sample > high };
            if !is_edge {
                continue;
            }
            let before = index.checked_sub(1).map_or(self.previous, |before| samples[before]);
            let early = (sample - if self.is_high { low } else { high }) / (sample - before);
            let place = (self.samples_heard + index) as f64 - f64::from(early.clamp(0.0, 1.0));
            let edge = self.last_edge.max((place * self.sample_length) as u64);
            pulse(self.is_high, edge - self.last_edge);
            (self.last_edge, self.is_high) = (edge, !self.is_high);
        }
        self.previous = samples.last().copied().unwrap_or_default();
        self.samples_heard += samples.len();
    }
}
