//! How the machine's time keeps step with the host's.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

/// One television frame.
pub const FRAME: Duration = Duration::from_millis(20);

/// How fast a machine runs: `real`, `max`, or a multiple of the real speed such as `4` or `0.5`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed(Option<f64>);

impl Speed {
    /// As fast as the original machine.
    pub const REAL: Self = Self(Some(1.0));
    /// As fast as this computer can.
    pub const MAX: Self = Self(None);

    /// The multiple of the real speed, unless there is no limit.
    pub(crate) fn factor(self) -> Option<f64> {
        self.0
    }
}

impl Default for Speed {
    fn default() -> Self {
        Self::REAL
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text, text.parse()) {
            ("real", _) => Ok(Self::REAL),
            ("max", _) => Ok(Self::MAX),
            (_, Ok(factor @ 0.001..=1e9)) => Ok(Self(Some(factor))),
            _ => {
                Err("expected real, max, or a multiple of the real speed from 0.001 to 1e9".into())
            }
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            None => f.write_str("max"),
            Some(1.0) => f.write_str("real"),
            Some(factor) => write!(f, "{factor}"),
        }
    }
}

/// Ties a moment on the machine's clock to a moment of the host's time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    tstates_per_second: f64,
    since: Duration,
    clock_then: u64,
}

impl Pace {
    /// A machine held up for longer than this does not race to catch up.
    const LONGEST_LAG: Duration = Duration::from_millis(500);

    pub(crate) fn new(tstates_per_second: f64, now: Duration, clock: u64) -> Self {
        Self { tstates_per_second, since: now, clock_then: clock }
    }

    /// The same pace, with a frame's work owed from the start.
    pub(crate) fn a_frame_ahead(self) -> Self {
        Self { clock_then: self.clock_then.saturating_add(self.tstates_in(FRAME)), ..self }
    }

    pub(crate) fn tstates_in(&self, time: Duration) -> u64 {
        (time.as_secs_f64() * self.tstates_per_second) as u64
    }

    /// When the machine's clock should read `clock`.
    pub(crate) fn moment_of(&self, clock: u64) -> Duration {
        let tstates = clock.saturating_sub(self.clock_then) as f64;
        self.since + Duration::from_secs_f64(tstates / self.tstates_per_second)
    }

    /// Starts afresh if `clock` is far behind at `now`.
    pub(crate) fn forgive_lag(&mut self, now: Duration, clock: u64) {
        if now > self.moment_of(clock) + Self::LONGEST_LAG {
            *self = Self { since: now, clock_then: clock, ..*self }.a_frame_ahead();
        }
    }

    /// The T-states by which `clock` is behind at `now`.
    pub(crate) fn owed(&mut self, now: Duration, clock: u64) -> u64 {
        self.forgive_lag(now, clock);
        let due = self.clock_then.saturating_add(self.tstates_in(now.saturating_sub(self.since)));
        due.saturating_sub(clock)
    }
}

#[cfg(test)]
mod tests {
    use zxbasic_interpreter::CLOCK_HZ;

    use super::*;

    #[test]
    fn speeds_are_words_or_positive_numbers() {
        for text in ["real", "max", "4", "0.5"] {
            assert_eq!(text.parse::<Speed>().unwrap().to_string(), text);
        }
        for text in ["", "0", "-1", "NaN", "inf", "fast"] {
            assert!(text.parse::<Speed>().is_err(), "{text}");
        }
    }

    #[test]
    fn a_short_lag_is_made_up_and_a_long_one_forgiven() {
        let start = Duration::from_secs(1);
        let mut pace = Pace::new(2.0 * CLOCK_HZ as f64, start, 1000);
        assert_eq!(pace.owed(start + Duration::from_millis(250), 1000), CLOCK_HZ / 2);
        assert_eq!(pace.owed(start + Duration::from_millis(250), CLOCK_HZ), 0);
        assert_eq!(pace.owed(start + Duration::from_secs(9), CLOCK_HZ), pace.tstates_in(FRAME));
    }
}
