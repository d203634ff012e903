//! The tape that the blocks in a file of sound make.

use crate::limits::MOST_BLOCKS;
use crate::reel::part::USUAL_PAUSE;
use crate::reel::{Part, Reel};
use crate::sound::Heard;
use crate::timing::MILLISECOND;
use crate::{Block, Cause, Damage, Tape, Time};

impl Tape {
    /// The tape of a file that is all sound, in which the place of a block is its time.
    pub(crate) fn of_heard(all: &[Heard], unfinished: Option<Damage>) -> Self {
        let (mut tape, mut parts) = (Self { unfinished, ..Self::default() }, Vec::new());
        for (index, heard) in all.iter().enumerate() {
            let Some(mut block) = heard.to_block(index + 1, 0) else { continue };
            block.time = Some(Time::after(heard.start));
            if index == MOST_BLOCKS {
                tape.unfinished = Some(block.damage(Cause::TooManyBlocks));
                break;
            }
            block.parts = parts.len()..parts.len() + 1;
            let Some(timing) = heard.timing else {
                parts.push(Part::of_zx81(&heard.bytes));
                tape.add_zx81(block);
                continue;
            };
            let pause = all.get(index + 1).map_or(USUAL_PAUSE, |next| {
                let milliseconds = next.start.saturating_sub(heard.span.end) / MILLISECOND;
                milliseconds.try_into().unwrap_or(u16::MAX)
            });
            parts.push(Part::of_data(&heard.bytes, timing, pause));
            tape.blocks.push(block);
        }
        Self { reel: Some(Reel::new(parts)), ..tape }
    }

    /// The same, with words about it at the start.
    pub(crate) fn described(mut self, descriptions: Vec<Part>) -> Self {
        let zx81_blocks = self.zx81_files.iter_mut().map(|file| &mut file.block);
        for Block { parts, .. } in self.blocks.iter_mut().chain(zx81_blocks) {
            *parts = parts.start + descriptions.len()..parts.end + descriptions.len();
        }
        if let Some(reel) = &mut self.reel {
            reel.parts.splice(..0, descriptions);
        }
        self
    }

    /// The same, counted as one recording if nothing was found in it.
    pub(crate) fn or_recording(self) -> Self {
        let is_empty = self.blocks.is_empty() && self.zx81_files.is_empty();
        Self { recordings: self.recordings.max(is_empty.into()), ..self }
    }
}
