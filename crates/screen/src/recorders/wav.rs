//! A WAV file of the speaker and the sound chip, in the machine's time.

use std::io::{self, Seek, Write};
use std::time::Duration;

use zxbasic_console::SAMPLE_RATE;
use zxbasic_console::parts::Beeper;
use zxbasic_interpreter::Event;

/// A fast run can be silent for days of the machine's time, so longer silences are cut to this.
const LONGEST_SILENCE: Duration = Duration::from_secs(30);
/// The format counts its bytes in 32 bits.
const MOST_SAMPLES: usize = (u32::MAX / 2 - 64) as usize;

pub(super) struct Wav<W: Write + Seek> {
    writer: hound::WavWriter<W>,
    beeper: Beeper,
}

impl<W: Write + Seek> Wav<W> {
    pub(super) fn new(file: W, clock_hz: u64) -> io::Result<Self> {
        let spec = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let writer = hound::WavWriter::new(file, spec).map_err(io::Error::other)?;
        Ok(Self { writer, beeper: Beeper::new(clock_hz) })
    }

    pub(super) fn record(&mut self, event: &Event) -> io::Result<()> {
        self.beeper.play(event, 1.0, LONGEST_SILENCE);
        self.write_samples()
    }

    pub(super) fn finish(mut self, clock: u64) -> io::Result<()> {
        self.beeper.rest_until(clock, 1.0, LONGEST_SILENCE);
        let written = self.write_samples();
        self.writer.finalize().map_err(io::Error::other).and(written)
    }

    fn write_samples(&mut self) -> io::Result<()> {
        let mut samples = self.beeper.take_samples();
        if self.writer.len() as usize + samples.len() > MOST_SAMPLES {
            return Err(io::Error::other("a WAV file holds no more than 4 GB"));
        }
        samples.try_for_each(|sample| self.writer.write_sample(sample)).map_err(io::Error::other)
    }
}
