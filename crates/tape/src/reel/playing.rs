//! The sound of each part.

use std::iter::repeat_n;

use super::part::{CSW_RECORDING, DIRECT_RECORDING, GENERALISED, PAUSE, PULSES, PURE_DATA};
use super::part::{PURE_TONE, Part, SET_LEVEL, STANDARD_SPEED};
use crate::Cause;
use crate::cursor::{Cursor, words};
use crate::sound::{Pulses, Signal, Sink, bits};
use crate::timing::{MILLISECOND, SECOND};

/// A pause of 0 asks for the tape to be stopped, and this is time enough to reach the button.
const STOP: u64 = 5 * SECOND;

impl Part {
    /// Plays it and its pause. Of a part that makes no sense, it plays what it can.
    pub(crate) fn play(&self, signal: &mut Signal<impl Sink>) -> Result<(), Cause> {
        signal.spend(self.bytes.len())?;
        match self.play_sound(signal) {
            Err(Cause::PlaysTooLong) => Err(Cause::PlaysTooLong),
            _ if (self.id(), self.pause()) == (PAUSE, 0) => signal.pause(STOP),
            _ => signal.pause(u64::from(self.pause()) * MILLISECOND),
        }
    }

    fn play_sound(&self, signal: &mut Signal<impl Sink>) -> Result<(), Cause> {
        if let Some(timing) = self.timing() {
            signal
                .pulses(repeat_n(timing.leader, timing.leader_pulses.into()).chain(timing.sync))?;
            return self.play_bits(timing.bits, signal);
        }
        match self.id() {
            PURE_TONE => signal.pulses(repeat_n(self.word(0), self.word(2).into())),
            PULSES => signal.pulses(words(self.items())),
            PURE_DATA => self.play_bits([self.word(0), self.word(2)], signal),
            DIRECT_RECORDING => self.play_samples(signal),
            CSW_RECORDING => {
                let mut cursor = Cursor::new(self.items());
                let (_pause, rate) = (cursor.take(2)?, cursor.number(3)? as u32);
                let (packing, _pulse_count) = (cursor.take(1)?[0], cursor.take(4)?);
                Pulses { rate, packing, data: cursor.rest() }.play(signal)
            }
            GENERALISED => self.generalised().map_or(Ok(()), |block| block.play(signal)),
            SET_LEVEL => {
                signal.set_level(self.items().first() == Some(&1));
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn play_bits(&self, pulses: [u16; 2], signal: &mut Signal<impl Sink>) -> Result<(), Cause> {
        signal.pulses(self.bits().flat_map(|bit| [pulses[usize::from(bit)]; 2]))
    }

    fn play_samples(&self, signal: &mut Signal<impl Sink>) -> Result<(), Cause> {
        let (mut samples, sample_length) = (self.bits().peekable(), u64::from(self.word(0)));
        while let Some(is_high) = samples.next() {
            let more = std::iter::from_fn(|| samples.next_if_eq(&is_high)).count();
            signal.set_level(is_high);
            signal.pulse((1 + more as u64) * sample_length)?;
        }
        Ok(())
    }

    /// The bits of its items, of which the last may not be a whole byte.
    fn bits(&self) -> impl Iterator<Item = bool> {
        let in_last_byte = match (self.id(), self.fields()) {
            (STANDARD_SPEED, _) => 8,
            (DIRECT_RECORDING, &[.., used @ 1..=8]) => used,
            (DIRECT_RECORDING, _) => 8,
            (_, &[.., used @ 1..=8, _, _]) => used,
            _ => 8,
        };
        let count = (8 * self.items().len()).saturating_sub(usize::from(8 - in_last_byte));
        bits::of_bytes(self.items()).take(count)
    }
}
