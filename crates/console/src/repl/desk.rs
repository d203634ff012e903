//! The debugger as a person sees it: what is in its panes.

use std::collections::HashSet;

use zxbasic_interpreter::{Ending, Machine, Value};
use zxbasic_lint::walk;
use zxbasic_syntax::tree::ExprKind;

use super::workspace::Workspace;
use crate::debugger::{handle_of, wording};
use crate::panes::{Panes, Prompt, SourceLine};

/// More than a tall window has room for, on each side of the line of interest.
const LINES_AROUND: usize = 60;
const MOST_MESSAGES: usize = 30;
/// How far Page Up and Page Down go: less than the smallest window shows.
const LINES_TURNED: isize = 6;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Mode {
    #[default]
    Closed,
    /// The panes show where a report came from, and the keys go elsewhere.
    Glancing,
    /// Lines are typed in the panes, and the machine's screen is left alone.
    Open,
}

#[derive(Default)]
pub(super) struct Desk {
    pub(super) mode: Mode,
    /// In a window that has room for only one of them.
    pub(super) prefers_screen: bool,
    /// What that is each time the panes open.
    pub(super) opens_behind: bool,
    /// The command that an empty line repeats.
    pub(super) last_move: Option<String>,
    messages: Vec<String>,
    page: Vec<String>,
    /// How far the page, or else the source, has been turned.
    turned: isize,
    /// The variables before the last move.
    before: Option<Vec<(String, Value)>>,
}

impl Desk {
    pub(super) fn is_open(&self) -> bool {
        self.mode == Mode::Open
    }

    pub(super) fn close(&mut self) {
        let opens_behind = self.opens_behind;
        *self = Self { opens_behind, prefers_screen: opens_behind, ..Self::default() };
    }

    /// Opens it, if a fault in the program ended a run.
    pub(super) fn glance_at(&mut self, ending: &Ending) {
        let is_fault = matches!(ending, Ending::Report(report)
            if !matches!(report.code(), '0' | '9') && !report.is_break() && report.line() != 0);
        if is_fault && self.mode == Mode::Closed {
            self.mode = Mode::Glancing;
        }
    }

    pub(super) fn say(&mut self, text: &str) {
        self.messages.extend(text.lines().map(String::from));
        self.messages.drain(..self.messages.len().saturating_sub(MOST_MESSAGES));
    }

    pub(super) fn show_page(&mut self, text: &str) {
        (self.mode, self.turned) = (Mode::Open, 0);
        self.page = text.lines().map(String::from).collect();
    }

    /// Says whether there was one.
    pub(super) fn put_page_away(&mut self) -> bool {
        self.turned = 0;
        !std::mem::take(&mut self.page).is_empty()
    }

    pub(super) fn turn(&mut self, forwards: bool, workspace: &Workspace) {
        let (first, last) = match self.page.len() {
            0 => {
                let (count, here) = (workspace.program().lines().len(), line_index(workspace));
                (-(here as isize), count.saturating_sub(here + 1) as isize)
            }
            rows => (0, rows as isize - 1),
        };
        self.turned += if forwards { LINES_TURNED } else { -LINES_TURNED };
        self.turned = self.turned.clamp(first, last);
    }

    /// Changes are marked from here.
    pub(super) fn note_move(&mut self, machine: &Machine) {
        self.before = Some(machine.variables());
    }

    pub(super) fn panes(&self, workspace: &Workspace, is_running: bool) -> Option<Box<Panes>> {
        if self.mode == Mode::Closed {
            return None;
        }
        let has_keys = self.is_open() && !is_running;
        let turned = if self.page.is_empty() { self.turned } else { 0 };
        let (source, focus) = source(workspace, turned, is_running);
        Some(Box::new(Panes {
            status: if is_running { "Running".into() } else { status(workspace) },
            source,
            focus,
            variables: self.variables(&workspace.machine),
            stack: wording::stack(&workspace.machine),
            messages: self.messages.clone(),
            page: self.page.iter().skip(self.turned.max(0) as usize).cloned().collect(),
            prompt: has_keys.then(Prompt::default),
            are_in_front: has_keys && !self.prefers_screen,
        }))
    }

    /// Those that have changed, then those in the present line, then the rest: numbers first, as
    /// more of them fit.
    fn variables(&self, machine: &Machine) -> Vec<(String, bool)> {
        let mut in_line = HashSet::new();
        for statement in machine.line_in_hand().iter().flat_map(|line| &line.tree().statements) {
            walk::targets(&statement.kind, &mut |target| _ = in_line.insert(handle_of(target).0));
            walk::expressions(&statement.kind, &mut |part| {
                if let ExprKind::Variable(variable) = &part.kind {
                    in_line.insert(handle_of(variable).0);
                }
            });
        }
        let mut all = machine.variables();
        let has_changed = |it: &_| self.before.as_ref().is_some_and(|before| !before.contains(it));
        all.sort_by_cached_key(|it @ (name, value)| {
            let is_number = matches!(value, Value::Number(_) | Value::Loop { .. });
            (!has_changed(it), !in_line.contains(name), !is_number, name.clone())
        });
        let describe = |it @ (name, value): &(String, Value)| {
            // A loop's limit is in the stack's pane.
            let value =
                if let Value::Loop { value, .. } = *value { &Value::Number(value) } else { value };
            (wording::variable(machine.dialect(), name, value), has_changed(it))
        };
        all.iter().map(describe).collect()
    }
}

fn status(workspace: &Workspace) -> String {
    let Workspace { machine, debugger, .. } = workspace;
    if !workspace.is_paused() {
        return match debugger.ending().filter(|_| !debugger.is_ending_outdated(machine)) {
            Some(Ending::Report(report)) => report.to_string(),
            _ => "Not running".into(),
        };
    }
    let state = if debugger.is_in_the_past() { "In the past" } else { "Paused" };
    let preposition = if machine.upcoming().is_some() { "before" } else { "in" };
    let seconds = machine.clock() as f64 / machine.clock_hz() as f64;
    format!("{state}, {preposition} {}, at {seconds:.2} s", wording::place(machine))
}

/// Which of the program's lines the machine is at or, if none, the REPL has marked.
fn line_index(workspace: &Workspace) -> usize {
    let program = workspace.program();
    let (lines, in_hand) = (program.lines(), workspace.machine.line_in_hand());
    let is_in_hand = |it: &zxbasic_syntax::Line| {
        in_hand
            .as_ref()
            .is_some_and(|line| (line.number(), line.bytes()) == (it.number(), it.bytes()))
    };
    let marked = || lines.iter().position(|line| line.number() >= workspace.current_line);
    lines.iter().position(is_in_hand).or_else(marked).unwrap_or(0)
}

fn source(workspace: &Workspace, turned: isize, is_running: bool) -> (Vec<SourceLine>, usize) {
    let (program, here) = (workspace.program(), line_index(workspace));
    let (place, breakpoints) =
        (wording::place(&workspace.machine), workspace.debugger.alarms.breakpoints());
    let focus = here.saturating_add_signed(turned);
    let first = focus.saturating_sub(LINES_AROUND);
    let lines = program.lines().iter().enumerate().take(focus + LINES_AROUND).skip(first);
    let lines = lines.map(|(index, line)| {
        let ((text, range), number) = (wording::listed(line, place.statement), line.number());
        let current = (index == here && number == place.line && !is_running).then_some(range);
        let has_breakpoint = breakpoints.iter().any(|it| it.place.line == number);
        SourceLine { number, text, current, has_breakpoint }
    });
    (lines.collect(), focus - first)
}
