//! Playing what a file says about its sound, for the decoder or for a recording.

use crate::Cause;
use crate::timing::{MILLISECOND, SECOND};

/// Six times what a side of a cassette holds, and few enough to play in a second or so.
const MOST_PULSES: usize = 50_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Low,
    High,
    Silent,
}

/// Where sound goes. No two levels in a row are the same.
pub(crate) trait Sink {
    fn hold(&mut self, level: Level, length: u64);
}

/// Joins pulses that have no edge between them, and stops a file that would play for ever.
pub(crate) struct Signal<S> {
    sink: S,
    is_next_high: bool,
    /// What the sink has not had yet, since it may go on.
    held: (Level, u64),
    /// How long it has played.
    pub(crate) now: u64,
    pub(crate) pulses: usize,
}

impl<S: Sink> Signal<S> {
    pub(crate) fn new(sink: S) -> Self {
        Self { sink, is_next_high: true, held: (Level::Silent, 0), now: 0, pulses: 0 }
    }

    /// Gives the next pulse this level, where it would have had the opposite of the last.
    pub(crate) fn set_level(&mut self, is_high: bool) {
        self.is_next_high = is_high;
    }

    /// Gives the next pulse the level of the last.
    pub(crate) fn omit_edge(&mut self) {
        self.is_next_high ^= true;
    }

    /// Counts work that may play nothing as if it were so many pulses.
    pub(crate) fn spend(&mut self, pulses: usize) -> Result<(), Cause> {
        self.pulses += pulses;
        if self.pulses > MOST_PULSES { Err(Cause::PlaysTooLong) } else { Ok(()) }
    }

    pub(crate) fn pulse(&mut self, length: u64) -> Result<(), Cause> {
        self.hold(if self.is_next_high { Level::High } else { Level::Low }, length);
        self.is_next_high ^= true;
        self.spend(1)
    }

    pub(crate) fn pulses(&mut self, lengths: impl IntoIterator<Item = u16>) -> Result<(), Cause> {
        lengths.into_iter().try_for_each(|length| self.pulse(length.into()))
    }

    /// A pulse that is measured in samples.
    pub(crate) fn samples(&mut self, count: u32, rate: u32) -> Result<(), Cause> {
        self.pulse(u64::from(count) * SECOND / u64::from(rate.max(1)))
    }

    /// Silence, after the edge without which the last pulse would have no end.
    pub(crate) fn pause(&mut self, length: u64) -> Result<(), Cause> {
        if length > 0 {
            let tail = if self.held.0 == Level::Silent { 0 } else { length.min(MILLISECOND) };
            self.pulse(tail)?;
            self.hold(Level::Silent, length - tail);
            self.is_next_high = true;
        }
        Ok(())
    }

    /// The sink, once it has had everything.
    pub(crate) fn sink(&mut self) -> &mut S {
        self.flush(Level::Silent);
        &mut self.sink
    }

    fn hold(&mut self, level: Level, length: u64) {
        // No silence is worth more than a day, and so the clock cannot overflow.
        let length = length.min(24 * 3600 * SECOND);
        if length > 0 && level != self.held.0 {
            self.flush(level);
        }
        self.held.1 += length;
        self.now += length;
    }

    fn flush(&mut self, next: Level) {
        if let (level, length @ 1..) = std::mem::replace(&mut self.held, (next, 0)) {
            self.sink.hold(level, length);
        }
    }
}
