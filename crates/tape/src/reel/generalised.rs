//! The generalised data block: a leader and data, each spelled in an alphabet of pulses.

use crate::Cause;
use crate::cursor::{Cursor, words};
use crate::sound::{Signal, Sink, bits};

/// Where the number of data symbols is among the fields.
const DATA_COUNT: std::ops::Range<usize> = 8..12;

/// The fields of a generalised block, after its length.
pub(crate) struct Generalised<'a> {
    /// All that comes before the data. Empty for a draft, which is never written.
    head: &'a [u8],
    leader_alphabet: Vec<Symbol<'a>>,
    /// Runs, each a symbol and a word that counts it.
    leader: &'a [u8],
    alphabet: Vec<Symbol<'a>>,
    symbols: usize,
    /// It may be cut short.
    data: &'a [u8],
}

/// Some pulses that stand for a number.
#[derive(Clone, Copy)]
struct Symbol<'a> {
    /// The level that it starts at.
    flags: u8,
    lengths: &'a [u8],
}

impl Symbol<'_> {
    fn pulses(self) -> impl Iterator<Item = u32> {
        words(self.lengths).take_while(|&length| length > 0).map(u32::from)
    }

    fn play(self, signal: &mut Signal<impl Sink>) -> Result<(), Cause> {
        match self.flags & 3 {
            0 => {}
            1 => signal.omit_edge(),
            level => signal.set_level(level == 3),
        }
        signal.spend(1)?;
        self.pulses().try_for_each(|length| signal.pulse(length.into()))
    }
}

impl<'a> Generalised<'a> {
    pub(crate) fn parse(fields: &'a [u8]) -> Result<Self, Cause> {
        let mut cursor = Cursor::new(fields);
        let _pause = cursor.take(2)?;
        let (runs, leader_shape) = (cursor.number(4)?, cursor.take(2)?);
        let (symbols, data_shape) = (cursor.number(4)?, cursor.take(2)?);
        if let (0, &[pulses @ 1..=255, 2]) = (runs, leader_shape)
            && symbols / 8 > fields.len().max(usize::from(u16::MAX))
        {
            return Self::parse_draft(fields, pulses.into());
        }
        let leader_alphabet = alphabet(&mut cursor, runs, leader_shape)?;
        let leader = cursor.take(runs.saturating_mul(3))?;
        let alphabet = alphabet(&mut cursor, symbols, data_shape)?;
        let (head, data) = fields.split_at(cursor.offset());
        Ok(Self { head, leader_alphabet, leader, alphabet, symbols, data })
    }

    /// EightyOne wrote ZX81 tapes to a draft of the format, whose symbols have no flags and whose
    /// data runs uncounted to the end. Its first pulses stand where the count would.
    fn parse_draft(fields: &'a [u8], most_pulses: usize) -> Result<Self, Cause> {
        let mut cursor = Cursor::new(fields);
        cursor.take(DATA_COUNT.start)?;
        let mut symbol =
            || cursor.take(2 * most_pulses).map(|lengths| Symbol { flags: 0, lengths });
        let alphabet = vec![symbol()?, symbol()?];
        let _bits_in_last_byte_and_pause = cursor.take(3)?;
        let (data, symbols) = (cursor.rest(), 8 * cursor.rest().len());
        Ok(Self { head: &[], leader_alphabet: Vec::new(), leader: &[], alphabet, symbols, data })
    }

    /// Its data, if that is plain bits: two symbols, of which the one for 0 is the shorter.
    pub(crate) fn bytes(&self) -> Option<&'a [u8]> {
        let [zero, one] = self.alphabet[..] else { return None };
        let length = self.symbols.div_ceil(8).min(self.data.len());
        (zero.pulses().sum::<u32>() < one.pulses().sum()).then(|| &self.data[..length])
    }

    /// Whether its bits are bursts of four and nine waves, where a Spectrum's are one wave each.
    pub(crate) fn is_zx81(&self) -> bool {
        self.alphabet.iter().all(|symbol| symbol.pulses().count() > 4)
    }

    pub(crate) fn play(&self, signal: &mut Signal<impl Sink>) -> Result<(), Cause> {
        let mut play = |symbol: Option<&Symbol>| symbol.ok_or(Cause::CorruptPacking)?.play(signal);
        for &[symbol, low, high] in self.leader.as_chunks().0 {
            let symbol = self.leader_alphabet.get(usize::from(symbol));
            (0..u16::from_le_bytes([low, high])).try_for_each(|_| play(symbol))?;
        }
        let (width, mut bits) =
            (self.alphabet.len().next_power_of_two().ilog2(), bits::of_bytes(self.data));
        let mut next =
            || (0..width).try_fold(0, |number, _| Some(number << 1 | usize::from(bits.next()?)));
        (0..self.symbols)
            .try_for_each(|_| play(next().and_then(|number| self.alphabet.get(number))))
    }

    /// Its fields, with other [`bytes`](Self::bytes).
    pub(crate) fn with_bytes(&self, bytes: &[u8]) -> Vec<u8> {
        if self.head.is_empty() {
            return Self::of_zx81(bytes);
        }
        let mut fields = [self.head, bytes].concat();
        fields[DATA_COUNT].copy_from_slice(&(8 * bytes.len()).to_le_bytes()[..4]);
        fields
    }

    /// The fields for what a ZX81 saves.
    pub(crate) fn of_zx81(bytes: &[u8]) -> Vec<u8> {
        const PAUSE_MILLISECONDS: u16 = 5000;
        const MOST_PULSES: usize = 18;
        let symbol = |waves: usize| {
            let mut pulses = [530u16, 520].repeat(waves);
            pulses[2 * waves - 1] = 4689;
            pulses.resize(MOST_PULSES, 0);
            [0].into_iter().chain(pulses.into_iter().flat_map(u16::to_le_bytes)).collect::<Vec<_>>()
        };
        let (no_leader, bits) = ([0; 6], (8 * bytes.len()).to_le_bytes());
        let counts = [
            &PAUSE_MILLISECONDS.to_le_bytes()[..],
            &no_leader,
            &bits[..4],
            &[MOST_PULSES as u8, 2],
        ];
        [&counts.concat(), &symbol(4), &symbol(9), bytes].concat()
    }
}

/// An alphabet is there only if something is spelled in it. A size of 0 stands for 256.
fn alphabet<'a>(
    cursor: &mut Cursor<'a>,
    uses: usize,
    shape: &[u8],
) -> Result<Vec<Symbol<'a>>, Cause> {
    let (most_pulses, size) = (usize::from(shape[0]), usize::from(shape[1].wrapping_sub(1)) + 1);
    let size = if uses == 0 { 0 } else { size };
    let symbol =
        |_| Ok(Symbol { flags: cursor.take(1)?[0], lengths: cursor.take(2 * most_pulses)? });
    (0..size).map(symbol).collect()
}
