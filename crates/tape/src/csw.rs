//! `.csw`: the length of each pulse, in samples. Versions 1.01 and 2.00 of the format.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use flate2::bufread::ZlibDecoder;

use crate::cursor::Cursor;
use crate::sound::{Decoder, Signal, Sink};
use crate::{Cause, Damage, Format, Tape};

const SIGNATURE: &[u8] = b"Compressed Square Wave\x1A";
const PLAIN: u8 = 1;
const ZLIB: u8 = 2;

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

/// The body of a `.csw`, which a block of a `.tzx` can hold too.
pub(crate) struct Pulses<'a> {
    pub(crate) rate: u32,
    pub(crate) packing: u8,
    pub(crate) data: &'a [u8],
}

impl Pulses<'_> {
    pub(crate) fn play(&self, signal: &mut Signal<impl Sink>) -> Result<(), Cause> {
        match self.packing {
            PLAIN => self.play_from(self.data, signal, Cause::Truncated { missing: 1 }),
            ZLIB => {
                let unpacked = BufReader::new(ZlibDecoder::new(self.data));
                self.play_from(unpacked, signal, Cause::PackingCutShort)
            }
            _ => Err(Cause::CorruptPacking),
        }
    }

    fn play_from(
        &self,
        mut data: impl BufRead,
        signal: &mut Signal<impl Sink>,
        cut_short: Cause,
    ) -> Result<(), Cause> {
        loop {
            match next_length(&mut data) {
                Ok(Some(samples)) => signal.samples(samples, self.rate)?,
                Ok(None) => return Ok(()),
                Err(error) if error.kind() == ErrorKind::UnexpectedEof => return Err(cut_short),
                Err(_) => return Err(Cause::CorruptPacking),
            }
        }
    }
}

/// A length is one byte, or a zero and then four.
fn next_length(data: &mut impl BufRead) -> io::Result<Option<u32>> {
    match data.bytes().next().transpose()? {
        Some(0) => {
            let mut long = [0; 4];
            data.read_exact(&mut long).map(|()| Some(u32::from_le_bytes(long)))
        }
        short => Ok(short.map(u32::from)),
    }
}
