//! `RND` and `RANDOMIZE`.

use zxbasic_number::Number;

use super::Rate;
use super::entropy::Entropy;

#[derive(Clone, Default)]
pub(crate) struct Random {
    seed: u16,
    /// What a bare `RANDOMIZE` sets the seed to.
    entropy: Option<Entropy>,
}

impl Random {
    pub(crate) fn seed(&self) -> u16 {
        self.seed
    }

    pub(crate) fn set_seed(&mut self, seed: u16) {
        self.seed = seed;
    }

    pub(crate) fn set_entropy(&mut self, entropy: impl FnMut() -> u16 + Send + 'static) {
        self.entropy = Some(Entropy::new(entropy));
    }

    /// Whether a clone can still be given the seeds that its original was.
    pub(crate) fn can_repeat(&self) -> bool {
        self.entropy.as_ref().is_none_or(Entropy::can_repeat)
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> Number {
        let (seed, value) = Number::random(self.seed);
        self.seed = seed;
        value
    }

    /// With 0 and no source of entropy it goes by the time, as the ROM reads FRAMES.
    pub(crate) fn randomize(&mut self, seed: u16, now: u64) {
        self.seed = match (seed, &mut self.entropy) {
            (0, Some(entropy)) => entropy.draw(),
            (0, None) => (now / Rate::SPECTRUM_48K.frame) as u16,
            (seed, _) => seed,
        };
    }
}
