//! Finds the code that a jump leads to, compiling it if this is the first time.

use zxbasic_syntax::tree::StatementKind;
use zxbasic_syntax::{Keyword, Line};

use super::{Executor, Step};
use crate::code::{Destination, Op, Unit};
use crate::position::{DIRECT, Location, Position};
use crate::program_area::{HEADER, ProgramArea, end_of_statement, skip_blanks};
use crate::report::Fault;
use crate::tally::{Link, Tally};

impl Executor {
    /// Completes the jump of the op at `from`. `location` is given if the op does not always go to
    /// the same one.
    pub(super) fn take_jump(
        &mut self,
        from: usize,
        link: Link,
        location: Option<Location>,
    ) -> Step {
        let mark = self.code.marks[from];
        let destination = location.map(Destination::Location).or(mark.destination);
        let is_due = self.state.code_is_stale()
            || self.tidy_at.is_some_and(|count| self.state.count.statements() >= count);
        let may_recompile = !self.calls.is_active() && destination.is_some();
        if link.is_linked() && !(is_due && may_recompile) {
            self.arrive(link.plus(-mark.tally));
            return Ok(());
        }
        let destination = destination.expect("only a Yield has no destination, and it is linked");
        if is_due && may_recompile {
            self.tidy()?;
            return self.go(destination);
        }
        let link = self.resolve(destination)?;
        // The op is gone if it was a jump to the line that has just been compiled after it.
        if self.code.marks[from].destination == mark.destination {
            self.remember(from, link, location);
        }
        self.arrive(link);
        Ok(())
    }

    fn remember(&mut self, from: usize, link: Link, location: Option<Location>) {
        let mark = self.code.marks[from].tally;
        match (&mut self.code.ops[from], location) {
            (Op::Next { control, .. }, _) => self.state.variables.loops[*control].body.link = link,
            (Op::GoTo { .. }, Some(location)) => self.code.targets.insert(location.line, link),
            (op, _) => op.link_mut().into_iter().for_each(|slot| *slot = link.plus(mark)),
        }
        self.thread.relink(from, self.code.ops[from]);
    }

    /// Jumps from between two statements.
    pub(super) fn go(&mut self, destination: Destination) -> Step {
        self.discard_stale_code();
        let link = self.resolve(destination)?;
        self.arrive(link);
        Ok(())
    }

    /// Goes on after the statement at the present position, whose own code will no longer do.
    pub(super) fn go_on_afresh(&mut self) -> Step {
        self.discard_stale_code();
        let position = self.state.run.position;
        let start = Position { location: position.location.following(), ..position };
        let line = match position.address {
            0 => self.state.run.command.clone(),
            // A line that has begun goes on, even if its number has been POKEd into an end marker.
            address => {
                self.state.program.numbered_line_at(&self.state.ram, address, start.location.line)
            }
        };
        let link = self.compile(&line.ok_or(Fault::OK)?, start)?;
        self.arrive(link);
        Ok(())
    }

    pub(super) fn discard_stale_code(&mut self) {
        if !self.state.forget_stale_code() {
            return;
        }
        self.code.clear();
        self.moved_to = None;
        self.tidy_at = None;
    }

    /// Compiles again, in order, the lines that have run. They then follow one another without
    /// jumps, and their variables are known to exist.
    fn tidy(&mut self) -> Step {
        if self.state.code_is_stale() {
            return Ok(());
        }
        let mut lines = std::mem::take(&mut self.code.lines);
        lines.sort_unstable();
        self.state.invalidate_code();
        self.discard_stale_code();
        for address in lines {
            if !self.code.is_half_full() {
                self.enter(address, 1)?;
            }
        }
        self.tidy_at = None;
        self.tidy_interval += self.tidy_interval / 2;
        Ok(())
    }

    pub(super) fn plan_tidy(&mut self) {
        let interval = self.tidy_interval + 4 * self.code.ops.len() as u64;
        self.tidy_at.get_or_insert(self.state.count.statements() + interval);
    }

    /// A link whose fare lacks only the mark of the op that jumps.
    fn resolve(&mut self, destination: Destination) -> Step<Link> {
        match destination {
            Destination::Location(location) => self.search_for(location),
            Destination::ThenGoTo(line) => {
                let mut go_to = Tally::time(self.costs.go_to_literal(line).into());
                if !self.state.run.position.location.is_direct() {
                    go_to += Tally::STATEMENT;
                }
                self.state.run.position.location = self.state.run.position.location.following();
                let link = self.search_for(Location::line(line));
                if link.is_err() {
                    self.charge(go_to);
                }
                Ok(link?.plus(go_to))
            }
            Destination::NextLine(_) if self.state.run.position.location.is_direct() => {
                Err(Fault::OK.into())
            }
            Destination::NextLine(address) => self.enter(address, 1),
            Destination::AfterNext(letter) if self.state.quirks.jumps_by_line => {
                self.after_line_with_next(letter)
            }
            Destination::AfterNext(letter) => self.after_next(letter),
            Destination::Function(function) => self.function_body(function),
        }
    }

    fn search_for(&mut self, location: Location) -> Step<Link> {
        if location.statement == 0 && self.state.quirks.jumps_by_line {
            // After a direct command comes line 65535, so its `RETURN` gives report B.
            Location::of_go_to(location.line.into())?;
        } else if location.is_direct() && location.statement == 0 {
            // The ROM takes `GO TO 32768` as a jump into the direct command.
            self.state.run.position.location = Location { line: DIRECT, statement: u8::MAX };
            return Err(Fault::STATEMENT_LOST.into());
        } else if location.is_direct() {
            return self.enter(0, location.statement);
        }
        let (address, passed) = self.state.program.find(location.line);
        let number = self.state.program.number_at(&self.state.ram, address);
        if location.statement > 0 && number != Some(location.line) {
            return Err(Fault::STATEMENT_LOST.into());
        }
        let link = self.enter(address, location.statement.max(1))?;
        let earlier = usize::from(location.statement).checked_sub(2);
        let bytes = earlier.and_then(|earlier| {
            Some(self.line_at(address)?.tree().statements.get(earlier)?.span.end)
        });
        let statements = self.state.ram.bytes(address.saturating_add(HEADER), bytes.unwrap_or(0));
        Ok(link.plus(Tally::time(self.costs.search(passed, statements).into())))
    }

