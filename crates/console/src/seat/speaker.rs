//! Samples for a person who is listening as the machine runs.

use std::time::Duration;

use zxbasic_interpreter::Event;

use crate::beeper::{Beeper, SAMPLE_RATE};

/// Sound is made a frame at a time, so only a gap this short can lie between sounds that are queued.
const LONGEST_GAP: Duration = Duration::from_millis(40);

#[derive(Default)]
pub(super) struct Speaker {
    beeper: Beeper,
    /// When the samples given so far will have been played.
    busy_until: Duration,
}

impl Speaker {
    /// The sound of what has just happened, at `speed` times the real pace.
    pub(super) fn play(&mut self, now: Duration, events: &[Event], speed: f64) -> Vec<i16> {
        let start = |event: &Event| match *event {
            Event::Beep { at, .. } | Event::Speaker { at, .. } => Some(at),
            _ => None,
        };
        let Some(start) = events.iter().find_map(start) else { return Vec::new() };
        if self.busy_until < now {
            // The silence before this sound has already been heard.
            self.beeper.rest_until(start, speed, Duration::ZERO);
            self.beeper.take_samples().for_each(drop);
            self.busy_until = now;
        }
        events.iter().for_each(|event| self.beeper.play(event, speed, LONGEST_GAP));
        let samples: Vec<_> = self.beeper.take_samples().collect();
        self.busy_until += Duration::from_secs(samples.len() as u64) / SAMPLE_RATE;
        samples
    }

    pub(super) fn hush(&mut self) {
        self.busy_until = Duration::ZERO;
    }
}
