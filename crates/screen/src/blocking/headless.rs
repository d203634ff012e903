//! Scripted runs, one call each.

use zxbasic_console::parts::Script;
use zxbasic_console::{Next, Setup};
use zxbasic_interpreter::{Ending, Machine};

use super::{Devices, Speed};
use crate::error::Error;
use crate::headless::{Keys, Pipes};
use crate::recorders::Recorders;

/// Runs machines that have a scripted keyboard, without a terminal.
pub struct Headless {
    pipes: Pipes,
    script: Script,
}

impl Headless {
    /// With `transcript`, standard output gets what a person watching would have read.
    pub fn new(keys: Keys, speed: Speed, transcript: bool) -> Self {
        let mut setup = Setup::at(speed.0);
        setup.has_transcript = transcript;
        Self { pipes: Pipes::leaving_signals(keys), script: Script::new(&setup) }
    }

    /// Runs a started machine to its end. The report is not part of the transcript. Meanwhile
    /// SIGINT is BREAK.
    pub fn run(&mut self, machine: &mut Machine, devices: &mut Devices) -> Result<Ending, Error> {
        let ending = self.run_command(machine, devices)?;
        self.end_line()?;
        Ok(ending)
    }

    /// Like [`run`](Self::run), but leaves a half-printed row for the next command to complete.
    pub fn run_command(
        &mut self,
        machine: &mut Machine,
        Devices { cassette, recorders }: &mut Devices,
    ) -> Result<Ending, Error> {
        let script = &mut self.script;
        script.plug_in(recorders.sockets());
        let ending = self.pipes.drive(recorders, None, |now, input| {
            input.iter().for_each(|input| script.take(input));
            let next = script.run(now, machine, cassette);
            script.conclude(next)
        });
        ending.inspect_err(|_| drop(self.write(Script::abandon)))
    }

    /// How many whole lines of standard input have gone as keys.
    pub fn lines_taken(&self) -> usize {
        self.pipes.lines_read()
    }

    /// Adds lines of the host's own to the transcript.
    pub fn say(&mut self, text: &str) -> Result<(), Error> {
        self.write(|script| script.say(text))
    }

    /// Completes the transcript's last line: call it before writing to standard error, and last.
    pub fn end_line(&mut self) -> Result<(), Error> {
        self.write(Script::end_line)
    }

    fn write(&mut self, write: impl FnOnce(&mut Script)) -> Result<(), Error> {
        write(&mut self.script);
        let written = |_, _| self.script.conclude(Next::Done(()));
        self.pipes.drive(&mut Recorders::default(), None, written)
    }
}
