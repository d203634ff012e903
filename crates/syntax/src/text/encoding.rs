//! Bytes to Unicode, for files, pipes and keys alike, and back again without loss.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use encoding_rs::{DecoderResult, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::is_line_end;

const BYTE_ORDER_MARK: char = '\u{FEFF}';

/// The text of a whole file, whatever its encoding, without its byte-order mark.
pub fn decode(bytes: &[u8]) -> String {
    Encoding::of(bytes, true).0.decode(bytes).0.into_owned()
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Encoding(&'static encoding_rs::Encoding);

impl Encoding {
    pub(super) const UTF_8: Self = Self(&encoding_rs::UTF_8_INIT);

    /// The encoding of the text that `bytes` are the whole of, or else the start of.
    ///
    /// Nothing is detected by statistics, because a listing is not prose: `USR “a”` in Windows-1252
    /// passes for Russian. Of the old code pages that one has the machines' `£` and `©`.
    fn of(bytes: &[u8], is_whole: bool) -> Self {
        let is_utf8 =
            str::from_utf8(bytes).err().is_none_or(|cut| !is_whole && cut.error_len().is_none());
        Self(utf16(bytes).unwrap_or(if is_utf8 { UTF_8 } else { WINDOWS_1252 }))
    }

    /// The text of a file, with its byte-order mark if it has one. `None` if it is malformed.
    pub(super) fn decode(bytes: &[u8]) -> Option<(Self, String)> {
        let encoding = Self::of(bytes, true);
        let text = encoding.0.decode_without_bom_handling_and_without_replacement(bytes)?;
        Some((encoding, text.into_owned()))
    }

    pub(super) fn is_utf8(self) -> bool {
        self.0 == UTF_8
    }

    /// The bytes of `text`, with `?` for a character that the encoding lacks.
    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        let byte = |character: &str| match self.0.encode(character) {
            (bytes, _, false) => bytes[0],
            _ => b'?',
        };
        // The library reads UTF-16, but does not write it.
        match self.0 {
            it if it == UTF_8 => text.into(),
            it if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            it if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            it if let (bytes, _, false) = it.encode(text) => bytes.into_owned(),
            _ => text.split_inclusive(|_| true).map(byte).collect(),
        }
    }
}

/// UTF-16 shows by its mark. Our only guess is that it also shows by two ASCII characters.
fn utf16(start: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    match start {
        [1..=127, 0, 1..=127, 0, ..] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127, ..] => Some(UTF_16BE),
        _ => encoding_rs::Encoding::for_bom(start).map(|mark| mark.0).filter(|&it| it != UTF_8),
    }
}

/// Reads a pipe or a keyboard a character at a time, each line as [`decode`] reads a file.
///
/// What follows a line may not have been written yet, so it must have no say in how that is read.
#[derive(Debug, Default)]
pub struct Decoder {
    /// `None` while all of the line has been ASCII, which settles nothing.
    settled: Option<encoding_rs::Decoder>,
    has_started: bool,
    /// Bytes that may start a character of UTF-8, taken from the input to see what follows them.
    held: VecDeque<u8>,
}

impl Decoder {
    /// The next character, or `None` at the end. It consumes only that character's bytes, and waits
    /// for more only in the middle of one. A byte-order mark is dropped, and bytes that are no
    /// character give U+FFFD.
    ///
    /// # Errors
    /// Those of `input`. The call can be made again, and nothing is lost.
    pub fn next_char(&mut self, input: &mut impl BufRead) -> io::Result<Option<char>> {
        loop {
            if let (Some(decoder), Some(&byte)) = (&mut self.settled, self.held.front()) {
                let (character, read) = feed(decoder, &[byte]);
                self.held.drain(..read);
                if character.is_some() {
                    return Ok(character);
                }
                continue;
            }
            let shown = match input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                shown => shown?,
            };
            let is_end = shown.is_empty();
            let (character, read) = self.step(shown);
            input.consume(read);
            if character.is_some_and(is_line_end) {
                self.settled.take_if(|decoder| decoder.encoding().is_ascii_compatible());
            }
            if character.is_some() || is_end && self.held.is_empty() {
                return Ok(character);
            }
        }
    }

    /// Any character that the start of `shown` completes, and how many bytes were taken.
    fn step(&mut self, shown: &[u8]) -> (Option<char>, usize) {
        if let Some(decoder) = &mut self.settled {
            return feed(decoder, &shown[..shown.len().min(1)]);
        }
        let is_utf16 = !self.has_started && utf16(shown).is_some();
        self.has_started |= !shown.is_empty();
        if self.held.is_empty() && !is_utf16 && shown.first().is_none_or(u8::is_ascii) {
            return (shown.first().copied().map(char::from), shown.len().min(1));
        }
        let ends_line = |&byte: &u8| byte.is_ascii() && is_line_end(byte.into());
        let line = shown.split_inclusive(ends_line).next().filter(|_| !is_utf16);
        let sample = [self.held.make_contiguous(), line.unwrap_or(shown)].concat();
        let is_cut_short = str::from_utf8(&sample)
            .is_err_and(|cut| cut.valid_up_to() == 0 && cut.error_len().is_none());
        if is_cut_short && !shown.is_empty() {
            self.held.extend(shown);
            return (None, shown.len());
        }
        let encoding = Encoding::of(&sample, shown.is_empty());
        self.settled = Some(encoding.0.new_decoder_without_bom_handling());
        (None, 0)
    }
}

/// Any character that one more byte completes, or that the end cuts short if `byte` is empty, and
/// how many bytes were taken.
fn feed(decoder: &mut encoding_rs::Decoder, byte: &[u8]) -> (Option<char>, usize) {
    let (mut text, is_end) = ([0; 8], byte.is_empty());
    let (result, read, written) =
        decoder.decode_to_utf8_without_replacement(byte, &mut text, is_end);
    if is_end {
        // A terminal can be read on after its end, which a decoder cannot.
        *decoder = decoder.encoding().new_decoder_without_bom_handling();
    }
    let character = match result {
        DecoderResult::Malformed(..) => Some(char::REPLACEMENT_CHARACTER),
        _ => str::from_utf8(&text[..written]).ok().and_then(|text| text.chars().next()),
    };
    (character.filter(|&character| character != BYTE_ORDER_MARK), read)
}
