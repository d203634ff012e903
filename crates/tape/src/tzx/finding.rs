//! Finding the data on a reel.

use crate::limits::{MOST_BLOCKS, MOST_BYTES};
use crate::reel::part::PURE_DATA;
use crate::reel::{Reel, playing_order};
use crate::sound::{Decoder, Signal};
use crate::{Block, Cause, Damage, Tape};

struct Finder<'a> {
    reel: &'a Reel,
    tape: Tape,
    signal: Signal<Decoder>,
    /// The indexes of the tones and recordings that have come since the last data or pause.
    sounds: Vec<usize>,
}

impl Reel {
    /// The tape that playing it gives. `unfinished` is why no more of its file was read.
    pub(crate) fn into_tape(self, unfinished: Option<Damage>) -> Tape {
        let (order, has_ended) = playing_order(&self.parts);
        let (tape, signal) =
            (Tape { unfinished, ..Tape::default() }, Signal::new(Decoder::default()));
        let mut finder = Finder { reel: &self, tape, signal, sounds: Vec::new() };
        let mut room = MOST_BYTES;
        for (step, &index) in order.iter().enumerate() {
            let (part, is_last) = (&self.parts[index], step + 1 == order.len());
            room = room.saturating_sub(part.bytes.len());
            let is_full = room == 0 || finder.tape.blocks.len() > MOST_BLOCKS;
            if is_full || (!has_ended && is_last) || finder.add(index, is_last).is_err() {
                let (number, offset) = part.place;
                finder.tape.unfinished =
                    Some(Damage::in_block(number, offset, Cause::PlaysTooLong));
                break;
            }
        }
        let Finder { tape, signal, .. } = finder;
        Tape { reel: Some(self), pulses: signal.pulses, ..tape }
    }
}

impl Finder<'_> {
    fn add(&mut self, index: usize, is_last: bool) -> Result<(), Cause> {
        let parts = &self.reel.parts;
        let (part, data) = (&parts[index], parts[index].data());
        if part.is_sound() {
            self.sounds.push(index);
        }
        let leader = if part.id() == PURE_DATA { self.tones_before(index) } else { 0 };
        if data.is_some() || part.pause() > 0 || is_last {
            self.listen()?;
        }
        let (number, offset) = part.place;
        if let Some(mut block) = data.and_then(|data| Block::new(data.to_vec(), number, offset)) {
            block.parts = index - leader..index + 1;
            self.keep(block, part.generalised().is_some_and(|block| block.is_zx81()));
        }
        Ok(())
    }

    /// How many of the parts just before this one are tones that have just been played.
    fn tones_before(&self, index: usize) -> usize {
        let before = self.sounds.iter().rev().zip((0..index).rev());
        before.take_while(|&(&played, at)| played == at && self.reel.parts[at].is_tone()).count()
    }

    /// Finds the blocks in the sounds that have come. Each of them is made by all of those.
    fn listen(&mut self) -> Result<(), Cause> {
        let (sounds, parts) = (std::mem::take(&mut self.sounds), &self.reel.parts);
        let (Some(&first), Some(&last)) = (sounds.iter().min(), sounds.iter().max()) else {
            return Ok(());
        };
        let played = sounds.iter().try_for_each(|&index| parts[index].play(&mut self.signal));
        let all = std::mem::take(self.signal.sink()).finish();
        if all.is_empty() {
            self.tape.recordings += sounds.iter().filter(|&&it| parts[it].is_recording()).count();
        }
        let (number, offset) = parts[first].place;
        for heard in all.into_iter().take(MOST_BLOCKS) {
            if let Some(mut block) = heard.to_block(number, offset) {
                block.parts = first..last + 1;
                self.keep(block, heard.timing.is_none());
            }
        }
        played
    }

    fn keep(&mut self, block: Block, is_zx81: bool) {
        if is_zx81 { self.tape.add_zx81(block) } else { self.tape.blocks.push(block) }
    }
}