    /// The code for a statement of the line at `address`, which is 0 for the direct command.
    fn enter(&mut self, address: u16, statement: u8) -> Step<Link> {
        if self.state.run.break_key_is_down
            && let Some(line) = self.state.program.number_at(&self.state.ram, address)
        {
            self.state.run.position.location = Location::line(line);
            return Err(Fault::BREAK_INTO_PROGRAM.into());
        }
        if let Some(link) = self.code.entry(address, statement).filter(|_| statement == 1) {
            return Ok(link);
        }
        let Some(line) = self.line_at(address) else { return Err(Fault::OK.into()) };
        let (number, next_line) = match address {
            0 => (DIRECT, 0),
            _ => (line.number(), ProgramArea::line_after(&self.state.ram, address)),
        };
        let statements = &line.tree().statements;
        let after_last = u8::try_from(statements.len() + 1).unwrap_or(u8::MAX);
        let mut start =
            Position { location: Location { line: number, statement }, address, next_line };
        if statement > after_last {
            // The ROM counts the colons in a REM, where the tree does not.
            if statements.last().is_none_or(|last| last.kind != StatementKind::Rem) {
                start.location.statement -= 1;
                self.state.run.position = start;
                return Err(Fault::STATEMENT_LOST.into());
            }
            start.location.statement = after_last;
        }
        match self.code.entry(address, start.location.statement) {
            Some(link) => Ok(link),
            None => self.compile(&line, start),
        }
    }

    fn line_at(&mut self, address: u16) -> Option<Line> {
        match address {
            0 => self.state.run.command.clone(),
            _ => self.state.program.line_at(&self.state.ram, address),
        }
    }

    fn compile(&mut self, line: &Line, start: Position) -> Step<Link> {
        let link = self.compiler().line(line, start)?;
        self.plan_tidy();
        Ok(link)
    }

    /// Where a `FOR` goes if its loop is not entered.
    fn after_next(&mut self, letter: u8) -> Step<Link> {
        let Position { location, address, next_line } = self.state.run.position;
        if location.is_direct()
            && let Some(statement) = self.next_in_command(letter, location.statement)
        {
            return self.enter(0, statement + 1);
        }
        let (ram, program) = (&self.state.ram, &self.state.program);
        let from = if location.is_direct() { program.end } else { address + HEADER };
        let found = program.statements_with(ram, Keyword::Next, from).find(|found| {
            let text = ram.bytes(found.address, usize::MAX);
            (found.line != address || found.statement > location.statement)
                && text.get(skip_blanks(text, 1)).is_some_and(|name| name | 0x20 == letter)
        });
        let found = found.ok_or(Fault::FOR_WITHOUT_NEXT)?;
        let lines = program.lines_before(found.line) - program.lines_before(address);
        let own_line = ram.area(from..next_line.max(from));
        let own_end = end_of_statement(program.dialect, own_line, location.statement);
        let start = from.saturating_add(own_end as u16).min(found.address);
        let scan = Tally::time(self.costs.scan(lines, ram.area(start..found.address)).into());
        let line = program.number_at(ram, found.line).unwrap_or_default();
        Ok(self.search_for(Location { line, statement: found.statement }.following())?.plus(scan))
    }

    /// The same where only a line's first statement counts. With no `NEXT`, the program ends.
    fn after_line_with_next(&mut self, letter: u8) -> Step<Link> {
        let Position { location, next_line: mut address, .. } = self.state.run.position;
        let mut lines = 0;
        while let Some(line) = self.line_at(address).filter(|_| !location.is_direct()) {
            (address, lines) = (ProgramArea::line_after(&self.state.ram, address), lines + 1);
            let first = line.tree().statements.first().map(|statement| &statement.kind);
            if matches!(first, Some(StatementKind::Next { control }) if control.letter() == letter)
            {
                let scan = Tally::time(self.costs.scan(lines, &[]).into());
                return Ok(self.enter(address, 1)?.plus(scan));
            }
        }
        Err(Fault::OK.into())
    }

    fn next_in_command(&self, letter: u8, after: u8) -> Option<u8> {
        let statements = self.state.run.command.as_ref()?.tree().statements.iter().zip(1..u8::MAX);
        statements.skip(after.into()).find_map(|(statement, number)| match &statement.kind {
            StatementKind::Next { control } if control.letter() == letter => Some(number),
            _ => None,
        })
    }

    fn function_body(&mut self, function: u16) -> Step<Link> {
        let definition = &self.code.functions[usize::from(function)];
        if let Some(link) = definition.body {
            return Ok(link);
        }
        let (line, ty) = (definition.line.clone(), definition.name.1);
        let StatementKind::DefFn { body, .. } = &line.tree().statements[definition.index].kind
        else {
            return Err(Fault::NONSENSE.into());
        };
        let link = match self.compiler().unit((line.bytes(), body), ty, Some(function), None)? {
            Unit::Code(link) => link,
            Unit::Value(value, tstates) => self.compiler().yielding(value.register, tstates)?,
        };
        self.code.functions[usize::from(function)].body = Some(link);
        Ok(link)
    }
}
