//! What cassettes, recorders and sound cards do to a sound.

use std::f32::consts::TAU;

use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use zxbasic_tape::{Tape, wav};

pub(crate) const RATE: u32 = 44100;

/// One channel, in which the pulses start with a height of 1.
#[derive(Clone)]
pub(crate) struct Sound(pub(crate) Vec<f32>);

impl Sound {
    pub(crate) fn of(tape: &Tape) -> Self {
        let file = wav::write(tape).unwrap();
        Self(file[44..].iter().map(|&byte| (f32::from(byte) - 128.0) / 100.0).collect())
    }

    /// Changes each sample, given its time in seconds.
    pub(crate) fn map(&self, mut change: impl FnMut(f32, f32) -> f32) -> Self {
        let timed = self.0.iter().enumerate();
        Self(timed.map(|(index, &sample)| change(index as f32 / RATE as f32, sample)).collect())
    }

    pub(crate) fn times(&self, gain: f32) -> Self {
        self.map(|_, sample| sample * gain)
    }

    /// Adds white, Gaussian noise of this standard deviation.
    pub(crate) fn hiss(&self, level: f32, seed: u64) -> Self {
        let mut random = SmallRng::seed_from_u64(seed);
        self.map(|_, sample| {
            let (radius, turn): (f32, f32) = random.random();
            sample + level * (-2.0 * (1.0 - radius).ln()).sqrt() * (TAU * turn).cos()
        })
    }

    /// Plays it at a speed that has a slow wow and a fast flutter, of this share in all.
    pub(crate) fn played_at(&self, speed: f64, waver: f64) -> Self {
        let (mut place, mut samples) = (0.0, Vec::new());
        while let Some(&[this, next]) = self.0.get(place as usize..place as usize + 2) {
            samples.push(this + (next - this) * f64::fract(place) as f32);
            let turns = std::f64::consts::TAU * place / f64::from(RATE);
            place +=
                speed * (1.0 + waver * (0.8 * (0.7 * turns).sin() + 0.2 * (13.0 * turns).sin()));
        }
        Self(samples)
    }

    pub(crate) fn without_treble(&self, hertz: f32) -> Self {
        let (share, mut level) = (1.0 - (-TAU * hertz / RATE as f32).exp(), 0.0);
        self.map(|_, sample| {
            level += share * (sample - level);
            level
        })
    }

    pub(crate) fn without_bass(&self, hertz: f32) -> Self {
        let bass = self.without_treble(hertz).0;
        Self(self.0.iter().zip(bass).map(|(sample, bass)| sample - bass).collect())
    }

    pub(crate) fn to_wav(&self) -> Vec<u8> {
        file(&[self], RATE, 16)
    }
}

/// A `.wav` of integers, or for 32 and 64 bits of floats, with room for four times the pulses.
pub(crate) fn file(channels: &[&Sound], rate: u32, bits: u16) -> Vec<u8> {
    let (count, width) = (channels.len() as u16, usize::from(bits / 8));
    let mut data = Vec::new();
    for frame in 0..channels[0].0.len() {
        for sample in channels.iter().map(|channel| channel.0[frame] / 4.0) {
            match bits {
                8 => data.push((128.5 + sample * 127.0) as u8),
                32 => data.extend(sample.to_le_bytes()),
                64 => data.extend(f64::from(sample).to_le_bytes()),
                _ => data.extend(&((sample * i32::MAX as f32) as i32).to_le_bytes()[4 - width..]),
            }
        }
    }
    let (encoding, frame): (u16, _) = (if bits < 32 { 1 } else { 3 }, count * bits / 8);
    let words = |words: [u16; 2]| words.map(u16::to_le_bytes).concat();
    let long = |number: usize| (number as u32).to_le_bytes().to_vec();
    let rates = [long(rate as usize), long(rate as usize * usize::from(frame))].concat();
    let format = [words([encoding, count]), rates, words([frame, bits])].concat();
    let head = [b"RIFF", &long(36 + data.len())[..], b"WAVEfmt ", &long(16), &format].concat();
    [&head[..], b"data", &long(data.len()), &data].concat()
}
