//! An animated GIF of the screen.

use std::io::{self, Write};
use std::time::Duration;

use zxbasic_console::parts::FRAME;
use zxbasic_console::parts::bitmap::{Area, Bitmap, PALETTE};
use zxbasic_console::parts::drawing::blank_picture;
use zxbasic_interpreter::Picture;

/// GIF counts time in hundredths of a second.
const TICK: Duration = Duration::from_millis(10);
/// The last screen stays for this long before the film starts again.
const LAST_LOOK: Duration = Duration::from_secs(3);

pub(super) struct Film<W: Write> {
    encoder: gif::Encoder<W>,
    /// What the frames written so far add up to.
    written: Option<Bitmap>,
    /// The frame that waits for its length to be known.
    showing: Option<(Picture, Bitmap)>,
    shown_for: Duration,
}

impl<W: Write> Film<W> {
    pub(super) fn new(file: W) -> io::Result<Self> {
        let Bitmap { width, height, .. } = Bitmap::of(&blank_picture());
        let mut encoder =
            gif::Encoder::new(file, width as u16, height as u16, PALETTE.as_flattened())
                .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, written: None, showing: None, shown_for: Duration::ZERO })
    }

    pub(super) fn add(&mut self, picture: &Picture, time: Duration) -> io::Result<()> {
        if self.showing.as_ref().is_none_or(|(showing, _)| showing != picture) {
            let bitmap = Bitmap::of(picture);
            if self.showing.as_ref().is_some_and(|(_, showing)| *showing != bitmap) {
                self.write_frame()?;
            }
            self.showing = Some((picture.clone(), bitmap));
        }
        self.shown_for += time;
        Ok(())
    }

    pub(super) fn finish(mut self, last: Picture) -> io::Result<()> {
        self.add(&last, LAST_LOOK)?;
        self.write_frame()?;
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }

    /// Writes what the waiting frame changed. Viewers slow down a frame that is shorter than the
    /// television's, so such a one is dropped and its time goes to the next.
    fn write_frame(&mut self) -> io::Result<()> {
        let Some((_, bitmap)) = self.showing.take().filter(|_| self.shown_for >= FRAME) else {
            return Ok(());
        };
        let area = match &self.written {
            None => Area { left: 0, top: 0, width: bitmap.width, height: bitmap.height },
            Some(written) => {
                bitmap.difference(written).unwrap_or(Area { left: 0, top: 0, width: 1, height: 1 })
            }
        };
        let changed = bitmap.sampled(
            &Vec::from_iter(area.left..area.right()),
            &Vec::from_iter(area.top..area.bottom()),
        );
        let frame = gif::Frame {
            delay: u16::try_from(self.shown_for.as_nanos() / TICK.as_nanos()).unwrap_or(u16::MAX),
            left: area.left as u16,
            top: area.top as u16,
            width: area.width as u16,
            height: area.height as u16,
            buffer: changed.pixels.into(),
            ..gif::Frame::default()
        };
        self.shown_for = Duration::from_nanos((self.shown_for.as_nanos() % TICK.as_nanos()) as u64);
        self.written = Some(bitmap);
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use zxbasic_console::parts::drawing::picture_of;

    #[test]
    fn frames_hold_only_changes_and_keep_time() {
        let mut file = Vec::new();
        let mut film = Film::new(&mut file).unwrap();
        for (text, milliseconds) in [("", 500), ("", 500), ("too brief", 10), ("█", 90)] {
            film.add(&picture_of(&[text]), Duration::from_millis(milliseconds)).unwrap();
        }
        film.finish(picture_of(&["█ █"])).unwrap();

        let frames: Vec<_> = gif::Decoder::new(&file[..])
            .unwrap()
            .into_iter()
            .map(|frame| frame.map(|frame| (frame.left, frame.width, frame.delay)).unwrap())
            .collect();
        assert_eq!(frames, [(0, 320, 100), (32, 8, 10), (48, 8, 300)]);
    }
}
