//! What passes between a console and its host. A time is how long the host has been going.

use std::time::Duration;

use zxbasic_interpreter::{Ending, Event, Picture};
use zxbasic_syntax::text::Diagnostic;

use crate::key::Key;
use crate::panes::{Panes, Prompt};
use crate::speed::Speed;

/// How a console starts out, and which outputs its host has a use for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Setup {
    /// The speed at the start.
    pub speed: Speed,
    /// A sentence that stays beside a person's screen.
    pub hint: Option<String>,
    /// Whether a person gets [`Output::Sound`].
    pub has_sound: bool,
    /// Whether a script gets [`Output::Text`].
    pub has_transcript: bool,
    /// What is plugged in.
    pub sockets: Sockets,
}

/// The recorders that a host has.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sockets {
    /// Whether to send [`Output::Film`].
    pub camera: bool,
    /// Whether the machine has a printer, whose rows come as [`Output::Event`].
    pub printer: bool,
    /// Whether to send [`Output::Trace`].
    pub trace: bool,
}

impl Setup {
    /// This speed, with sound or a transcript, and nothing plugged in.
    pub fn at(speed: Speed) -> Self {
        Self {
            speed,
            hint: None,
            has_sound: true,
            has_transcript: true,
            sockets: Sockets::default(),
        }
    }
}

/// Where the REPL keeps what should outlast it.
pub trait Journal {
    /// The lines that were typed before, oldest first.
    fn history(&mut self) -> Vec<String>;

    /// Keeps a typed line. An error is a sentence for the user.
    fn remember(&mut self, line: &str) -> Result<(), String>;

    /// Keeps the text of a program that is not saved, in place of the last, or else drops that. An
    /// error is a sentence for the user.
    fn keep_draft(&mut self, text: Option<&str>) -> Result<(), String>;

    /// Whether another REPL has ended and left such a text.
    fn has_abandoned_draft(&mut self) -> bool;

    /// The latest of those, which becomes this REPL's own.
    fn take_up_draft(&mut self) -> Option<String>;
}

/// Something that has happened since the last step. A console ignores what only the other kind of
/// user can do.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// A person pressed a key at this time, or it repeated.
    Press(Key, Duration),
    /// A person let go of a key.
    Release(Key),
    /// A person typed a key that nobody is holding.
    Typed(Key),
    /// A person pasted text, whose lines end with `\n`.
    Paste(String),
    /// No release will come for the keys that are down.
    FocusLost,
    /// Whether each `Press` from here on will have its `Release`. Until told, none does.
    ReleasesReported(bool),
    /// A sentence to show a person for a few seconds.
    Notice(String),
    /// The answer to [`Output::Edit`]: the new text, or why there is none.
    Edited(Result<String, String>),
    /// A script's next key, as a Spectrum's code.
    ScriptKey(u8),
    /// A script has no more keys.
    EndOfKeys,
    /// A script's next line for the REPL.
    Line(String),
    /// A script's BREAK.
    Break,
    /// The host is going. A script's last line is completed, and a person's unsaved program kept.
    Leave,
}

impl Input {
    /// The key that a person pressed or typed, if it is one.
    pub fn key(&self) -> Option<Key> {
        match *self {
            Self::Press(key, _) | Self::Typed(key) => Some(key),
            _ => None,
        }
    }
}

/// What one step gave.
#[derive(Debug)]
#[non_exhaustive]
pub struct Step<T = Outcome> {
    /// What to show, play and record, in order.
    pub outputs: Vec<Output>,
    /// What to do then.
    pub next: Next<T>,
}

/// Something for the host to pass on. It may ignore any that it has no use for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Output {
    /// A person wants this listing in their own editor. [`Input::Edited`] brings it back.
    Edit(String),
    /// What a person should see from here on. There is at most one in a frame's time.
    Show(Box<Scene>),
    /// Samples to play after those before them, at [`SAMPLE_RATE`](crate::SAMPLE_RATE).
    Sound(Vec<i16>),
    /// Whatever is sounding should stop.
    Hush,
    /// Whether a program is running, and so whether releases of keys matter.
    Running(bool),
    /// More of a script's transcript, to be written without delay.
    Text(String),
    /// A line that a script's user should read apart from the transcript. It may quote a file.
    Message(String),
    /// A sound or a printed row, for a recorder.
    Event(Event),
    /// A picture, and how long it was on show.
    Film(Box<Picture>, Duration),
    /// More rows of the trace, one for each statement.
    Trace(String),
}

/// The message for an [`Event::Difference`].
pub(crate) fn difference(line: u16, what: &str) -> String {
    let place = if line == 0 { String::new() } else { format!("line {line}: ") };
    format!("{place}unlike the real machine, {what}")
}

/// Keys, each with what it does. A pair takes at most 13 characters.
pub type KeyHelp = &'static [(&'static str, &'static str)];

/// The screen, and what is written beside it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// The machine's screen, or the editor or a page drawn as one.
    pub picture: Picture,
    /// The speed at present.
    pub speed: Speed,
    /// The keys worth knowing.
    pub keys: KeyHelp,
    /// Advice that stays.
    pub hint: Option<String>,
    /// News that takes the hint's place for a while. It may quote a file.
    pub notice: Option<String>,
    /// Whether it is the REPL's, where words matter more than a drawing's shape.
    pub is_at_prompt: bool,
    /// The debugger, if it is on show.
    #[doc(hidden)]
    pub panes: Option<Box<Panes>>,
    /// The line being edited, if it is longer than a row of the picture.
    #[doc(hidden)]
    pub long_line: Option<Prompt>,
}

/// When a console wants its next step.
#[derive(Debug, PartialEq)]
pub enum Next<T = Outcome> {
    /// At this time, or sooner if there is input.
    At(Duration),
    /// With [`Input::ScriptKey`] or [`Input::EndOfKeys`].
    Key,
    /// It has done what it was asked to.
    Done(T),
    /// It cannot go on.
    Failed(Error),
}

impl<T> Next<T> {
    /// What `then` makes of the result, if there is one.
    pub(crate) fn and_then<U>(self, then: impl FnOnce(T) -> Next<U>) -> Next<U> {
        match self {
            Self::At(time) => Next::At(time),
            Self::Key => Next::Key,
            Self::Done(result) => then(result),
            Self::Failed(error) => Next::Failed(error),
        }
    }
}

/// What came of a run, or of a line for the REPL.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// A program or a command ran. A person has seen its last screen, and gone.
    Ended(Ending),
    /// The debugger has brought a script's run to rest, or has moved it.
    Paused,
    /// A script's line needed no run, or it has given none.
    Ready,
    /// A script's line has a syntax error.
    Refused(Box<Diagnostic>),
    /// A script's line could not be obeyed, for this reason.
    NotObeyed(String),
    /// The user has left the REPL.
    Left,
}

/// Why a console cannot go on. A program's own faults are reports.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each has its message")]
pub enum Error {
    #[error("the machine has no key for {0:?}")]
    NoSuchKey(char),
    #[error("the INPUT in line {line} has had {keys} keys, and no answer that it can take")]
    NoAnswer { line: u16, keys: u32 },
    #[error("the machine stopped for something that this console cannot give: {0}")]
    UnknownStop(String),
}
