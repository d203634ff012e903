//! Runs a machine for a person.

mod input;
mod keyboard;
mod modes;
mod probe;
mod prompt;
mod run;

use std::collections::VecDeque;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use zxbasic_interpreter::Picture;

use crate::devices::Devices;
use crate::error::{Cause, Error};
use crate::key::Key;
use crate::screenshot::Screenshot;
use crate::sound::Speaker;
use crate::speed::{FRAME, Speed};
use crate::view::{Depth, DisplayMode, KeyHelp, Margin, Protocol, View};
use input::{Input, Inputs};
use keyboard::Keyboard;
use modes::Modes;
use probe::Answers;
pub use prompt::Parting;

const NOTICE_TIME: Duration = Duration::from_secs(6);
/// FLASH swaps ink and paper every 16 frames.
const FLASH_TIME: Duration = Duration::from_millis(320);

/// How the user wants a [`Terminal`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Settings {
    /// The speed at the start.
    pub speed: Speed,
    /// Text or pixels.
    pub display: DisplayMode,
    /// Whether to leave the system's audio alone.
    pub mute: bool,
    /// A sentence that stays in the margin.
    pub hint: Option<String>,
    /// What the names of screenshots start with.
    pub title: String,
}

/// The terminal on standard input and output, taken over until this is dropped.
pub struct Terminal {
    /// First, so that signals are still caught while it is dropped.
    modes: Modes,
    inputs: Inputs,
    answers: Answers,
    view: View,
    margin: Margin,
    keyboard: Keyboard,
    /// Input that has arrived and that nothing has used yet.
    typed_ahead: VecDeque<Input>,
    speaker: Option<Speaker>,
    /// What the speed key changes to.
    other_speed: Speed,
    title: String,
    opened: Instant,
    notice_ends: Instant,
    next_frame: Instant,
    /// The picture on show, and when it was last filmed.
    showing: Option<(Picture, Instant)>,
}

impl Terminal {
    /// Enters raw mode and the alternate screen, and finds out what the terminal can do.
    ///
    /// From here on SIGTERM, SIGHUP, SIGINT and SIGQUIT do not end the process: they make the
    /// method that is waiting fail with an [`Error`] that gives the [`signal`](Error::signal).
    pub fn open(settings: Settings) -> Result<Self, Error> {
        Self::take_over(settings).map_err(Error::terminal)
    }

    fn take_over(settings: Settings) -> io::Result<Self> {
        let depth = Depth::detect(variable);
        let display = match (settings.display, depth) {
            (DisplayMode::Auto, Depth::None) => DisplayMode::Text,
            (display, _) => display,
        };
        let inputs = Inputs::new()?;
        let modes = Modes::enter()?;
        let answers = Answers::ask(display != DisplayMode::Text)?;
        let protocol = answers.protocol(display);
        if protocol == Some(Protocol::Kitty) {
            modes.expect_kitty_images();
        }
        inputs.listen()?;

        let now = Instant::now();
        let mut terminal = Self {
            modes,
            inputs,
            view: View::new(depth, protocol, answers.window()),
            margin: Margin { speed: settings.speed, hint: settings.hint, ..Margin::default() },
            keyboard: Keyboard::new(answers.key_releases || cfg!(windows)),
            typed_ahead: answers
                .typed
                .chars()
                .map(|sign| Input::Typed(Key::from_sign(sign)))
                .collect(),
            answers,
            speaker: (!settings.mute).then(Speaker::default),
            other_speed: if settings.speed == Speed::MAX { Speed::REAL } else { Speed::MAX },
            title: settings.title,
            opened: now,
            notice_ends: now,
            next_frame: now,
            showing: None,
        };
        if display == DisplayMode::Pixels && protocol.is_none() {
            terminal.notify("This terminal cannot show pixels");
        }
        Ok(terminal)
    }

    /// Shows a sentence in the margin for a few seconds.
    pub fn notify(&mut self, message: &str) {
        self.margin.notice = Some(message.into());
        self.notice_ends = Instant::now() + NOTICE_TIME;
    }

    /// Brings the terminal up to date, unless it was changed less than a frame ago.
    /// Returns whether it is up to date.
    fn show(
        &mut self,
        picture: Picture,
        keys: KeyHelp,
        devices: &mut Devices,
    ) -> Result<bool, Error> {
        let now = Instant::now();
        if now < self.next_frame {
            return Ok(false);
        }
        self.margin.keys = keys;
        self.margin.notice.take_if(|_| now >= self.notice_ends);
        let changes = self.view.update(&picture, &self.margin).map_err(Error::terminal)?;
        if !changes.is_empty() {
            let mut out = io::stdout().lock();
            out.write_all(&changes).and_then(|()| out.flush()).map_err(input::write_failure)?;
            self.next_frame = now + FRAME;
        }
        if let Some((before, since)) = self.showing.replace((picture, now)) {
            devices.film(&before, now - since)?;
        }
        Ok(true)
    }

    /// `picture` with FLASH by the wall clock, for when the machine's is stopped or racing.
    /// Also gives the moment of the next swap.
    fn flashing(&self, mut picture: Picture) -> (Picture, Instant) {
        let swaps = self.opened.elapsed().div_duration_f64(FLASH_TIME) as u32;
        picture.flash_swapped = swaps % 2 == 1;
        (picture, self.opened + FLASH_TIME * (swaps + 1))
    }

    /// The next input that is for the caller, or `None` at `deadline` or when it should draw again.
    fn next_input(&mut self, deadline: Instant) -> Result<Option<Input>, Error> {
        let Some(input) = self.typed_ahead.pop_front().or_else(|| self.inputs.next(deadline))
        else {
            return Ok(None);
        };
        match (input.key(), input) {
            (_, Input::Signal(number)) => return Err(Cause::Signal(number).into()),
            (_, Input::Resize) | (Some(Key::Control('l')), _) => {
                self.view.reset(self.answers.window())
            }
            (Some(Key::Screenshot), _) => self.take_screenshot(),
            (_, input) => return Ok(Some(input)),
        }
        Ok(None)
    }

    /// Moves all the input that has arrived to `typed_ahead`.
    fn collect_input(&mut self) {
        self.typed_ahead.extend(std::iter::from_fn(|| self.inputs.next(Instant::now())));
    }

    /// Writes the first of `title-1.png`, `title-2.png`... that does not exist.
    fn take_screenshot(&mut self) {
        let Some((picture, _)) = &self.showing else { return };
        let is_plain = |sign: &char| sign.is_alphanumeric() || "-_".contains(*sign);
        let title: String = self.title.chars().filter(is_plain).collect();
        let title = if title.is_empty() { "zxbasic" } else { &title };
        let mut paths = (1..).map(|number: u32| PathBuf::from(format!("{title}-{number}.png")));
        let Some(path) = paths.find(|path| path.symlink_metadata().is_err()) else { return };
        match Screenshot::at(&path).and_then(|screenshot| screenshot.save(picture)) {
            Ok(()) => self.notify(&format!("Saved {}", path.display())),
            Err(error) => self.notify(&error.to_string()),
        }
    }
}

/// An environment variable, empty if it is not set.
fn variable(name: &str) -> String {
    std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}
