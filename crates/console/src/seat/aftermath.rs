//! A player goes on tapping for a moment after a game ends, which must not dismiss the score.

use std::time::Duration;

use crate::key::Key;

/// The player has stopped when no key of the game has come for this long.
const QUIET: Duration = Duration::from_secs(1);

/// The keys that a run was played with.
#[derive(Default)]
pub(super) struct Aftermath {
    keys: Vec<Key>,
    last_tap: Duration,
}

impl Aftermath {
    pub(super) fn note_tap(&mut self, key: Key, at: Duration) {
        if !self.keys.contains(&key) {
            self.keys.push(key);
        }
        self.last_tap = at;
    }

    /// Whether a press after the run is more of the same play.
    pub(super) fn is_still_playing(&mut self, key: Key, at: Duration) -> bool {
        let is_play = self.keys.contains(&key) && at < self.last_tap + QUIET;
        if is_play {
            self.last_tap = at;
        }
        is_play
    }
}
