//! The console as its host sees it.

use std::time::Duration;

use zxbasic_interpreter::Machine;

use crate::cassette::{Cassette, Tape};
use crate::host::{Input, Journal, Setup, Step};
use crate::repl::{Batch, Conversation, Workspace};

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
        Self { workspace: Workspace::new(machine, Cassette::new(tape)), user }
    }

    /// For a machine with a scripted keyboard. It is done after each run and each line.
    pub fn for_script(machine: Machine, tape: impl Tape + 'static, setup: &Setup) -> Self {
        let user = User::Script(Batch::new(setup).into());
        Self { workspace: Workspace::new(machine, Cassette::new(tape)), user }
    }

    /// Makes the next steps run the program from `line`, on a clear screen.
    pub fn start(&mut self, line: u16) {
        self.workspace.machine.start(line);
        match &mut self.user {
            User::Person(conversation) => conversation.play(),
            User::Script(batch) => batch.play(),
        }
    }

    /// Takes what has happened, and does a little work. `now` must never go back, and at full
    /// speed it must go on: a frame lasts until its time is up.
    pub fn step(&mut self, now: Duration, inputs: impl IntoIterator<Item = Input>) -> Step {
        match &mut self.user {
            User::Person(conversation) => conversation.step(now, inputs, &mut self.workspace),
            User::Script(batch) => batch.step(now, inputs, &mut self.workspace),
        }
    }

    /// The machine, to look at.
    pub fn machine(&self) -> &Machine {
        &self.workspace.machine
    }
}
