//! A tape as sound that a real machine loads.

use std::io::Cursor;
use std::time::Duration;

use hound::{SampleFormat, WavSpec, WavWriter};

use crate::Tape;
use crate::sound::{Level, Signal, Sink};
use crate::timing::{MILLISECOND, SECOND};

/// The longest sound that is written: a side of the longest cassette.
pub const LONGEST_WRITTEN: Duration = Duration::from_secs(3600);

const SPEC: WavSpec = WavSpec {
    channels: 1,
    sample_rate: 44100,
    bits_per_sample: 8,
    sample_format: SampleFormat::Int,
};
/// Loud, as the machines need, with room for the overshoot of a player's resampling.
const PEAK: i8 = 100;
/// Players often fade in, and a ZX81 waits for silence.
const LEAD_IN: u64 = SECOND;
const IN_MEMORY: &str = "a vector takes any number of bytes";

/// Writes a tape, with its own timings, tones and pauses, unless it is past [`LONGEST_WRITTEN`].
pub fn write(tape: &Tape) -> Option<Vec<u8>> {
    let length = play(tape, Unheard)?;
    if length > LONGEST_WRITTEN.as_secs() * SECOND {
        return None;
    }
    let mut file = Cursor::new(Vec::with_capacity(samples_in(length) as usize + 64));
    let mut writer = WavWriter::new(&mut file, SPEC).expect(IN_MEMORY);
    play(tape, Recorder { writer: &mut writer, now: 0 })?;
    // A chunk has an even length.
    if writer.len() % 2 == 1 {
        writer.write_sample(0i8).expect(IN_MEMORY);
    }
    writer.finalize().expect(IN_MEMORY);
    Some(file.into_inner())
}

/// How long it played for, if it came to an end.
fn play(tape: &Tape, sink: impl Sink) -> Option<u64> {
    let mut signal = Signal::new(sink);
    signal.pause(LEAD_IN).ok()?;
    tape.to_reel().played().try_for_each(|part| part.play(&mut signal)).ok()?;
    signal.pause(SECOND / 10).ok()?;
    // Some decoders take a block only when they have seen the end of the silence after it.
    (0..2).try_for_each(|_| signal.pulse(MILLISECOND)).ok()?;
    signal.pause(SECOND / 10).ok()?;
    signal.sink();
    Some(signal.now)
}

fn samples_in(t_states: u64) -> u64 {
    t_states * u64::from(SPEC.sample_rate) / SECOND
}

struct Unheard;

impl Sink for Unheard {
    fn hold(&mut self, _: Level, _: u64) {}
}

struct Recorder<'a, 'f> {
    writer: &'a mut WavWriter<&'f mut Cursor<Vec<u8>>>,
    now: u64,
}

impl Sink for Recorder<'_, '_> {
    fn hold(&mut self, level: Level, length: u64) {
        let sample = match level {
            Level::Low => -PEAK,
            Level::High => PEAK,
            Level::Silent => 0,
        };
        self.now += length;
        for _ in self.writer.len().into()..samples_in(self.now) {
            self.writer.write_sample(sample).expect(IN_MEMORY);
        }
    }
}
