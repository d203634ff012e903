//! A person's side of a console: the keys that they press, and what they see and hear.
//!
//! A seat does one thing at a time: a run, a line being edited, and so on. Each is a method that is
//! called at every step until it is done.

mod aftermath;
mod keyboard;
mod prompt;
mod run;
mod speaker;

use std::collections::VecDeque;
use std::time::Duration;

use zxbasic_interpreter::Picture;

use crate::host::{Input, KeyHelp, Next, Output, Scene, Setup, Sockets, Step};
use crate::panes::{Panes, Prompt};
use crate::speed::{FRAME, Speed};
use aftermath::Aftermath;
use keyboard::Keyboard;
pub use prompt::{Pager, Parting};
use run::Run;
use speaker::Speaker;

const NOTICE_TIME: Duration = Duration::from_secs(6);
/// FLASH swaps ink and paper every 16 frames.
const FLASH_TIME: Duration = FRAME.saturating_mul(16);

/// What lasts from one thing that a person does to the next.
pub struct Seat {
    /// Input that has arrived and that nothing has used yet.
    typed_ahead: VecDeque<Input>,
    keyboard: Keyboard,
    aftermath: Aftermath,
    /// Whether the machine is taking an answer to `INPUT`.
    is_at_input: bool,
    /// Whether what is shown is the REPL's, and not a program's.
    is_at_prompt: bool,
    speaker: Option<Speaker>,
    speed: Speed,
    /// What the speed key changes to.
    other_speed: Speed,
    pub(crate) hint: Option<String>,
    pub(crate) panes: Option<Box<Panes>>,
    long_line: Option<Prompt>,
    /// Until when keys are kept for the debugger's prompt, since a step will probably be over.
    keys_kept_until: Duration,
    /// With the time at which it goes.
    notice: Option<(String, Duration)>,
    /// What is on show, and when it was last filmed.
    shown: Option<(Scene, Duration)>,
    next_frame: Duration,
    sockets: Sockets,
    run: Option<Run>,
    /// Whether the present wait for keys has had its first step.
    is_waiting: bool,
    outputs: Vec<Output>,
}

impl Seat {
    /// A seat at which nothing has been shown yet.
    pub fn new(setup: &Setup) -> Self {
        Self {
            typed_ahead: VecDeque::new(),
            keyboard: Keyboard::default(),
            aftermath: Aftermath::default(),
            is_at_input: false,
            is_at_prompt: false,
            speaker: setup.has_sound.then(Speaker::default),
            speed: setup.speed,
            other_speed: if setup.speed == Speed::MAX { Speed::REAL } else { Speed::MAX },
            hint: setup.hint.clone(),
            panes: None,
            long_line: None,
            keys_kept_until: Duration::ZERO,
            notice: None,
            shown: None,
            next_frame: Duration::ZERO,
            sockets: setup.sockets,
            run: None,
            is_waiting: false,
            outputs: Vec::new(),
        }
    }

    /// Changes what is plugged in.
    pub fn plug_in(&mut self, sockets: Sockets) {
        self.sockets = sockets;
    }

    /// Begins a step.
    pub fn take(&mut self, now: Duration, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            match input {
                Input::Notice(message) => self.notify(now, message),
                Input::ReleasesReported(reported) => self.keyboard.reports_releases = reported,
                input => self.typed_ahead.push_back(input),
            }
        }
    }

    /// Ends a step.
    pub fn conclude<T>(&mut self, next: Next<T>) -> Step<T> {
        Step { outputs: std::mem::take(&mut self.outputs), next }
    }

    pub(crate) fn notify(&mut self, now: Duration, message: String) {
        self.notice = Some((message, now + NOTICE_TIME));
    }

    pub(crate) fn clear_notice(&mut self) {
        self.notice = None;
    }

    pub(crate) fn put(&mut self, output: Output) {
        self.outputs.push(output);
    }

    /// Shows a picture, unless the scene changed less than a frame ago. Says whether it did.
    fn show(&mut self, now: Duration, picture: impl FnOnce() -> Picture, keys: KeyHelp) -> bool {
        if now < self.next_frame {
            return false;
        }
        self.notice.take_if(|(_, end)| now >= *end);
        let notice = self.notice.as_ref().map(|(message, _)| message.clone());
        let (speed, hint, is_at_prompt) = (self.speed, self.hint.clone(), self.is_at_prompt);
        let (panes, long_line) = (self.panes.clone(), self.long_line.clone());
        let scene =
            Scene { picture: picture(), speed, keys, hint, notice, is_at_prompt, panes, long_line };
        if self.shown.as_ref().is_none_or(|(shown, _)| *shown != scene) {
            self.outputs.push(Output::Show(scene.clone().into()));
            self.next_frame = now + FRAME;
        }
        if let Some((before, since)) = self.shown.replace((scene, now))
            && self.sockets.camera
        {
            self.outputs.push(Output::Film(before.picture.into(), now.saturating_sub(since)));
        }
        true
    }
}

/// `picture` with FLASH by the host's time, for when the machine's clock is stopped or racing.
fn flashing(mut picture: Picture, now: Duration) -> Picture {
    picture.flash_swapped = flash_swaps(now) % 2 == 1;
    picture
}

fn next_flash_swap(now: Duration) -> Duration {
    FLASH_TIME * (flash_swaps(now) + 1)
}

fn flash_swaps(now: Duration) -> u32 {
    (now.as_nanos() / FLASH_TIME.as_nanos()) as u32
}
