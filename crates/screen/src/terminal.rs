//! Hosts a console for a person at a terminal.

mod input;
mod lease;
mod modes;
mod own_editor;
mod probe;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use zxbasic_console::{Console, Input, Key, Next, Outcome, Output, Scene, Step};

use crate::error::{Cause, Error};
use crate::recorders::Recorders;
use crate::screenshot::Screenshot;
use crate::sound::Speaker;
use crate::view::{Depth, DisplayMode, Margin, Protocol, View};
use input::{Arrival, Arrivals, write_failure};
pub use lease::Lease;
use modes::Modes;
use probe::Answers;

/// Takes the terminal over, and steps a console that was made for a person until they leave. The
/// names of screenshots start with `title`.
///
/// Meanwhile SIGTERM, SIGHUP, SIGINT and SIGQUIT do not end the process: they give an [`Error`] that
/// has the [`signal`](Error::signal).
pub fn on_terminal(
    console: &mut Console,
    recorders: &mut Recorders,
    display: DisplayMode,
    title: &str,
) -> Result<Outcome, Error> {
    let mut tty = Tty::open(display, title)?;
    let outcome = tty.drive(recorders, |now, inputs| console.step(now, inputs));
    outcome.inspect_err(|_| tty.abandon(console))
}

/// The same for something that wraps a console, and steps as one does.
#[doc(hidden)]
pub fn drive_on_terminal<T>(
    recorders: &mut Recorders,
    display: DisplayMode,
    title: &str,
    step: impl FnMut(Duration, Vec<Input>) -> Step<T>,
) -> Result<T, Error> {
    Tty::open(display, title)?.drive(recorders, step)
}

/// The terminal on standard input and output, raw and on its alternate screen while this lives.
pub(crate) struct Tty {
    /// First, so that signals are still caught while it is dropped.
    modes: Modes,
    arrivals: Arrivals,
    answers: Answers,
    view: View,
    speaker: Speaker,
    title: String,
    opened: Instant,
    /// What the next step will be told.
    inputs: Vec<Input>,
    scene: Option<Box<Scene>>,
}

impl Tty {
    pub(crate) fn open(display: DisplayMode, title: &str) -> Result<Self, Error> {
        Self::take_over(display, title).map_err(Error::terminal)
    }

    fn take_over(display: DisplayMode, title: &str) -> io::Result<Self> {
        let depth = Depth::detect(&variable("TERM"));
        let display = match (display, depth) {
            (DisplayMode::Auto, Depth::None) => DisplayMode::Text,
            (display, _) => display,
        };
        let mut arrivals = Arrivals::new()?;
        let mut modes = Modes::enter()?;
        let answers = Answers::ask(display != DisplayMode::Text)?;
        let protocol = answers.protocol(display);
        if protocol == Some(Protocol::Kitty) {
            modes.expect_kitty_images();
        }
        let opened = Instant::now();
        arrivals.listen(opened)?;

        let mut inputs = vec![Input::ReleasesReported(answers.reports_releases())];
        inputs.extend(answers.typed.chars().map(|sign| Input::Typed(Key::from_sign(sign))));
        if display == DisplayMode::Pixels && protocol.is_none() {
            inputs.push(Input::Notice("This terminal cannot show pixels".into()));
        }
        Ok(Self {
            modes,
            arrivals,
            view: View::new(depth, protocol, answers.window()),
            answers,
            speaker: Speaker::default(),
            title: title.into(),
            opened,
            inputs,
            scene: None,
        })
    }

    pub(crate) fn notify(&mut self, message: String) {
        self.inputs.push(Input::Notice(message));
    }

