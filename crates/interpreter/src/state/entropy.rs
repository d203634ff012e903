//! Seeds from outside, which every clone of a machine draws in the same order.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How many seeds are kept for clones that are behind.
const MOST_KEPT: usize = 1 << 20;

#[derive(Clone)]
pub(super) struct Entropy {
    well: Arc<Mutex<Well>>,
    drawn: u64,
}

struct Well {
    source: Box<dyn FnMut() -> u16 + Send>,
    /// The latest seeds, and how many came before them.
    kept: VecDeque<u16>,
    forgotten: u64,
}

impl Entropy {
    pub(super) fn new(source: impl FnMut() -> u16 + Send + 'static) -> Self {
        let well = Well { source: Box::new(source), kept: VecDeque::new(), forgotten: 0 };
        Self { well: Arc::new(Mutex::new(well)), drawn: 0 }
    }

    pub(super) fn draw(&mut self) -> u16 {
        self.drawn += 1;
        let mut well = self.well();
        let place = (self.drawn - 1).saturating_sub(well.forgotten);
        if let Some(&seed) = well.kept.get(place as usize) {
            return seed;
        }
        if well.kept.len() == MOST_KEPT {
            well.kept.pop_front();
            well.forgotten += 1;
        }
        let seed = (well.source)();
        well.kept.push_back(seed);
        seed
    }

    pub(super) fn can_repeat(&self) -> bool {
        self.drawn >= self.well().forgotten
    }

    fn well(&self) -> MutexGuard<'_, Well> {
        self.well.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
