//! What a typed line does to the machine, wherever it was typed.

use zxbasic_interpreter::Machine;
use zxbasic_syntax::text::{self, Diagnostic, Entry};
use zxbasic_syntax::{Line, Program};

use super::extra::{self, Extra};
use super::help;
use super::versions::Versions;
use crate::cassette::Cassette;
use crate::debugger::{Debugger, wording};
use crate::editor::Page;
use crate::host::Setup;

pub(super) const NO_ROOM: &str = "G No room for line, 0:1";

/// What the user's side has left to do for a line.
pub(super) enum Response {
    /// Show the automatic listing, with this sentence if there is one.
    List(Option<String>),
    /// The machine has a command to run.
    Run,
    /// The debugger has been told how to move.
    Go,
    Show(Page),
    /// Give this short answer.
    Say(String),
    /// Give this long answer, and not on the machine's screen.
    Aside(String),
    /// Offer this text for editing.
    Edit(String),
    /// Offer line numbers.
    Number {
        start: u16,
        step: u16,
    },
    /// Give the program to the user's own editor.
    EditAll,
    /// The line has a syntax error.
    Refuse(Box<Diagnostic>),
    /// The line could not be obeyed, for this reason.
    Fail(String),
    /// Bring back an unsaved program.
    Recover,
    Quit,
}

/// A machine with its tape, and the state of the work on its program.
pub(crate) struct Workspace {
    pub(crate) machine: Machine,
    pub(crate) cassette: Cassette,
    pub(crate) debugger: Debugger,
    /// Whether a run that has ended is being looked at, as one that is paused always is.
    pub(super) is_being_inspected: bool,
    /// The line that the listing marks and a bare `EDIT` takes.
    pub(super) current_line: u16,
    /// Whether the program has been edited since it was last saved or loaded.
    pub(super) is_edited: bool,
    pub(super) versions: Versions,
}

impl Workspace {
    pub(crate) fn new(machine: Machine, cassette: Cassette, setup: &Setup) -> Self {
        let mut debugger = Debugger::default();
        if setup.sockets.trace {
            debugger.start_trace();
        }
        Self {
            machine,
            cassette,
            debugger,
            is_being_inspected: false,
            current_line: 0,
            is_edited: false,
            versions: Versions::default(),
        }
    }

    pub(super) fn mark_line_in_hand(&mut self) {
        self.current_line = self.machine.line_in_hand().map_or(self.current_line, |it| it.number());
    }

    /// Makes ready to run a typed command.
    pub(super) fn command(&mut self, line: &Line) {
        self.end_pause();
        self.versions.keep(self.machine.program_bytes().to_vec());
        self.machine.command(line);
        self.debugger.keep_history();
        self.debugger.begin();
    }

    /// A run that is paused gets BREAK, so that `CONTINUE` can take it up after what is to be done.
    pub(super) fn end_pause(&mut self) {
        if self.is_paused() {
            // Nobody pressed BREAK, so nobody is to read its report.
            self.machine.watch_screen(false);
            self.debugger.break_in(&mut self.machine);
            self.machine.clear_lower_screen();
        }
    }

    pub(super) fn mark_first_line(&mut self) {
        self.current_line = self.program().lines().first().map_or(0, Line::number);
    }

    pub(super) fn program(&self) -> Program {
        self.machine.listing().program
    }

    /// The program, if it would be a pity to lose it.
    pub(super) fn unsaved_program(&self) -> Option<Program> {
        self.is_edited.then(|| self.program()).filter(|program| !program.lines().is_empty())
    }

    pub(super) fn enter(&mut self, typed: &str) -> Response {
        if let Some(answer) = self.debug(typed) {
            return answer.unwrap_or_else(Response::Fail);
        }
        match extra::parse(self.machine.dialect(), typed) {
            Some(Ok(extra)) => self.obey(extra).unwrap_or_else(Response::Fail),
            Some(Err(usage)) => Response::Fail(usage.into()),
            None => match text::read_line(self.machine.dialect(), typed) {
                Ok(entry) => self.take(entry),
                Err(fault) => Response::Refuse(self.explain(typed, fault).into()),
            },
        }
    }