    pub(crate) fn drive<T>(
        &mut self,
        recorders: &mut Recorders,
        mut step: impl FnMut(Duration, Vec<Input>) -> Step<T>,
    ) -> Result<T, Error> {
        let mut wake = Duration::ZERO;
        loop {
            self.wait_until(self.opened + wake)?;
            let Step { outputs, next, .. } =
                step(self.opened.elapsed(), std::mem::take(&mut self.inputs));
            outputs.into_iter().try_for_each(|output| self.pass_on(output, recorders))?;
            wake = match next {
                Next::At(time) => time,
                Next::Done(result) => return Ok(result),
                Next::Failed(error) => return Err(error.into()),
                Next::Key => return Err(Cause::MadeForScript.into()),
            };
        }
    }

    /// Tells a console that the terminal is going, so that it keeps what is not saved.
    fn abandon(&mut self, console: &mut Console) {
        console.step(self.opened.elapsed(), self.inputs.drain(..).chain([Input::Leave]));
    }

    /// Waits for `deadline` or for something to arrive, and takes all that has.
    fn wait_until(&mut self, mut deadline: Instant) -> Result<(), Error> {
        let mut needs_redraw = false;
        while let Some(arrival) = self.arrivals.next(deadline) {
            match arrival {
                Arrival::Input(input) => self.inputs.push(input),
                Arrival::Screenshot => self.take_screenshot(),
                Arrival::Redraw => needs_redraw = true,
                Arrival::Signal(number) => return Err(Cause::Signal(number).into()),
            }
            deadline = self.opened;
        }
        if needs_redraw {
            self.view.reset(self.answers.window());
            self.draw()?;
        }
        Ok(())
    }

    fn pass_on(&mut self, output: Output, recorders: &mut Recorders) -> Result<(), Error> {
        match output {
            Output::Show(scene) => {
                self.scene = Some(scene);
                self.draw()?;
            }
            Output::Sound(samples) => self.speaker.play(&samples),
            Output::Edit(text) => self.edit(&text).map_err(Error::terminal)?,
            Output::Hush => self.speaker.hush(),
            Output::Running(is_running) if self.answers.key_releases => {
                self.modes.report_releases(is_running).map_err(write_failure)?;
            }
            output => recorders.take(&output)?,
        }
        Ok(())
    }

    /// Lends the terminal to the user's own editor.
    fn edit(&mut self, text: &str) -> io::Result<()> {
        self.arrivals.stop_listening();
        self.modes.give_back();
        self.inputs.push(Input::Edited(own_editor::edit(text)));
        self.take_again()?;
        self.arrivals.forget_interruptions();
        self.arrivals.listen(self.opened)
    }

    /// For a terminal that was given back, and so shows nothing of ours.
    fn take_again(&mut self) -> io::Result<()> {
        self.modes.take()?;
        self.view.reset(self.answers.window());
        Ok(())
    }

    fn draw(&mut self) -> Result<(), Error> {
        let Some(scene) = self.scene.as_deref() else { return Ok(()) };
        self.view.set_at_prompt(scene.is_at_prompt);
        let changes = self.view.update(&scene.picture, &Margin::of(scene));
        let mut out = io::stdout().lock();
        out.write_all(&changes.map_err(Error::terminal)?)
            .and_then(|()| out.flush())
            .map_err(write_failure)
    }

    /// Writes the first of `title-1.png`, `title-2.png`... that does not exist.
    fn take_screenshot(&mut self) {
        let Some(scene) = &self.scene else { return };
        let is_plain = |sign: &char| sign.is_alphanumeric() || "-_".contains(*sign);
        let title: String = self.title.chars().filter(is_plain).collect();
        let title = if title.is_empty() { "zxbasic" } else { &title };
        let mut paths = (1..).map(|number: u32| PathBuf::from(format!("{title}-{number}.png")));
        let Some(path) = paths.find(|path| path.symlink_metadata().is_err()) else { return };
        match Screenshot::at(&path).and_then(|screenshot| screenshot.save(&scene.picture)) {
            Ok(()) => self.notify(format!("Saved {}", path.display())),
            Err(error) => self.notify(error.to_string()),
        }
    }
}

/// An environment variable, empty if it is not set.
fn variable(name: &str) -> String {
    std::env::var_os(name).unwrap_or_default().to_string_lossy().into_owned()
}
