//! Finding the data on a reel.

use super::Reel;
use super::directions::playing_order;
use super::part::PURE_DATA;
use crate::tape::{MOST_BLOCKS, MOST_BYTES};
use crate::{Block, Cause, Damage, Tape};

impl Reel {
    /// The tape that playing it gives. `unfinished` is why no more of its file was read.
    pub(crate) fn into_tape(self, unfinished: Option<Damage>) -> Tape {
        let (order, has_ended) = playing_order(&self.parts);
        let mut tape = Tape { unfinished, ..Tape::default() };
        let mut room = MOST_BYTES;
        for (step, &index) in order.iter().enumerate() {
            let part = &self.parts[index];
            let (number, offset) = part.place;
            room = room.saturating_sub(part.bytes.len());
            if room == 0
                || tape.blocks.len() > MOST_BLOCKS
                || (!has_ended && step + 1 == order.len())
            {
                tape.unfinished = Some(Damage::in_block(number, offset, Cause::PlaysTooLong));
                break;
            }
            tape.recordings += usize::from(part.is_recording());
            let Some(mut block) =
                part.data().and_then(|data| Block::new(data.to_vec(), number, offset))
            else {
                continue;
            };
            // Only tones that were played count, so that a loop cannot have others searched for ever.
            let before = order[..step].iter().rev().zip((0..index).rev());
            let before = before.map_while(|(&played, at)| (played == at).then(|| &self.parts[at]));
            let leader = before.take_while(|tone| tone.is_tone() && part.id() == PURE_DATA).count();
            block.parts = index - leader..index + 1;
            if part.generalised().is_some_and(|block| block.is_zx81()) {
                tape.add_zx81(block);
            } else {
                tape.blocks.push(block);
            }
        }
        Tape { reel: Some(self), ..tape }
    }
}