    /// After a command, given how things stood before it. Says whether unsaved lines were lost.
    pub(super) fn note_saving_or_loading(&mut self, programs_saved: u64, before: &Program) -> bool {
        self.is_edited &= self.cassette.programs_saved() == programs_saved;
        // MERGE and POKE leave some of the user's lines; LOAD and NEW leave none.
        let after = self.program();
        let survives = before.lines().iter().any(|line| after.lines().contains(line));
        let is_lost = self.is_edited && !survives && !before.lines().is_empty();
        self.is_edited &= survives;
        is_lost
    }

    /// Other REPLs show the value of an expression that is typed alone.
    fn explain(&self, typed: &str, mut fault: Diagnostic) -> Diagnostic {
        let printed = || text::read_line(self.machine.dialect(), &format!("PRINT {typed}"));
        if fault.help.is_none() && printed().is_ok() {
            fault.help = Some("to see a value, put PRINT before it".to_owned());
        } else if let Some(typo) = text::typos_in_line(&self.program(), typed).first() {
            fault.help = Some(typo.help_with(fault.help.take()));
        }
        fault
    }

    /// Moves the mark to the next line of the program, or the one before.
    pub(super) fn move_current_line(&mut self, forwards: bool) {
        let program = self.program();
        let mut numbers = program.lines().iter().map(Line::number);
        let next = match forwards {
            true => numbers.find(|&number| number > self.current_line),
            false => numbers.rfind(|&number| number < self.current_line),
        };
        self.current_line = next.unwrap_or(self.current_line);
    }

    fn take(&mut self, entry: Entry) -> Response {
        match entry {
            Entry::Command(line) => {
                let is_looking = self.is_paused() || self.is_being_inspected;
                if let Some(answer) = is_looking.then(|| self.look(&line)).flatten() {
                    return answer.unwrap_or_else(Response::Fail);
                }
                self.command(&line);
                return Response::Run;
            }
            Entry::Store(line) => {
                let number = line.number();
                if let Err(report) = self.change_line(number, Some(line)) {
                    return Response::Fail(report.into());
                }
                (self.current_line, self.is_edited) = (number, true);
            }
            Entry::Delete(number) => {
                if let Err(report) = self.change_line(number, None) {
                    return Response::Fail(report.into());
                }
                self.current_line = number;
            }
            Entry::Blank => {}
        }
        Response::List(None)
    }

    fn obey(&mut self, extra: Extra) -> Result<Response, String> {
        match extra {
            Extra::Auto { start, step } => {
                let last = self.program().lines().last().map_or(0, Line::number);
                Ok(Response::Number { start: start.unwrap_or(last.saturating_add(step)), step })
            }
            Extra::Check => Ok(self.check()),
            Extra::Delete(part) => self.delete(part),
            Extra::Edit(number) => self.edit(number),
            Extra::EditAll => Ok(Response::EditAll),
            Extra::Find(wanted) => Ok(self.find(wanted)),
            Extra::Help(topic) => help::page(self.machine.dialect(), topic).map(Response::Show),
            Extra::Quit => Ok(Response::Quit),
            Extra::Recover => Ok(Response::Recover),
            Extra::Renumber { part, start, step } => self.renumber(part, start, step),
            Extra::Undo => self.undo(),
            Extra::Vars => Ok(Response::Aside(wording::variables(&self.machine))),
        }
    }

    fn edit(&mut self, number: Option<u16>) -> Result<Response, String> {
        let program = self.program();
        let lines = program.lines();
        let line = match number {
            Some(number) => lines
                .iter()
                .find(|line| line.number() == number)
                .ok_or(format!("There is no line {number}"))?,
            None => {
                let current = lines.iter().find(|line| line.number() >= self.current_line);
                current.or(lines.last()).ok_or("There is no program")?
            }
        };
        self.current_line = line.number();
        Ok(Response::Edit(line.to_string()))
    }
}
