//! `.csw`: the length of each pulse, in samples. Versions 1.01 and 2.00 of the format.

use crate::cursor::Cursor;
use crate::sound::{Decoder, Pulses, Signal};
use crate::{Cause, Damage, Format, Tape};

const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";

/// Reads a tape. What is wrong with it is in [`Tape::damage`].
pub fn read(bytes: &[u8]) -> Tape {
    let pulses = match header(&mut Cursor::new(bytes)) {
        Ok(pulses) => pulses,
        Err(cause) => return Tape::unreadable(Damage::at(0, cause)),
    };
    let mut signal = Signal::new(Decoder::default());
    let unfinished = pulses.play(&mut signal).err().map(|cause| Damage::at_time(signal.now, cause));
    let heard = std::mem::take(signal.sink()).finish();
    Tape { pulses: signal.pulses, ..Tape::of_heard(&heard, unfinished).or_recording() }
}

pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    bytes.starts_with(SIGNATURE)
}

fn header<'a>(cursor: &mut Cursor<'a>) -> Result<Pulses<'a>, Cause> {
    if cursor.take(SIGNATURE.len())? != SIGNATURE {
        return Err(Cause::NotThisFormat(Format::Csw));
    }
    let (rate, packing) = match cursor.take(2)?[0] {
        1 => (cursor.number(2)?, cursor.take(5)?[0]),
        2 => {
            let (rate, _pulse_count) = (cursor.number(4)?, cursor.take(4)?);
            let (packing, _first_level) = (cursor.take(1)?[0], cursor.take(1)?);
            let (extension, _maker) = (cursor.number(1)?, cursor.take(16)?);
            cursor.take(extension)?;
            (rate, packing)
        }
        version => return Err(Cause::UnknownVersion(version)),
    };
    Ok(Pulses { rate: rate as u32, packing, data: cursor.rest() })
}
