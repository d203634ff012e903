//! A decoded file, and the way from an offset in it to its line.

use std::ops::Range;
use std::sync::OnceLock;

use super::encoding::Encoding;
use super::{Place, is_line_end, lines};

/// The bytes from one landmark to the next. To note every line of a file of blank ones would take
/// many times its size.
const STRIDE: usize = 512;

#[derive(Debug)]
pub(super) struct Text {
    encoding: Encoding,
    text: String,
    /// Where the last line ends, which is before any padding.
    end: usize,
    /// The index and the start of some of the lines.
    landmarks: OnceLock<Vec<(usize, usize)>>,
}

impl Text {
    pub(super) fn new(encoding: Encoding, text: String) -> Self {
        Self { encoding, end: lines::unpadded(&text).len(), text, landmarks: OnceLock::new() }
    }

    /// Text that came from no file.
    pub(super) fn typed(text: &str) -> Self {
        Self::new(Encoding::UTF_8, text.to_owned())
    }

    pub(super) fn as_str(&self) -> &str {
        &self.text
    }

    /// Each line with its index, from the last landmark that `is_passed`.
    fn lines_from(
        &self,
        is_passed: impl Fn(&(usize, usize)) -> bool,
    ) -> impl Iterator<Item = (usize, Range<usize>)> {
        let landmarks = self.landmarks.get_or_init(|| {
            let mut landmarks: Vec<(usize, usize)> = Vec::new();
            for (index, line) in lines::all(&self.text).enumerate() {
                if landmarks.last().is_none_or(|&(_, start)| line.end >= start + STRIDE) {
                    landmarks.push((index, line.start));
                }
            }
            landmarks
        });
        let nearest = landmarks.get(landmarks.partition_point(is_passed).saturating_sub(1));
        let (index, start) = nearest.copied().unwrap_or((0, self.end));
        (index..).zip(lines::from(&self.text[..self.end], start))
    }

    /// The index of the line that an offset is in, and that line without its line end.
    pub(super) fn line_at(&self, offset: usize) -> (usize, Range<usize>) {
        let mut lines = self.lines_from(|&(_, start)| start <= offset);
        let first = lines.next().unwrap_or((0, self.end..self.end));
        lines.take_while(|(_, line)| line.start <= offset).last().unwrap_or(first)
    }

    /// Where the line of this index starts.
    pub(super) fn line_start(&self, wanted: usize) -> Option<usize> {
        let mut lines = self.lines_from(|&(index, _)| index <= wanted);
        lines.find(|&(index, _)| index == wanted).map(|(_, line)| line.start)
    }

    pub(super) fn place(&self, range: Range<usize>) -> Place {
        let (index, line) = self.line_at(range.start);
        let start = line.start.min(range.start);
        Place::new(index + 1, &self.text[start..line.end], range.start - start..range.end - start)
    }

    pub(super) fn end(&self) -> usize {
        self.end
    }

    /// The line that an offset is in, with its line end.
    pub(super) fn line_around(&self, offset: usize) -> Range<usize> {
        let (index, line) = self.line_at(offset);
        line.start..self.line_start(index + 1).unwrap_or(self.end)
    }

    /// The bytes of a file that holds `text` in this one's encoding.
    pub(super) fn encode(&self, text: &str) -> Vec<u8> {
        self.encoding.encode(text)
    }

    pub(super) fn line_end(&self) -> &str {
        let usual = ["\r\n", "\n", "\r"].into_iter().find(|end| self.text.contains(end));
        usual.or_else(|| self.text.matches(is_line_end).next()).unwrap_or("\n")
    }
}
