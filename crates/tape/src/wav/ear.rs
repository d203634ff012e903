//! From samples to pulses. No one filter suits every tape, so several ears hear each recording,
//! and each block is taken from the one that heard it best.

use std::collections::VecDeque;

use biquad::{Biquad, Coefficients, DirectForm2Transposed, Q_BUTTERWORTH_F32};

use super::trigger::Trigger;
use crate::sound::{Decoder, Heard};

/// The seconds over which loudness is measured: longer than any wave, or gap between a ZX81's.
const SLICE: f64 = 0.003;
/// Far below any sound. Without it, silence decays to numbers so small that they are slow.
const FLOOR: f32 = 1e-9;
/// In hertz, how fast the outline of a ZX81's bursts may change. They come at up to 400 a second.
const OUTLINE: f32 = 600.0;

/// What an ear listens for.
pub(super) struct Band {
    /// In hertz. What is below is offset and hum, and what is above is hiss.
    pass: (f32, f32),
    /// Whether it follows the outline of bursts, which hiss disturbs far less than their waves.
    is_for_bursts: bool,
    /// What the sound must fall below and rise above to make an edge, as shares of its loudness.
    thresholds: [f32; 2],
    /// Loudness is that of the loudest slice this many before or after, so that the hiss next to
    /// a block makes no edges.
    reach: usize,
}

pub(super) const BANDS: [Band; 3] = [
    // The Spectrum's ROM, whose tones are from 800 to 2500 Hz.
    Band { pass: (150.0, 2600.0), is_for_bursts: false, thresholds: [-0.15, 0.15], reach: 2 },
    // Turbo loaders, and tapes without bass, on which a pulse is a spike that sinks into the hiss.
    Band { pass: (300.0, 6000.0), is_for_bursts: false, thresholds: [-0.75, 0.75], reach: 1 },
    // The ZX81, whose waves are at 3300 Hz.
    Band { pass: (2600.0, 4000.0), is_for_bursts: true, thresholds: [0.6, 0.75], reach: 5 },
];

enum Pass {
    Low,
    High,
}

/// `biquad` can work these out, but only by linking the system's maths library.
fn butterworth(pass: Pass, of_nyquist: f32) -> Coefficients<f32> {
    let (sine, cosine) = libm::sincosf(std::f32::consts::PI * of_nyquist);
    let damping = sine / (2.0 * Q_BUTTERWORTH_F32);
    let scale = 1.0 / (1.0 + damping);
    let b1 = scale
        * match pass {
            Pass::Low => 1.0 - cosine,
            Pass::High => -1.0 - cosine,
        };
    let b0 = b1.abs() / 2.0;
    Coefficients { a1: -2.0 * cosine * scale, a2: (1.0 - damping) * scale, b0, b1, b2: b0 }
}

pub(super) struct Ear {
    band: &'static Band,
    filters: [DirectForm2Transposed<f32>; 3],
    slice: usize,
    /// Filtered samples that wait for the loudness of what follows them.
    waiting: Vec<f32>,
    /// The loudness of each whole slice of those, and of the `reach` before them.
    loudness: VecDeque<f32>,
    trigger: Trigger,
    decoder: Decoder,
}

impl Ear {
    pub(super) fn new(band: &'static Band, rate: f64) -> Self {
        let filter = |(pass, hertz): (_, f32)| {
            let of_nyquist = (2.0 * hertz / rate as f32).min(0.9);
            DirectForm2Transposed::new(butterworth(pass, of_nyquist))
        };
        let (low, high) = band.pass;
        Self {
            band,
            filters: [(Pass::Low, high), (Pass::High, low), (Pass::Low, OUTLINE)].map(filter),
            slice: (SLICE * rate) as usize,
            waiting: Vec::new(),
            loudness: vec![0.0; band.reach].into(),
            trigger: Trigger::new(rate),
            decoder: Decoder::default(),
        }
    }

    pub(super) fn hear(&mut self, samples: &[f32]) {
        self.filter(samples);
        let &Band { reach, thresholds, is_for_bursts, .. } = self.band;
        let slices = self.waiting.chunks_exact(self.slice);
        self.loudness.extend(slices.clone().skip(self.loudness.len() - reach).map(loudness));
        let mut done = 0;
        for (slice, around) in slices.zip(self.loudness.make_contiguous().windows(2 * reach + 1)) {
            let loudest = around.iter().copied().fold(FLOOR, f32::max);
            self.trigger.hear(slice, thresholds.map(|share| share * loudest), |is_high, length| {
                if is_for_bursts {
                    self.decoder.push_outline(is_high, length);
                } else {
                    self.decoder.push(length);
                }
            });
            done += 1;
        }
        self.loudness.drain(..done);
        self.waiting.drain(..done * self.slice);
    }

    pub(super) fn finish(mut self) -> Vec<Heard> {
        self.hear(&vec![0.0; (self.band.reach + 2) * self.slice]);
        self.decoder.finish()
    }

    fn filter(&mut self, samples: &[f32]) {
        let [mut low_pass, mut high_pass, mut outline] = self.filters;
        let passed = samples.iter().map(|sample| high_pass.run(low_pass.run(sample + FLOOR)));
        if self.band.is_for_bursts {
            self.waiting.extend(passed.map(|sample| outline.run(sample.abs() + FLOOR)));
        } else {
            self.waiting.extend(passed);
        }
        self.filters = [low_pass, high_pass, outline];
    }
}

/// The root of the mean square.
fn loudness(slice: &[f32]) -> f32 {
    (slice.iter().map(|sample| sample * sample).sum::<f32>() / slice.len() as f32).sqrt()
}
