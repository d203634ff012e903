//! Hosts a console for a script: keys from a list or a pipe, and the transcript to standard output.

mod interrupt;
mod keys;
mod standard_input;
mod stream;

use std::io::{self, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

use zxbasic_console::{Console, Input, Next, Outcome, Output, Step};

use crate::error::{Cause, Error, printable};
use crate::recorders::Recorders;
use interrupt::Interrupt;
pub use keys::Keys;
use standard_input::StandardInput;

/// How soon a run that is waiting notices a signal.
const LONGEST_SLEEP: Duration = Duration::from_millis(100);

/// Standard input, output and error, for a console that was made for a script.
///
/// While this lives, SIGINT, SIGTERM, SIGHUP and SIGQUIT are BREAK, and do not end the process.
pub struct Pipes {
    keys: Keys,
    opened: Instant,
    /// `None` if only Ctrl-C is caught, and only during a run.
    interrupt: Option<Interrupt>,
}

impl Pipes {
    /// Pipes whose programs get these keys.
    pub fn new(keys: Keys) -> Self {
        Self { interrupt: Some(Interrupt::catch(true)), ..Self::leaving_signals(keys) }
    }

    pub(crate) fn leaving_signals(keys: Keys) -> Self {
        Self { keys, opened: Instant::now(), interrupt: None }
    }

    /// The number of the signal that has come, if one has.
    pub fn signal(&self) -> Option<i32> {
        self.interrupt.as_ref()?.signal()
    }

    /// Gives the console `input`, and steps it until it is done.
    pub fn attend(
        &mut self,
        console: &mut Console,
        recorders: &mut Recorders,
        input: Option<Input>,
    ) -> Result<Outcome, Error> {
        let mut attend =
            |input| self.drive(recorders, input, |now, input| console.step(now, input));
        // The error's message must not land in the middle of a row.
        attend(input).inspect_err(|_| drop(attend(Some(Input::Leave))))
    }

    /// The next line of standard input that no program has taken as keys, without its ending.
    pub fn read_line(&mut self) -> Result<Option<String>, Error> {
        let interrupt = self.interrupt.get_or_insert_with(|| Interrupt::catch(true));
        let Keys { ready, stream, .. } = &mut self.keys;
        let line = stream::read_line(StandardInput::new(ready, interrupt), stream);
        interrupt.signal().map_or(line, |number| Err(Cause::Signal(number).into()))
    }

    /// How many lines of standard input have been read, as lines or as keys.
    pub fn lines_read(&self) -> usize {
        self.keys.stream.lines
    }

    pub(crate) fn drive<T>(
        &mut self,
        recorders: &mut Recorders,
        mut input: Option<Input>,
        mut step: impl FnMut(Duration, Option<Input>) -> Step<T>,
    ) -> Result<T, Error> {
        let mut for_this_run = None;
        loop {
            let now = self.opened.elapsed();
            let Step { outputs, next, .. } = step(now, input.take());
            outputs.iter().try_for_each(|output| pass_on(output, recorders))?;
            let wake = match next {
                Next::Done(result) => return Ok(result),
                Next::Failed(error) => return Err(error.into()),
                Next::At(time) => Some(time),
                Next::Key => None,
            };
            let interrupt = match &self.interrupt {
                Some(interrupt) => interrupt,
                None => for_this_run.get_or_insert_with(|| Interrupt::catch(false)),
            };
            match wake {
                _ if interrupt.signal().is_some() => input = Some(Input::Break),
                Some(time) if time <= now => {}
                Some(time) => sleep(time.saturating_sub(self.opened.elapsed()).min(LONGEST_SLEEP)),
                None => {
                    input = Some(match self.keys.next(interrupt) {
                        _ if interrupt.signal().is_some() => Input::Break,
                        key => key?.map_or(Input::EndOfKeys, Input::ScriptKey),
                    });
                }
            }
        }
    }
}

fn pass_on(output: &Output, recorders: &mut Recorders) -> Result<(), Error> {
    match output {
        Output::Text(text) => {
            let mut out = io::stdout().lock();
            out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Error::output)
        }
        Output::Message(message) => {
            // A message that cannot be shown must not stop the run.
            let _ = writeln!(io::stderr(), "{}", printable(message));
            Ok(())
        }
        output => recorders.take(output),
    }
}
