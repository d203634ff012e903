//! How a `.wav` keeps its samples. hound is not used for this, since it refuses the odd-sized
//! chunks and unfinished lengths that recorders leave.

use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::time::Duration;

use super::is_evident;
use crate::cursor::{Cursor, word_at};
use crate::{Cause, Damage, Format};

const SIGNATURE_LENGTH: usize = 12;
const INTEGER: usize = 1;
const FLOAT: usize = 3;
/// The real encoding comes later in the chunk.
const EXTENSIBLE: usize = 0xFFFE;
const RATES: RangeInclusive<usize> = 4000..=768_000;
const CHANNELS: RangeInclusive<usize> = 1..=8;
/// Room for any cover picture, before the sound.
const LONGEST_HEAD: usize = 16 << 20;

pub(super) struct Layout {
    pub(super) rate: u32,
    pub(super) channels: usize,
    /// The bytes in one sample.
    width: usize,
    is_float: bool,
}

impl Layout {
    /// Reads up to the first sample.
    pub(super) fn read(source: &mut impl Read) -> io::Result<Result<Self, Damage>> {
        let mut take = |count: usize| {
            let mut bytes = Vec::new();
            source.take(count as u64).read_to_end(&mut bytes).map(|_| bytes)
        };
        let not_a_wav = |offset| Damage::at(offset, Cause::NotThisFormat(Format::Wav));
        if !is_evident(&take(SIGNATURE_LENGTH)?) {
            return Ok(Err(not_a_wav(0)));
        }
        let (mut offset, mut layout) = (SIGNATURE_LENGTH, None);
        loop {
            let head = take(8)?;
            let mut head = Cursor::new(&head);
            let (tag, length) = match head.take(4).and_then(|tag| Ok((tag, head.number(4)?))) {
                Ok((b"data", _)) => return Ok(layout.unwrap_or(Err(not_a_wav(offset)))),
                Ok(chunk) if offset.saturating_add(chunk.1) < LONGEST_HEAD => chunk,
                Ok(_) => return Ok(Err(not_a_wav(offset))),
                Err(cause) => return Ok(Err(Damage::at(offset, cause))),
            };
            let body = take(length.next_multiple_of(2))?;
            if tag == b"fmt " {
                layout = Some(Self::parse(&body).map_err(|cause| Damage::at(offset, cause)));
            }
            offset += 8 + body.len();
        }
    }

    fn parse(chunk: &[u8]) -> Result<Self, Cause> {
        let mut cursor = Cursor::new(chunk);
        let (encoding, channels, rate) = (cursor.number(2)?, cursor.number(2)?, cursor.number(4)?);
        let (_bytes_a_second, _frame_size) = (cursor.take(4)?, cursor.take(2)?);
        let width = cursor.number(2)?.div_ceil(8);
        let encoding = match encoding {
            EXTENSIBLE => word_at(chunk, 24).unwrap_or_default().into(),
            plain => plain,
        };
        if !matches!((encoding, width), (INTEGER, 1..=4) | (FLOAT, 4 | 8)) {
            return Err(Cause::CompressedSound);
        }
        if !RATES.contains(&rate) || !CHANNELS.contains(&channels) {
            return Err(Cause::OddSound { rate: rate as u32, channels: channels as u16 });
        }
        Ok(Self { rate: rate as u32, channels, width, is_float: encoding == FLOAT })
    }

    pub(super) fn frame_size(&self) -> usize {
        self.channels * self.width
    }

    /// How long so many bytes of samples play for.
    pub(super) fn duration(&self, bytes: u64) -> Duration {
        Duration::from_secs(bytes / self.frame_size() as u64) / self.rate
    }

    /// Replaces `samples` with those of one channel, from -1 to 1, each the mean of a `group`.
    pub(super) fn decode(
        &self,
        bytes: &[u8],
        channel: usize,
        group: usize,
        samples: &mut Vec<f32>,
    ) {
        let mut means = Means { bytes, channel, channels: self.channels, group, samples };
        let integer = |bytes| i32::from_le_bytes(bytes) as f32 / i32::MAX as f32;
        // One sample that is infinite, or no number, would stay in the filters for good.
        let tame = |float: f32| if float.abs() < 1e10 { float } else { 0.0 };
        match (self.width, self.is_float) {
            (1, _) => means.of(|[a]| integer([0, 0, 0, a ^ 0x80])),
            (2, _) => means.of(|[a, b]| integer([0, 0, a, b])),
            (3, _) => means.of(|[a, b, c]| integer([0, a, b, c])),
            (4, false) => means.of(integer),
            (4, true) => means.of(|bytes| tame(f32::from_le_bytes(bytes))),
            _ => means.of(|bytes| tame(f64::from_le_bytes(bytes) as f32)),
        }
    }
}

struct Means<'a> {
    bytes: &'a [u8],
    channel: usize,
    channels: usize,
    group: usize,
    samples: &'a mut Vec<f32>,
}

impl Means<'_> {
    fn of<const WIDTH: usize>(&mut self, value: impl Fn([u8; WIDTH]) -> f32) {
        let groups = self.bytes.as_chunks().0.chunks_exact(self.group * self.channels);
        self.samples.clear();
        self.samples.extend(groups.map(|all| {
            let own = (0..self.group).map(|frame| value(all[frame * self.channels + self.channel]));
            own.sum::<f32>() / self.group as f32
        }));
    }
}
