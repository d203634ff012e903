//! `.wav`: a recording of a cassette, or sound to play into a machine.

mod ear;
mod layout;
mod trigger;
mod writing;

use std::io::{self, Read};
use std::time::Duration;

use ear::{BANDS, Ear};
use layout::Layout;
pub use writing::{LONGEST_WRITTEN, write};

use crate::{Cause, Damage, Tape, sound};

/// The longest recording that is read.
pub const LONGEST: Duration = crate::limits::LONGEST_RECORDING;

/// Faster sampling adds only hiss and work, so its samples are averaged down to about this rate.
const ENOUGH_RATE: u32 = 22_000;
/// How many of the averaged samples are taken at a time.
const BATCH: usize = 4096;

/// Reads a tape. What is wrong with it is in [`Tape::damage`].
pub fn read(bytes: &[u8]) -> Tape {
    listen(bytes, Some(bytes.len() as u64), |_, _| {}).unwrap_or_default()
}

/// Reads a tape from a file that may be too big for memory. With the file's `size`, one that is
/// past [`LONGEST`] is refused at once. `progress` is told how much has been heard, and of how much.
pub fn listen(
    mut source: impl Read,
    size: Option<u64>,
    mut progress: impl FnMut(Duration, Option<Duration>),
) -> io::Result<Tape> {
    let layout = match Layout::read(&mut source)? {
        Ok(layout) => layout,
        Err(damage) => return Ok(Tape::unreadable(damage)),
    };
    let too_long = || Ok(Tape::unreadable(Damage::at(0, Cause::RecordingTooLong)));
    let whole = size.map(|size| layout.duration(size));
    if whole.is_some_and(|whole| whole.as_secs() > LONGEST.as_secs()) {
        return too_long();
    }
    let group = (layout.rate / ENOUGH_RATE).max(1);
    let rate = f64::from(layout.rate) / f64::from(group);
    // Either channel may be dead, or the other upside down, so each is heard alone.
    let ears = |_| BANDS.each_ref().map(|band| Ear::new(band, rate));
    let mut channels: Vec<_> = (0..layout.channels).map(ears).collect();

    // The length in the header is often wrong, and what may follow the sound is only a click.
    let batch = BATCH * group as usize * layout.frame_size();
    let (mut bytes, mut samples, mut total) = (Vec::with_capacity(batch), Vec::new(), 0);
    while source.by_ref().take(batch as u64).read_to_end(&mut bytes)? > 0 {
        for (channel, ears) in channels.iter_mut().enumerate() {
            layout.decode(&bytes, channel, group as usize, &mut samples);
            ears.iter_mut().for_each(|ear| ear.hear(&samples));
        }
        total += bytes.len() as u64;
        bytes.clear();
        if layout.duration(total).as_secs() > LONGEST.as_secs() {
            return too_long();
        }
        progress(layout.duration(total), whole);
    }
    let readings = channels.into_iter().flatten().flat_map(Ear::finish).collect();
    Ok(Tape::of_heard(&sound::likeliest(readings), None).or_recording())
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    matches!(bytes.get(..4), Some(b"RIFF" | b"RF64")) && bytes.get(8..12) == Some(b"WAVE")
}
