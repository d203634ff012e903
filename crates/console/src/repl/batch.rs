//! The REPL for a script: no prompt and no echo.

use std::collections::VecDeque;
use std::time::Duration;

use zxbasic_interpreter::Ending;

use super::workspace::{Response, Workspace};
use crate::debugger::Travel;
use crate::host::{Input, Next, Outcome, Setup, Step};
use crate::script::Script;

pub(crate) struct Batch {
    script: Script,
    lines: VecDeque<String>,
    running: Option<Running>,
    has_had_a_line: bool,
    pub(crate) withholds_news: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Running {
    Program,
    Command,
    /// What the debugger replays, which may lead on to a live run.
    Replay,
}

impl Batch {
    pub(crate) fn new(setup: &Setup) -> Self {
        Self {
            script: Script::new(setup),
            lines: VecDeque::new(),
            running: None,
            has_had_a_line: false,
            withholds_news: false,
        }
    }

    /// The machine has been started.
    pub(crate) fn play(&mut self) {
        self.running = Some(Running::Program);
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.running.is_some()
    }

    /// The debugger has been told how to move.
    pub(crate) fn set_out(&mut self) {
        self.running = Some(Running::Replay);
    }

    pub(crate) fn step(
        &mut self,
        now: Duration,
        inputs: impl IntoIterator<Item = Input>,
        workspace: &mut Workspace,
    ) -> Step {
        for input in inputs {
            match input {
                Input::Line(line) => self.lines.push_back(line),
                Input::Leave => {
                    self.running = None;
                    self.script.abandon();
                    return self.script.conclude(Next::Done(Outcome::Left));
                }
                Input::Break if self.running == Some(Running::Replay) => {
                    workspace.debugger.pause(&workspace.machine);
                }
                input => self.script.take(&input),
            }
        }
        let next = match self.running {
            Some(Running::Replay) => self.replay(now, workspace),
            Some(running) => self.run(now, running, workspace),
            None => self.enter_line(now, workspace),
        };
        self.script.conclude(next)
    }

    fn run(&mut self, now: Duration, running: Running, workspace: &mut Workspace) -> Next {
        let Workspace { machine, cassette, debugger, .. } = workspace;
        self.script.debug(now, machine, cassette, debugger).and_then(|ending| {
            let Some(ending) = ending else { return self.come_to_rest(workspace) };
            // After `PRINT "a";` the next command goes on in the same row.
            let is_ok = matches!(&ending, Ending::Report(report) if report.code() == '0');
            if running == Running::Program || !is_ok {
                self.script.end_line();
            }
            self.running = None;
            Next::Done(Outcome::Ended(ending))
        })
    }

    fn replay(&mut self, now: Duration, workspace: &mut Workspace) -> Next {
        match workspace.debugger.travel(now, &mut workspace.machine) {
            Travel::Going => {}
            Travel::Live => self.running = Some(Running::Program),
            Travel::Resting => return self.come_to_rest(workspace),
        }
        Next::At(now)
    }

    fn come_to_rest(&mut self, workspace: &Workspace) -> Next {
        self.running = None;
        if let Response::Say(text) | Response::Aside(text) = workspace.news()
            && !self.withholds_news
        {
            self.script.say_somehow(&text);
        }
        Next::Done(Outcome::Paused)
    }

    fn enter_line(&mut self, now: Duration, workspace: &mut Workspace) -> Next {
        let Some(line) = self.lines.pop_front() else { return Next::Done(Outcome::Ready) };
        if !std::mem::replace(&mut self.has_had_a_line, true) {
            workspace.mark_first_line();
        }
        match workspace.enter(&line) {
            Response::Run => {
                self.running = Some(Running::Command);
                return Next::At(now);
            }
            Response::Go => {
                self.set_out();
                return Next::At(now);
            }
            Response::Say(text) | Response::Aside(text) => self.script.say_somehow(&text),
            Response::List(message) => message.into_iter().for_each(|it| self.script.notify(it)),
            Response::Show(page) => self.script.say(&page.to_string()),
            Response::Edit(text) => self.script.say(&text),
            Response::Refuse(fault) => return self.interject(Outcome::Refused(fault)),
            Response::Fail(message) => return self.interject(Outcome::NotObeyed(message)),
            Response::Recover => return self.refuse("RECOVER"),
            Response::Number { .. } => return self.refuse("AUTO"),
            Response::EditAll => return self.refuse("EDIT ALL"),
            Response::Quit => return self.interject(Outcome::Left),
        }
        Next::Done(Outcome::Ready)
    }

    fn refuse(&mut self, command: &str) -> Next {
        self.interject(Outcome::NotObeyed(format!("{command} needs a terminal")))
    }

    /// An outcome that the host may write about, and so must not come in the middle of a row.
    fn interject(&mut self, outcome: Outcome) -> Next {
        self.script.end_line();
        Next::Done(outcome)
    }
}
