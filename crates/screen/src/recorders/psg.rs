//! A PSG file: the writes to the sound chip, frame by frame, as chiptune players take them.

use std::io::{self, Read, Write};

use zxbasic_interpreter::Event;

const HEADER: [u8; 16] = *b"PSG\x1A\0\0\0\0\0\0\0\0\0\0\0\0";
const FRAME_MARK: u8 = 0xFF;
/// A fast run can leave the chip alone for days of the machine's time. This is about five minutes.
const LONGEST_GAP: u64 = 15_000;

pub(super) struct Psg<W> {
    file: W,
    frame_length: u64,
    /// How many frames have begun.
    frames: u64,
}

impl<W: Write> Psg<W> {
    pub(super) fn new(mut file: W, frame_length: u64) -> io::Result<Self> {
        file.write_all(&HEADER)?;
        Ok(Self { file, frame_length, frames: 0 })
    }

    pub(super) fn record(&mut self, event: &Event) -> io::Result<()> {
        let &Event::SoundChip { at, register, value } = event else { return Ok(()) };
        self.mark_frames(at)?;
        self.file.write_all(&[register, value])
    }

    pub(super) fn is_empty(&self) -> bool {
        self.frames == 0
    }

    pub(super) fn finish(mut self, clock: u64) -> io::Result<()> {
        self.mark_frames(clock)?;
        self.file.flush()
    }

    fn mark_frames(&mut self, clock: u64) -> io::Result<()> {
        let frames = clock / self.frame_length + 1;
        let begun = frames.saturating_sub(std::mem::replace(&mut self.frames, frames));
        io::copy(&mut io::repeat(FRAME_MARK).take(begun.min(LONGEST_GAP)), &mut self.file).map(drop)
    }
}
