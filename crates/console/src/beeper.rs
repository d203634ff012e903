//! Turns notes, movements of the speaker and writes to the sound chip into samples.

use std::time::Duration;

use zxbasic_interpreter::{CLOCK_HZ, Event};

use crate::sound_chip::SoundChip;

/// Samples in a second of sound.
pub const SAMPLE_RATE: u32 = 44_100;
const LOUDNESS: f64 = 6000.0;
/// A speaker that is left pushed out is as silent as one at rest, so it returns after this long.
const SETTLING_SECONDS: f64 = 0.02;

/// The speaker, with the samples that it has made and nobody has taken.
#[derive(Debug)]
pub struct Beeper {
    clock_hz: u64,
    /// It is left out until it is first written to.
    chip: Option<Box<SoundChip>>,
    /// The machine's clock up to which samples have been made.
    clock: u64,
    /// Where the speaker is: -1, 1, or 0 at rest.
    level: f64,
    /// How much of the next sample is known, and the sum of the levels in that part. Averaging over
    /// a sample keeps high notes in tune.
    part: f64,
    sum: f64,
    samples: Vec<i16>,
}

impl Default for Beeper {
    fn default() -> Self {
        Self::new(CLOCK_HZ)
    }
}

impl Beeper {
    /// For a machine with this many T-states in a second.
    pub fn new(clock_hz: u64) -> Self {
        Self {
            clock_hz,
            chip: None,
            clock: 0,
            level: 0.0,
            part: 0.0,
            sum: 0.0,
            samples: Vec::new(),
        }
    }

    /// Whether the sound chip goes on making a sound with no further event.
    pub(crate) fn is_sounding(&self) -> bool {
        self.chip.as_ref().is_some_and(|chip| chip.is_sounding())
    }

    /// Adds an event's sound, if it has one. At another `speed` notes keep their pitch.
    pub fn play(&mut self, event: &Event, speed: f64, longest_silence: Duration) {
        match *event {
            Event::Beep { at, length, hertz } => {
                self.rest_until(at, speed, longest_silence);
                let mut left = self.seconds(length, speed);
                let half_wave = 0.5 / hertz.clamp(0.01, SAMPLE_RATE.into());
                let mut level = 1.0;
                while left > 0.0 {
                    self.hold(level, half_wave.min(left));
                    (level, left) = (-level, left - half_wave);
                }
                (self.clock, self.level) = (at + length, 0.0);
            }
            Event::Speaker { at, high } => {
                self.rest_until(at, speed, longest_silence);
                self.level = if high { 1.0 } else { -1.0 };
            }
            Event::SoundChip { at, register, value } => {
                self.rest_until(at, speed, longest_silence);
                let new = || SoundChip::new(self.clock_hz, SAMPLE_RATE).into();
                self.chip.get_or_insert_with(new).write(register, value);
            }
            _ => {}
        }
    }

    /// Adds the time up to `clock`, in which the speaker was left alone.
    pub fn rest_until(&mut self, clock: u64, speed: f64, longest_silence: Duration) {
        let gap = self.seconds(clock.saturating_sub(self.clock), speed);
        let settling = gap.min(SETTLING_SECONDS);
        self.hold(self.level, settling);
        self.hold(0.0, (gap - settling).min(longest_silence.as_secs_f64()));
        self.clock = clock;
        if gap > SETTLING_SECONDS {
            self.level = 0.0;
        }
    }

    /// The samples made since the last call.
    pub fn take_samples(&mut self) -> impl ExactSizeIterator<Item = i16> {
        self.samples.drain(..)
    }

    fn hold(&mut self, level: f64, seconds: f64) {
        let mut length = seconds * f64::from(SAMPLE_RATE);
        while self.part + length >= 1.0 {
            let rest = 1.0 - self.part;
            let chip = self.chip.as_mut().map_or(0.0, |chip| chip.next_sample());
            self.samples.push(((self.sum + level * rest + chip) * LOUDNESS) as i16);
            (self.part, self.sum, length) = (0.0, 0.0, length - rest);
        }
        self.part += length;
        self.sum += level * length;
    }

    fn seconds(&self, tstates: u64, speed: f64) -> f64 {
        tstates as f64 / self.clock_hz as f64 / speed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The number of samples, and of times that the wave falls through zero.
    fn measure(events: &[Event], speed: f64) -> (usize, usize) {
        let mut beeper = Beeper::default();
        events.iter().for_each(|event| beeper.play(event, speed, Duration::from_secs(1)));
        let samples: Vec<_> = beeper.take_samples().collect();
        (samples.len(), samples.windows(2).filter(|pair| pair[0] >= 0 && pair[1] < 0).count())
    }

    #[test]
    fn a_note_keeps_its_pitch_at_any_speed() {
        let note = [Event::Beep { at: 0, length: CLOCK_HZ + 40, hertz: 440.0 }];
        assert_eq!(measure(&note, 1.0), (44_100, 440));
        assert_eq!(measure(&note, 2.0), (22_050, 220));
    }

    #[test]
    fn a_speaker_moved_by_hand_makes_a_tone() {
        let moves = (0..=200).map(|half| Event::Speaker { at: half * 1750, high: half % 2 == 0 });
        assert_eq!(measure(&Vec::from_iter(moves), 1.0).1, 100);
    }

    #[test]
    fn a_long_silence_is_cut_short() {
        let (samples, _) = measure(&[Event::Speaker { at: 9000 * CLOCK_HZ, high: true }], 1.0);
        assert_eq!(samples, 44_100 + 882);
    }
}
