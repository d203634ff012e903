//! Pulses that are given by their lengths in samples.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use flate2::bufread::ZlibDecoder;

use super::{Signal, Sink};
use crate::Cause;

const PLAIN: u8 = 1;
const ZLIB: u8 = 2;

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
