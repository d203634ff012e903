//! The console's speed.

use std::fmt;
use std::str::FromStr;

/// How fast a machine runs: `real`, `max`, or a multiple of the real speed such as `4` or `0.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Speed(pub(super) zxbasic_console::Speed);

impl Speed {
    /// As fast as the original machine.
    pub const REAL: Self = Self(zxbasic_console::Speed::REAL);
    /// As fast as this computer can.
    pub const MAX: Self = Self(zxbasic_console::Speed::MAX);
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
