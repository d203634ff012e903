//! Telling a block's short waves from its long ones as the speed wavers, and where it ends.

use super::{Leader, Wave};
use crate::framing::parity;
use crate::sound::{Heard, bits};
use crate::timing::Timing;

/// Eight times what a Spectrum's memory holds.
const MOST_BITS: usize = 8 * 8 * 0x10000;
/// The speed is that of about this many of the last waves.
const MEMORY: f32 = 32.0;
/// As a share of the leader's wave, since another leader may follow with no pause.
const LONGEST_BIT: f32 = 0.94;
/// A wave that is no bit counts so much against the block, and one that is takes off 1.
const PENALTY: u32 = 4;
const MOST_PENALTY: u32 = 48;
/// Hiss after a block can pass for as many bytes as this.
const MOST_STRAY_BYTES: usize = 2;

/// The bits of a block so far.
pub(super) struct Reading {
    leader: Leader,
    sync: Wave,
    /// The waves of 0 and 1, at the speed of the leader's end.
    waves: [f32; 2],
    /// How much longer they have become since then.
    stretch: f32,
    bits: Vec<bool>,
    /// The first wave that was too long or short for any bit, after which the count may be out.
    first_break: Option<usize>,
    /// The first that was about halfway between 0 and 1.
    first_doubt: Option<usize>,
    penalty: u32,
    /// How many bits there were when the sound was last good, and when that was.
    good: (usize, u64),
    total_error: f32,
}

impl Reading {
    /// Takes the lengths of the bits from the block's first waves, which have yet to be pushed.
    pub(super) fn new(leader: Leader, sample: &[Wave]) -> Option<Self> {
        let (&sync, sample) = sample.split_first()?;
        Some(Self {
            leader,
            sync,
            waves: bit_waves(leader.wave, sample)?,
            stretch: 1.0,
            bits: Vec::new(),
            first_break: None,
            first_doubt: None,
            penalty: 0,
            good: (0, sync.end),
            total_error: 0.0,
        })
    }

    pub(super) fn one(&self) -> f32 {
        self.waves[1] * self.stretch
    }

    /// Whether the block goes on after this wave.
    pub(super) fn push(&mut self, wave: Wave) -> bool {
        let [zero, one] = self.waves.map(|length| length * self.stretch);
        let (index, middle) = (self.bits.len(), (zero + one) / 2.0);
        // If this is the last bit of all, its second pulse may run on into the silence.
        let runs_on = index % 8 == 7 && wave.first < 0.6 * zero && wave.second > 1.7 * wave.first;
        let length = if runs_on { 2.0 * wave.first } else { wave.length() };
        let is_one = length > middle;
        let error = length / if is_one { one } else { zero } - 1.0;
        self.bits.push(is_one);
        if (length - middle).abs() < 0.12 * (one - zero) {
            self.first_doubt.get_or_insert(index);
        }
        let longest = (1.25 * one).min(LONGEST_BIT * self.leader.wave * self.stretch);
        if (0.55 * zero..longest).contains(&length) {
            self.stretch = (self.stretch * (1.0 + error / MEMORY)).clamp(0.7, 1.4);
            self.total_error += error.abs();
            self.penalty = self.penalty.saturating_sub(1);
        } else {
            self.first_break.get_or_insert(index);
            self.penalty += PENALTY;
        }
        if self.penalty <= PENALTY {
            self.good = (index + 1, wave.end);
        }
        self.penalty < MOST_PENALTY && index < MOST_BITS
    }

    pub(super) fn finish(mut self) -> Option<Heard> {
        if self.penalty >= MOST_PENALTY {
            self.bits.truncate(self.good.0);
        }
        let mut bytes = bits::to_bytes(&self.bits);
        bytes.truncate(self.length(&bytes));
        let is_inside = |bit: Option<usize>| bit.is_some_and(|bit| bit + 1 < 8 * bytes.len());
        // The edge that ends a block can pass for one more bit.
        let is_clear = self.bits.len() <= 8 * bytes.len() + 1
            && !is_inside(self.first_break)
            && !is_inside(self.first_doubt);
        let checks_out = parity(&bytes) == 0;
        let is_only_noise = bytes.is_empty() || bytes.len() < 3 && !is_clear && !checks_out;
        (!is_only_noise).then(|| Heard {
            timing: Some(self.timing(&bytes)),
            start: self.leader.start,
            span: self.sync.end..self.good.1,
            checks_out,
            is_clear,
            jitter: self.total_error / self.bits.len() as f32,
            bytes,
        })
    }

    /// How many of the bytes are the block's. All that follows a lost bit is nonsense, but a block
    /// that still ends on a whole byte has probably lost none.
    fn length(&self, bytes: &[u8]) -> usize {
        let is_whole = self.bits.len() % 8 <= 1;
        let unbroken = self.first_break.map_or(bytes.len(), |bit| bytes.len().min((bit + 1) / 8));
        let has_parity = |length: &usize| *length > 1 && parity(&bytes[..*length]) == 0;
        if is_whole && (self.first_break.is_none() || has_parity(&bytes.len())) {
            return bytes.len();
        }
        let mut before_hiss = (unbroken.saturating_sub(MOST_STRAY_BYTES)..=unbroken).rev();
        let all_but_hiss = bytes.len().saturating_sub(MOST_STRAY_BYTES)..=bytes.len();
        (before_hiss.find(has_parity).or_else(|| all_but_hiss.rev().find(has_parity)))
            .unwrap_or(if is_whole { bytes.len() } else { unbroken })
    }

    /// The ROM's, if that is what it would be on a tape that ran true.
    fn timing(&self, bytes: &[u8]) -> Timing {
        let rom = Timing::of_rom(bytes);
        let leader = self.leader.wave / 2.0;
        let bits = self.waves.map(|wave| wave / 2.0);
        let stretch = leader / f32::from(rom.leader);
        let is_near =
            |bit: usize| (bits[bit] / f32::from(rom.bits[bit]) / stretch - 1.0).abs() < 0.1;
        if (0.8..1.25).contains(&stretch) && is_near(0) && is_near(1) {
            return rom;
        }
        Timing {
            leader: leader as u16,
            leader_pulses: self.leader.pulses.try_into().unwrap_or(u16::MAX),
            sync: [self.sync.first as u16, self.sync.second as u16],
            bits: bits.map(|pulse| pulse as u16),
        }
    }
}

/// The waves of 0 and 1 in a sample. If it has only one kind, the other is taken to be twice or
/// half as long, as in nearly every loader.
fn bit_waves(leader: f32, sample: &[Wave]) -> Option<[f32; 2]> {
    let mut lengths: Vec<f32> = sample.iter().map(|wave| wave.length()).collect();
    lengths.retain(|&length| length < LONGEST_BIT * leader);
    lengths.sort_by(f32::total_cmp);
    let strays = lengths.len() / 32;
    let (short, long) = (*lengths.get(strays)?, lengths[lengths.len() - 1 - strays]);
    let median = |lengths: &[f32]| lengths[lengths.len() / 2];
    if long > 1.5 * short {
        let zeros = lengths.partition_point(|&length| length < (short + long) / 2.0);
        return Some([median(&lengths[..zeros]), median(&lengths[zeros..])]);
    }
    // The ROM's 0 is 0.39 of its leader, and the 1 of a loader at one and a half times its speed 0.52.
    let only = median(&lengths);
    Some(if only > 0.46 * leader { [only / 2.0, only] } else { [only, 2.0 * only] })
}
