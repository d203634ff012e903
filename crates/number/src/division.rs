//! The one way in which the TS2068's arithmetic differs from the Spectrum's.

use crate::{Error, Number};

/// How a ROM ends a quotient. Its methods are the functions that divide on their way; those of
/// [`Number`] by the same names are [`Short`](Self::Short).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Division {
    /// Sinclair's ROMs work out one bit too few, so that `.5` is just under `1/2`.
    #[default]
    Short,
    /// The TS2068's has that bit, and rounds every quotient.
    Rounded,
}

impl Division {
    /// `dividend / divisor`.
    #[inline(always)]
    pub fn divide(self, dividend: Number, divisor: Number) -> Result<Number, Error> {
        dividend.unpack().divided_by(divisor.unpack(), self).ok_or(Error::NumberTooBig)?.pack()
    }
}
