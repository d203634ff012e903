//! Finding a Spectrum's blocks: a leader, two short pulses, then a wave for each bit.

mod reading;

use reading::Reading;

use super::leader::Leader;
use super::{Heard, Pulse};

/// How many waves are measured before any is read, since a turbo loader's may be of any length.
const SAMPLE: usize = 128;
/// A tone of this many pulses is a leader, even if a run of ones would sound the same.
const SURE_LEADER: u32 = 1500;

#[derive(Default)]
pub(super) struct Listener {
    leader: Leader,
    block: Option<Incoming>,
    /// The wave of a 1 in the last block, whose rest may follow a gap in the sound.
    last_one: f32,
}

/// The two pulses of a bit.
#[derive(Clone, Copy)]
struct Wave {
    first: f32,
    second: f32,
    end: u64,
}

impl Wave {
    fn length(self) -> f32 {
        self.first + self.second
    }
}

struct Incoming {
    leader: Leader,
    /// The first pulse of a wave.
    half: Option<Pulse>,
    /// The first waves, of which the very first is for synchronising.
    sample: Vec<Wave>,
    reading: Option<Reading>,
}

impl Listener {
    pub(super) fn push(&mut self, pulse: Pulse, heard: &mut Vec<Heard>) {
        if let Some(block) = &mut self.block {
            if !block.push(pulse) {
                self.end_block(heard);
            }
        } else if self.leader.is_ended_by(pulse) && !self.is_in_ones() {
            let (half, sample) = (Some(pulse), Vec::new());
            self.block = Some(Incoming { leader: self.leader, half, sample, reading: None });
        }
        self.leader.push(pulse);
    }

    fn is_in_ones(&self) -> bool {
        self.leader.pulses < SURE_LEADER && (self.leader.wave / self.last_one - 1.0).abs() < 0.1
    }

    fn end_block(&mut self, heard: &mut Vec<Heard>) {
        let Some(reading) = self.block.take().and_then(|block| block.reading) else { return };
        let one = reading.one();
        if let Some(block) = reading.finish() {
            (self.leader, self.last_one) = (Leader::default(), one);
            heard.push(block);
        }
    }
}

impl Incoming {
    /// Whether the block goes on after this pulse.
    fn push(&mut self, pulse: Pulse) -> bool {
        let is_pause = pulse.length as f32 > 1.2 * self.leader.wave;
        let wave = match self.half.take() {
            None if is_pause => None,
            None => {
                self.half = Some(pulse);
                return true;
            }
            Some(first) => {
                // The last pulse of all may have no edge to end it.
                let second = if is_pause { first.length } else { pulse.length };
                let end = first.end() + second;
                Some(Wave { first: first.length as f32, second: second as f32, end })
            }
        };
        if let Some(reading) = &mut self.reading {
            return wave.is_some_and(|wave| reading.push(wave)) && !is_pause;
        }
        self.sample.extend(wave);
        if self.was_a_click() {
            return false;
        }
        if self.sample.len() <= SAMPLE && !is_pause {
            return true;
        }
        self.reading = Reading::new(self.leader, &self.sample);
        let Some(reading) = &mut self.reading else { return false };
        self.sample[1..].iter().all(|&wave| reading.push(wave)) && !is_pause
    }

    /// Whether the leader has gone on after what seemed to be its end.
    fn was_a_click(&self) -> bool {
        let is_leader = |wave: &&Wave| (wave.length() / self.leader.wave - 1.0).abs() < 0.1;
        (8..32).contains(&self.sample.len())
            && self.sample.iter().filter(is_leader).count() > self.sample.len() / 2
    }
}
