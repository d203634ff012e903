//! The console as its host sees it.

use std::time::Duration;

use zxbasic_interpreter::Machine;
use zxbasic_syntax::Program;

use crate::cassette::{Cassette, Tape};
use crate::debugger::{Debugger, Motion};
use crate::host::{Input, Journal, Output, Setup, Step};
use crate::repl::{Batch, Conversation, Workspace};
use crate::speed::Speed;

/// A machine, its tape, and the person or the script that is using them.
///
/// It begins in the REPL, unless it is told to [`start`](Self::start) the program.
pub struct Console {
    workspace: Workspace,
    user: User,
}

enum User {
    Person(Box<Conversation>),
    Script(Box<Batch>),
}

impl Console {
    /// For a machine with a live keyboard. It is done when the person leaves.
    pub fn for_person(
        machine: Machine,
        tape: impl Tape + 'static,
        journal: impl Journal + 'static,
        setup: &Setup,
    ) -> Self {
        let user = User::Person(Conversation::new(Box::new(journal), setup).into());
        let mut workspace = Workspace::new(machine, Cassette::new(tape), setup);
        workspace.debugger.keep_history();
        Self { workspace, user }
    }

    /// For a machine with a scripted keyboard. It is done after each run and each line.
    pub fn for_script(machine: Machine, tape: impl Tape + 'static, setup: &Setup) -> Self {
        let user = User::Script(Batch::new(setup).into());
        Self { workspace: Workspace::new(machine, Cassette::new(tape), setup), user }
    }

    /// Makes the next steps run the program from `line`, on a clear screen.
    pub fn start(&mut self, line: u16) {
        self.workspace.machine.start(line);
        self.workspace.debugger.begin();
        match &mut self.user {
            User::Person(conversation) => conversation.play(),
            User::Script(batch) => batch.play(),
        }
    }

    /// Takes what has happened, and does a little work. `now` must never go back, and at full
    /// speed it must go on: a frame lasts until its time is up.
    pub fn step(&mut self, now: Duration, inputs: impl IntoIterator<Item = Input>) -> Step {
        let mut step = match &mut self.user {
            User::Person(conversation) => conversation.step(now, inputs, &mut self.workspace),
            User::Script(batch) => batch.step(now, inputs, &mut self.workspace),
        };
        step.outputs.extend(self.workspace.debugger.take_trace().map(Output::Trace));
        step
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Machine {
        &self.workspace.machine
    }
}

/// Debugging. It may change in any release.
#[doc(hidden)]
impl Console {
    /// The debugger, to look at.
    pub fn debugger(&self) -> &Debugger {
        &self.workspace.debugger
    }

    /// The debugger, and the machine that its methods want.
    pub fn debugging(&mut self) -> (&mut Debugger, &mut Machine) {
        (&mut self.workspace.debugger, &mut self.workspace.machine)
    }

    /// Whether a program or a command is running, or being replayed.
    pub fn is_busy(&self) -> bool {
        match &self.user {
            User::Person(conversation) => conversation.is_busy(),
            User::Script(batch) => batch.is_busy(),
        }
    }

    /// Keeps the debugger's news out of a script's transcript, and its panes behind a person's
    /// screen, for a face that shows them elsewhere.
    pub fn withhold_news(&mut self) {
        match &mut self.user {
            User::Person(conversation) => conversation.keep_screen_in_front(),
            User::Script(batch) => batch.withholds_news = true,
        }
    }

    /// Takes what may follow `BREAK`. Gives any doubt about it, or why it was refused.
    pub fn set_breakpoint(&mut self, typed: &str) -> Result<Option<&'static str>, String> {
        self.workspace.debugger.keep_history();
        self.workspace.set_breakpoint(typed.trim()).map(|(_, doubt)| doubt)
    }

    /// Makes the next steps move a run that is at rest. A script's are done with
    /// [`Outcome::Paused`](crate::Outcome::Paused) when it is at rest again.
    pub fn go(&mut self, now: Duration, motion: Motion) -> Result<(), &'static str> {
        self.workspace.debugger.go(&mut self.workspace.machine, motion)?;
        self.set_out(now);
        Ok(())
    }

    /// Obeys a line as the debugger's panes would, for a run that is at rest, or gives `None` if it
    /// is not the debugger's. A move has no answer, and makes the console [busy](Self::is_busy).
    pub fn consult(&mut self, now: Duration, typed: &str) -> Option<Result<String, String>> {
        Some(self.workspace.consult(typed.trim())?.map(|answer| {
            answer.unwrap_or_else(|| {
                self.set_out(now);
                String::new()
            })
        }))
    }

    fn set_out(&mut self, now: Duration) {
        match &mut self.user {
            User::Person(conversation) => conversation.set_out(now, &self.workspace),
            User::Script(batch) => batch.set_out(),
        }
    }
}

/// For a person's face that has an editor, a command line and buttons of its own. A script's console
/// ignores these. They may change in any release.
#[doc(hidden)]
impl Console {
    /// Keeps the person from leaving: whatever would have ended the console opens the REPL.
    pub fn stay(&mut self) {
        if let User::Person(conversation) = &mut self.user {
            conversation.stay();
        }
    }

    /// How many blocks the tape has given, by which a `LOAD` can be told from an edit.
    pub fn blocks_played(&self) -> u64 {
        self.workspace.cassette.blocks_played
    }

    /// Changes the speed, even in the middle of a run.
    pub fn set_speed(&mut self, now: Duration, speed: Speed) {
        if let User::Person(conversation) = &mut self.user {
            conversation.set_speed(now, speed, &self.workspace);
        }
    }

    /// Replaces the program of a console that is not [busy](Self::is_busy), as typing would: the
    /// variables stay, and a pause ends. An error is a report.
    pub fn set_program(&mut self, program: &Program) -> Result<(), &'static str> {
        let User::Person(conversation) = &mut self.user else { return Ok(()) };
        conversation.set_program(program, &mut self.workspace)
    }

    /// Whether a line only looks at a paused run or moves it, so that a new program can wait.
    pub fn is_about_pause(&self, typed: &str) -> bool {
        self.workspace.is_about_pause(typed)
    }

    /// Gives a whole line to a console that is not busy. An error explains its syntax error.
    pub fn enter(&mut self, now: Duration, typed: &str) -> Result<(), String> {
        let User::Person(conversation) = &mut self.user else { return Ok(()) };
        conversation.enter_from_outside(now, typed, &mut self.workspace)
    }
}
