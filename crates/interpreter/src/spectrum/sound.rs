//! `BEEP`.

use zxbasic_number::Number;

use super::rom::Rom;
use super::timing::HARDWARE;
use super::{Spectrum, Task, display};
use crate::ram::Ram;
use crate::report::Fault;
use crate::request::{Outcome, Performed};
use crate::state::State;
use crate::{Event, Wait};

/// How much a pitch rises, taken as a straight line, over a semitone.
const RISE: Number = Number::from_bytes([0x7C, 0x6C, 0x98, 0x1F, 0xF5]);
/// A cycle takes eight T-states for each turn of the delay loop, and 236 more. These are the
/// clock's rate and that overhead, in turns.
const TURNS_A_SECOND: Number = Number::from_bytes([0x93, 0x55, 0x9F, 0x80, 0]);
const OVERHEAD: Number = Number::from_bytes([0x85, 0x71, 0, 0, 0]);
const LONGEST_SECONDS: u8 = 10;

/// The number of cycles in a note, and the T-states in each.
fn note(ram: &Ram, seconds: Number, pitch: Number) -> Result<(u64, u64), Fault> {
    let whole = pitch.int()?;
    let sharpness = pitch.minus(whole)?.times(RISE)?.plus(Number::ONE)?;
    let Some(semitones @ -60..=127) = whole.as_small() else {
        return Err(Fault::INTEGER_OUT_OF_RANGE);
    };
    let in_octave =
        Number::from_bytes(ram.array(Rom::of(ram).semitones + 5 * semitones.rem_euclid(12) as u16));
    let mut hertz = sharpness.times(in_octave)?.to_bytes();
    hertz[0] = hertz[0].wrapping_add_signed(semitones.div_euclid(12) as i8);
    let hertz = Number::from_bytes(hertz);
    if seconds.to_u8()? > LONGEST_SECONDS {
        return Err(Fault::INTEGER_OUT_OF_RANGE);
    }
    let turns = TURNS_A_SECOND.divided_by(hertz)?.minus(OVERHEAD)?.to_u16()?;
    Ok((seconds.times(hertz)?.to_u16()?.into(), 8 * u64::from(turns) + 236))
}

impl Spectrum {
    pub(super) fn beep(
        &mut self,
        state: &mut State,
        seconds: Number,
        pitch: Number,
        deadline: u64,
    ) -> Performed {
        state.spend(HARDWARE.tuning(pitch));
        let (cycles, period) = note(&state.ram, seconds, pitch)?;
        // The ROM does not wait out the second half of the last cycle.
        let length = (cycles * period).saturating_sub(period / 2);
        if length > 0 {
            self.ula.restore_border(&state.ram);
            display::announce(state, &self.ula, Event::Showing);
            state.events.push(Event::Beep {
                at: state.clock.now(),
                length,
                hertz: state.clock.rate.second as f64 / period as f64,
            });
            self.put_off_interrupts(state, length);
        }
        self.wait_for_beep(state, state.clock.now() + length, deadline)
    }

    pub(super) fn wait_for_beep(
        &mut self,
        state: &mut State,
        until: u64,
        deadline: u64,
    ) -> Performed {
        if state.keys.is_scripted() || until <= deadline {
            state.clock.set(until);
            return Ok(Outcome::Done);
        }
        self.task = Some(Task::Beeping { until });
        Err(state.clock.idle(Wait::Time, deadline).into())
    }
}
