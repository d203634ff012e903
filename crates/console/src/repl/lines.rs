//! The REPL's work on many lines at once: finding, checking, deleting, renumbering and undoing.

use std::ops::RangeInclusive;

use zxbasic_syntax::{Line, Program, text};

use super::workspace::{NO_ROOM, Response, Workspace};
use crate::editor::Page;

impl Workspace {
    /// Changes the program in a way that can be undone. Variables are kept.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Program)) -> Result<(), &'static str> {
        self.end_pause();
        let mut program = self.program();
        let before = program.to_bytes();
        change(&mut program);
        if program.size() != before.len() || program.to_bytes() != before {
            self.machine.set_program(&program).map_err(|_| NO_ROOM)?;
            self.versions.keep(before);
            self.is_edited = true;
        }
        Ok(())
    }

    /// The same for storing or deleting one line, which is quick however long the program is.
    pub(super) fn change_line(
        &mut self,
        number: u16,
        line: Option<Line>,
    ) -> Result<(), &'static str> {
        self.end_pause();
        let before = self.machine.program_bytes().to_vec();
        if self.machine.edit_line(number, line).map_err(|_| NO_ROOM)? {
            self.versions.keep(before);
            self.is_edited = true;
        }
        Ok(())
    }

    pub(super) fn undo(&mut self) -> Result<Response, String> {
        let present = self.program();
        let earlier = self.versions.take_before(&present).ok_or("There is nothing to undo")?;
        self.end_pause();
        if self.machine.set_program(&earlier).is_err() {
            self.versions.keep(earlier.to_bytes());
            return Err(NO_ROOM.into());
        }
        if earlier.lines().len() == present.lines().len() {
            self.carry_breakpoints(&present, &earlier);
        }
        let mut pairs = earlier.lines().iter().enumerate();
        let changed = pairs.find(|&(index, line)| present.lines().get(index) != Some(line));
        self.current_line = changed.map_or(self.current_line, |(_, line)| line.number());
        self.is_edited = true;
        Ok(Response::List(None))
    }

    /// Case and spaces do not count, so `goto` finds `GO TO`.
    pub(super) fn find(&mut self, wanted: &str) -> Response {
        let squeezed = |text: &str| text.replace(' ', "").to_lowercase();
        let (program, key) = (self.program(), squeezed(wanted));
        let lines = program.lines().iter().filter(|it| squeezed(&it.to_string()).contains(&key));
        let lines = Vec::from_iter(lines);
        let Some(first) = lines.first() else { return Response::Say("No line has that".into()) };
        self.current_line = first.number();
        let mut page = Page::default();
        for line in lines {
            page.code(&line.to_string());
        }
        Response::Show(page)
    }

    pub(super) fn check(&mut self) -> Response {
        let listing = self.machine.listing();
        let mut findings = zxbasic_lint::check(&listing);
        findings.retain(|finding| !finding.rule.is_note());
        let Some(first) = findings.first() else { return Response::Say("No faults found".into()) };
        self.current_line = first.line;
        let mut page = Page::default();
        for finding in &findings {
            page.code(&format!("Line {}: {}", finding.line, finding.message));
            if !finding.help.is_empty() {
                page.text(&finding.help);
            }
        }
        Response::Show(page)
    }

    pub(super) fn delete(&mut self, part: RangeInclusive<u16>) -> Result<Response, String> {
        let numbers = self.numbers_in(&part)?;
        self.change(|program| numbers.iter().for_each(|&number| drop(program.remove(number))))?;
        self.current_line = *part.start();
        Ok(Response::List(None))
    }

    fn numbers_in(&self, part: &RangeInclusive<u16>) -> Result<Vec<u16>, &'static str> {
        let mut numbers = Vec::from_iter(self.program().lines().iter().map(|it| it.number()));
        numbers.retain(|number| part.contains(number));
        if numbers.is_empty() { Err("There is no line in that range") } else { Ok(numbers) }
    }

    /// Takes the whole program back from the user's own editor, unless it has a syntax error.
    /// Gives the first doubt about it.
    pub(super) fn take_text(&mut self, text: &str) -> Result<Option<String>, String> {
        let source = text::read(text.as_bytes(), self.machine.dialect(), None)
            .map_err(|error| error.to_string())?;
        let placed = |it: &text::Diagnostic| format!("Row {}: {}", it.place.line, it.message);
        let all = source.diagnostics();
        if let Some(fault) = all.iter().find(|it| it.severity > text::Severity::Warning) {
            return Err(placed(fault));
        }
        self.change(|program| program.clone_from(&source.listing().program))?;
        Ok(all.first().map(placed))
    }

    pub(super) fn renumber(
        &mut self,
        part: Option<RangeInclusive<u16>>,
        start: u16,
        step: u16,
    ) -> Result<Response, String> {
        let listing = self.machine.listing();
        let renumbered = match part {
            Some(part) => {
                self.numbers_in(&part)?;
                zxbasic_lint::renumber_part(&listing, part, start, step)
            }
            None => zxbasic_lint::renumber(&listing, start, step),
        };
        let renumbered = renumbered.map_err(|error| format!("Not renumbered: {error}"))?;
        let program = &renumbered.listing.program;
        self.change(|old| old.clone_from(program))?;
        self.carry_breakpoints(&listing.program, program);
        let mut pairs = listing.program.lines().iter().zip(program.lines());
        self.current_line = pairs
            .find(|(old, _)| old.number() >= self.current_line)
            .map_or(start, |(_, new)| new.number());

        let mut unfollowed: Vec<String> =
            renumbered.unfollowed.iter().map(|finding| finding.line.to_string()).collect();
        unfollowed.dedup();
        let warning =
            format!("Computed targets were left as they are. Check line {}", unfollowed.join(", "));
        Ok(Response::List((!unfollowed.is_empty()).then_some(warning)))
    }

    /// For two programs that have the same lines, perhaps under other numbers.
    fn carry_breakpoints(&mut self, before: &Program, after: &Program) {
        for mut breakpoint in self.debugger.alarms.take_breakpoints(|_| true) {
            let mut pairs = before.lines().iter().zip(after.lines());
            if let Some((_, new)) = pairs.find(|(old, _)| old.number() == breakpoint.place.line) {
                breakpoint.place.line = new.number();
                self.debugger.alarms.set_breakpoint(breakpoint);
            }
        }
    }
}
