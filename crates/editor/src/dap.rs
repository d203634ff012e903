//! The debug adapter.
//!
//! Its standard input and output are the editor's. So for a program's screen and keys to be live,
//! it has the editor start a second process in a terminal, and from then on only relays messages.

mod breakpoints;
mod launch;
mod relay;
mod run;
mod session;
mod sheet;
mod variables;
mod wire;

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use zxbasic_console::{Console, Input, Next, Step};
use zxbasic_document::Document;
use zxbasic_interpreter::{Ending, Machine};

pub use self::launch::Launch;
pub use self::relay::TICKET;
use self::session::Session;
use crate::framing::{self, Incoming};

/// How often a terminal's loop looks for messages.
const POLL: Duration = Duration::from_millis(20);

/// What the adapter needs of real files and of the command line. An error is a message for the user.
pub trait Host {
    /// The program in a file, as it is there.
    fn open(&self, path: &Path, options: &[String]) -> Result<Document, String>;

    /// A console whose program has been started and not yet stepped.
    fn start(&mut self, launch: &Launch) -> Result<Console, String>;

    /// The exit status for the end of a run, and what to say of it.
    fn verdict(&self, machine: &Machine, ending: &Ending) -> (u8, Vec<String>);

    /// The command that is to call [`Joined::connect`] in a terminal.
    fn command_for_terminal(&self) -> Option<Vec<String>>;

    /// A file with this ticket in it, which only the user can read and which goes when it is dropped.
    /// Its path is that command's last argument, since some editors do not pass on [`TICKET`].
    fn ticket_file(&self, _ticket: &str) -> Option<Box<dyn AsRef<Path>>> {
        None
    }
}

/// What the first process waits for.
enum Arrival {
    FromEditor(Incoming),
    EditorHasGone,
    Terminal(relay::News),
}

/// Serves one editor, for one run.
pub fn serve(
    input: impl Read + Send + 'static,
    output: impl Write + 'static,
    host: impl Host + 'static,
) {
    let (sender, arrivals) = mpsc::channel();
    let from_editor = sender.clone();
    thread::spawn(move || {
        let messages = framing::messages(input).map(Arrival::FromEditor);
        messages.chain([Arrival::EditorHasGone]).try_for_each(|arrival| from_editor.send(arrival))
    });
    let (mut session, started) = (Session::new(Box::new(output), Box::new(host)), Instant::now());
    let (mut wake, mut inputs) = (None::<Duration>, Vec::new());
    while !session.is_over() {
        let wait = wake.map_or(Duration::MAX, |wake| wake.saturating_sub(started.elapsed()));
        match arrivals.recv_timeout(wait) {
            Ok(Arrival::FromEditor(message)) => match session.wants_terminal(&message) {
                Some(command) => return relay::run(session, message, command, (sender, arrivals)),
                None => session.take(started.elapsed(), message),
            },
            Err(RecvTimeoutError::Timeout) | Ok(Arrival::Terminal(_)) => {}
            Ok(Arrival::EditorHasGone) | Err(RecvTimeoutError::Disconnected) => break,
        }
        let Some(step) = session.step(started.elapsed(), std::mem::take(&mut inputs)) else {
            wake = None;
            continue;
        };
        inputs.extend((step.next == Next::Key).then(|| session.next_key()));
        wake = match step.next {
            Next::At(time) => Some(time),
            Next::Key => Some(Duration::ZERO),
            Next::Done(_) | Next::Failed(_) => None,
        };
    }
}

/// The second process's end, with a program ready for a terminal.
pub struct Joined {
    session: Session,
    messages: Receiver<Incoming>,
}

impl Joined {
    /// Joins the first process, which `ticket` names, and waits until the editor is ready. `None` if
    /// it has given up.
    pub fn connect(ticket: &str, host: impl Host + 'static) -> io::Result<Option<Self>> {
        let stream = relay::connect(ticket)?;
        let messages = framing::listen(stream.try_clone()?);
        let mut session = Session::new(Box::new(stream), Box::new(host));
        session.is_in_terminal = true;
        while !session.is_ready()
            && !session.is_over()
            && let Ok(message) = messages.recv()
        {
            session.take(Duration::ZERO, message);
        }
        Ok(session.is_ready().then_some(Self { session, messages }))
    }

    /// As [`Console::step`]. It is done when the user or the editor has gone.
    pub fn step(&mut self, now: Duration, mut inputs: Vec<Input>) -> Step {
        let is_editor_there = loop {
            match self.messages.try_recv() {
                Ok(message) => self.session.take(now, message),
                Err(error) => break error == mpsc::TryRecvError::Empty,
            }
        };
        inputs.extend((!is_editor_there || self.session.is_over()).then_some(Input::Leave));
        let mut step =
            self.session.step(now, inputs).expect("`connect` has waited until it is ready");
        if let Next::At(time) = &mut step.next {
            *time = (*time).min(now + POLL);
        }
        step
    }
}
