//! Samples for a person who is listening as the machine runs.

use std::time::Duration;

use zxbasic_interpreter::{Event, Machine};

use crate::beeper::{Beeper, SAMPLE_RATE};

/// Sound is made a frame at a time, so only a gap this short can lie between sounds that are queued.
const LONGEST_GAP: Duration = Duration::from_millis(40);
/// The sound chip holds a note while the machine waits, when frames are further apart.
const LONGEST_HELD: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Speaker {
    beeper: Option<Beeper>,
    /// When the samples given so far will have been played.
    busy_until: Duration,
}

impl Speaker {
    /// The sound of what has just happened, at `speed` times the real pace.
    pub(super) fn play(
        &mut self,
        now: Duration,
        machine: &Machine,
        events: &[Event],
        speed: f64,
    ) -> Vec<i16> {
        let start = |event: &Event| match *event {
            Event::Beep { at, .. } | Event::Speaker { at, .. } | Event::SoundChip { at, .. } => {
                Some(at)
            }
            _ => None,
        };
        let beeper = self.beeper.get_or_insert_with(|| Beeper::new(machine.clock_hz()));
        if !beeper.is_sounding() {
            let Some(start) = events.iter().find_map(start) else { return Vec::new() };
            if self.busy_until < now {
                // The silence before this sound has already been heard.
                beeper.rest_until(start, speed, Duration::ZERO);
                beeper.take_samples().for_each(drop);
            }
        }
        self.busy_until = self.busy_until.max(now);
        for event in events {
            beeper.play(
                event,
                speed,
                if beeper.is_sounding() { LONGEST_HELD } else { LONGEST_GAP },
            );
        }
        if beeper.is_sounding() {
            beeper.rest_until(machine.clock(), speed, LONGEST_HELD);
        }
        let samples: Vec<_> = beeper.take_samples().collect();
        self.busy_until += Duration::from_secs(samples.len() as u64) / SAMPLE_RATE;
        samples
    }

    pub(super) fn hush(&mut self) {
        self.busy_until = Duration::ZERO;
    }
}
