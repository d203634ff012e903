//! Hosts a console for a script: keys from a list or a pipe, and the transcript to standard output.

mod interrupt;
mod keys;
mod stream;

use std::io::{self, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

use zxbasic_console::{Console, Input, Next, Outcome, Output, Step};

use crate::error::{Error, printable};
use crate::recorders::Recorders;
use interrupt::Interrupt;
pub use keys::Keys;

/// How soon a paced run notices Ctrl-C.
const LONGEST_SLEEP: Duration = Duration::from_millis(100);

/// Standard input, output and error, for a console that was made for a script.
pub struct Pipes {
    keys: Keys,
    opened: Instant,
}

impl Pipes {
    /// Pipes whose programs get these keys.
    pub fn new(keys: Keys) -> Self {
        Self { keys, opened: Instant::now() }
    }

    /// Gives the console `input`, and steps it until it is done. During a run SIGINT is BREAK.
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
        stream::read_line(io::stdin().lock(), &mut self.keys.stream)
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
        // A line that starts no run is done in one step, and leaves SIGINT its usual meaning.
        let mut interrupt = None;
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
            let interrupt = interrupt.get_or_insert_with(Interrupt::catch);
            match wake {
                _ if interrupt.is_pressed() => input = Some(Input::Break),
                Some(time) if time <= now => {}
                Some(time) => sleep(time.saturating_sub(self.opened.elapsed()).min(LONGEST_SLEEP)),
                None => {
                    let key = interrupt.excepting(|| self.keys.next())?;
                    input = Some(key.map_or(Input::EndOfKeys, Input::ScriptKey));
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
