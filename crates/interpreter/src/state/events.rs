//! What has happened since the host last asked, and which of it the host wants to hear of.

use crate::Event;

/// `run` comes back when this many events are waiting, so that they never pile up.
const BATCH: usize = 16;

#[derive(Clone, Default)]
pub(crate) struct Events {
    waiting: Vec<Event>,
    screen_is_watched: bool,
    is_text_enough: bool,
    has_printer: bool,
    differences_told: Vec<&'static str>,
}

impl Events {
    pub(crate) fn push(&mut self, event: Event) {
        self.waiting.push(event);
    }

    pub(super) fn note_difference(&mut self, line: u16, what: &'static str) {
        if !self.differences_told.contains(&what) {
            self.differences_told.push(what);
            self.push(Event::Difference { line, what });
        }
    }

    pub(crate) fn take(&mut self) -> Vec<Event> {
        // A program that has just filled a batch will fill the next.
        let room = if self.has_batch() { BATCH } else { 0 };
        std::mem::replace(&mut self.waiting, Vec::with_capacity(room))
    }

    #[inline]
    pub(crate) fn count(&self) -> usize {
        self.waiting.len()
    }

    pub(crate) fn has_batch(&self) -> bool {
        self.count() >= BATCH
    }

    pub(crate) fn screen_is_watched(&self) -> bool {
        self.screen_is_watched
    }

    pub(crate) fn watch_screen(&mut self, watch: bool) {
        self.screen_is_watched = watch;
    }

    /// Whether a scroll need only tell of the row that it loses.
    pub(crate) fn only_text_is_watched(&self) -> bool {
        self.screen_is_watched && self.is_text_enough
    }

    pub(crate) fn settle_for_text(&mut self, is_enough: bool) {
        self.is_text_enough = is_enough;
    }

    pub(crate) fn attach_printer(&mut self, attach: bool) {
        self.has_printer = attach;
    }

    pub(crate) fn has_printer(&self) -> bool {
        self.has_printer
    }
}
