//! A person's runs and lines, one call each.

use std::time::Duration;

use zxbasic_console::parts::{self, Cassette, Pager, Seat};
use zxbasic_console::{Next, Setup};
use zxbasic_interpreter::{Ending, Machine, Picture};

use super::{Devices, Editor, Entry, Page, Parting, Speed};
use crate::error::Error;
use crate::terminal::Tty;
use crate::view::DisplayMode;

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
    tty: Tty,
    seat: Seat,
}

impl Terminal {
    /// Enters raw mode and the alternate screen, and finds out what the terminal can do.
    ///
    /// From here on SIGTERM, SIGHUP, SIGINT and SIGQUIT do not end the process: they make the
    /// method that is waiting fail with an [`Error`] that gives the [`signal`](Error::signal).
    pub fn open(settings: Settings) -> Result<Self, Error> {
        let mut setup = Setup::at(settings.speed.0);
        (setup.hint, setup.has_sound) = (settings.hint, !settings.mute);
        Ok(Self { tty: Tty::open(settings.display, &settings.title)?, seat: Seat::new(&setup) })
    }

    /// Shows a sentence in the margin for a few seconds.
    pub fn notify(&mut self, message: &str) {
        self.tty.notify(message.into());
    }

    /// Runs a started machine, which has a live keyboard, to its end.
    pub fn run(&mut self, machine: &mut Machine, devices: &mut Devices) -> Result<Ending, Error> {
        self.wait_for(devices, |seat, now, cassette| seat.run(now, machine, cassette))
    }

    /// Keeps the last screen of a run on show until a key is pressed.
    pub fn linger(&mut self, picture: &Picture, devices: &mut Devices) -> Result<Parting, Error> {
        Ok(match self.wait_for(devices, |seat, now, _| seat.linger(now, picture))? {
            parts::Parting::Leave => Parting::Leave,
            parts::Parting::Edit => Parting::Edit,
        })
    }

    /// Lets the user edit a line in the lower screen of `backdrop`, until it is entered.
    pub fn edit(
        &mut self,
        editor: &mut Editor,
        backdrop: &Picture,
        devices: &mut Devices,
    ) -> Result<Entry, Error> {
        Ok(
            match self.wait_for(devices, |seat, now, _| seat.edit(now, &mut editor.0, backdrop))? {
                parts::Entry::Line(text) => Entry::Line(text),
                parts::Entry::Earlier => Entry::Earlier,
                parts::Entry::Later => Entry::Later,
                parts::Entry::Leave => Entry::Leave,
            },
        )
    }

    /// Shows `page` a screenful at a time. Returns the last one, to stay behind the editor.
    pub fn page(&mut self, page: &Page, devices: &mut Devices) -> Result<Picture, Error> {
        let mut pager = Pager::new(&page.0);
        self.wait_for(devices, |seat, now, _| seat.page(now, &mut pager))
    }

    fn wait_for<T>(
        &mut self,
        Devices { cassette, recorders }: &mut Devices,
        mut activity: impl FnMut(&mut Seat, Duration, &mut Cassette) -> Next<T>,
    ) -> Result<T, Error> {
        let seat = &mut self.seat;
        seat.plug_in(recorders.sockets());
        self.tty.drive(recorders, |now, inputs| {
            seat.take(now, inputs);
            let next = activity(seat, now, cassette);
            seat.conclude(next)
        })
    }
}
