//! One terminal for one console after another.

use std::time::{Duration, Instant};

use zxbasic_console::{Console, Input, Next, Outcome};

use super::Tty;
use super::input::Arrival;
use crate::error::{Cause, Error};
use crate::recorders::Recorders;
use crate::view::DisplayMode;

/// How often the caller is asked whether it is time for the next console.
const GLANCE: Duration = Duration::from_millis(50);

/// A terminal that is taken over for each console, and is free for messages in between. Its keys
/// and signals are read all the while, so none is lost at the change.
#[doc(hidden)]
pub struct Lease {
    tty: Tty,
}

impl Lease {
    /// The arguments are those of [`on_terminal`](super::on_terminal).
    pub fn open(display: DisplayMode, title: &str) -> Result<Self, Error> {
        let tty = Tty::open(display, title)?;
        tty.modes.give_back();
        Ok(Self { tty })
    }

    /// Steps a console until the person leaves, or gives `None` once it `is_outdated`.
    pub fn host(
        &mut self,
        console: &mut Console,
        mut is_outdated: impl FnMut() -> bool,
    ) -> Result<Option<Outcome>, Error> {
        self.tty.take_again().map_err(Error::terminal)?;
        self.tty.inputs.push(Input::ReleasesReported(self.tty.answers.reports_releases()));
        self.tty.scene = None;
        let mut was_outdated = false;
        let outcome = self.tty.drive(&mut Recorders::default(), |now, mut inputs| {
            was_outdated = is_outdated();
            inputs.extend(was_outdated.then_some(Input::Leave));
            let mut step = console.step(now, inputs);
            if let Next::At(time) = &mut step.next {
                *time = (*time).min(now + GLANCE);
            }
            step
        });
        self.tty.speaker.hush();
        self.tty.modes.give_back();
        let outcome = outcome.inspect_err(|_| self.tty.abandon(console))?;
        Ok((!was_outdated).then_some(outcome))
    }

    /// Waits until `is_over` or a signal comes. What is typed meanwhile is for no program.
    pub fn wait(&mut self, mut is_over: impl FnMut() -> bool) -> Result<(), Error> {
        while !is_over() {
            if let Some(Arrival::Signal(number)) = self.tty.arrivals.next(Instant::now() + GLANCE) {
                return Err(Cause::Signal(number).into());
            }
        }
        Ok(())
    }
}
