//! What a tape may have besides its data.

use std::collections::BTreeMap;

use crate::Tape;
use crate::reel::part::{
    ARCHIVE_INFO, CUSTOM_INFO, DESCRIPTION, GLUE, GROUP_END, GROUP_START, HARDWARE,
};
use crate::reel::part::{MESSAGE, PAUSE, USUAL_PAUSE};
use crate::reel::{Reel, playing_order};
use crate::timing::Timing;

/// Something on a tape that only some formats can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Extra {
    /// A title, a message or other words about the tape.
    Description,
    /// A tone, or some pulses, that is no part of a block.
    Tone,
    /// A silence of a length of its own.
    Pause,
    /// The timing of a block that is not at the ROM's speed.
    Timing,
    /// A block that is never played, or one for a tape player alone, or of an unknown kind.
    Other,
}

impl Extra {
    /// What to call one of them.
    pub fn name(self) -> &'static str {
        match self {
            Self::Description => "title or description block",
            Self::Tone => "tone",
            Self::Pause => "pause",
            Self::Timing => "turbo timing",
            Self::Other => "other block",
        }
    }
}

impl Tape {
    /// What it has besides its data and its [recordings](Self::recordings), and how many of each.
    pub fn extras(&self) -> Vec<(Extra, usize)> {
        let on_reel = self.reel.iter().flat_map(|reel| on_reel(reel, self));
        let mut counts = BTreeMap::new();
        for extra in on_reel {
            *counts.entry(extra).or_default() += 1;
        }
        counts.into_iter().collect()
    }
}

fn on_reel(reel: &Reel, tape: &Tape) -> Vec<Extra> {
    let (mut is_played, mut is_in_block) =
        (vec![false; reel.parts.len()], vec![false; reel.parts.len()]);
    playing_order(&reel.parts).0.into_iter().for_each(|index| is_played[index] = true);
    tape.blocks().iter().for_each(|block| is_in_block[block.parts.clone()].fill(true));
    // No two pauses in a recording are the same, and none is missed.
    let is_recorded = tape.blocks().iter().any(|block| block.time().is_some());
    let mut extras = Vec::new();
    for (index, part) in reel.parts.iter().enumerate() {
        let is_zx81 = part.generalised().is_some_and(|block| block.is_zx81());
        let extra = match (part.id(), part.data()) {
            (DESCRIPTION | MESSAGE | ARCHIVE_INFO | HARDWARE | CUSTOM_INFO | GROUP_START, _) => {
                Some(Extra::Description)
            }
            (GROUP_END | GLUE, _) => None,
            _ if part.is_direction() => None,
            _ if !is_played[index] => Some(Extra::Other),
            (PAUSE, _) => Some(Extra::Pause),
            (_, Some(data)) => {
                let is_meant = index + 1 < reel.parts.len() && !is_recorded;
                extras.extend((part.pause() != USUAL_PAUSE && is_meant).then_some(Extra::Pause));
                (part.timing() != Some(Timing::of_rom(data)) && !is_zx81).then_some(Extra::Timing)
            }
            _ if part.is_recording() || is_in_block[index] => None,
            _ if part.is_tone() => Some(Extra::Tone),
            _ => Some(Extra::Other),
        };
        extras.extend(extra);
    }
    extras
}
