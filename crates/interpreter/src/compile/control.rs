//! Compiles the statements that jump.

use zxbasic_number::Number;
use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::{Expr, ExprKind, Name, Operator, Statement, StatementKind, Type};

use super::{Compiler, Flow};
use crate::code::{Destination, Function, Op, Service};
use crate::position::Location;
use crate::program_area::HEADER;
use crate::request::Action;
use crate::tally::{Link, Resume, Tally};
use crate::variables::{Letter, Register};

impl Compiler<'_> {
    pub(super) fn if_statement(&mut self, condition: &Expr, next: Option<&Statement>) -> Flow {
        if let Some(line) = next.and_then(fixed_go_to) {
            self.branch(condition, true, Destination::ThenGoTo(line));
            return Flow::EndsLine;
        }
        self.branch(condition, false, Destination::NextLine(self.position.next_line));
        Flow::Continues
    }

    /// Jumps if the truth of `condition` is `when`.
    fn branch(&mut self, condition: &Expr, when: bool, destination: Destination) {
        let link = Link::NONE;
        let op = match &condition.kind {
            ExprKind::Function(Keyword::Not, operand) if operand.len() == 1 => {
                return self.branch(&operand[0], !when, destination);
            }
            ExprKind::Binary(operator, left, right)
                if let Some(comparison) = Comparison::of(*operator)
                    && (left.ty == Type::Number || comparison.is_equality) =>
            {
                let (a, b) = self.operands(left, right);
                let (a, b) = comparison.order(a, b);
                let op = match (left.ty, comparison.is_equality) {
                    (Type::Number, true) => Op::IfEqual,
                    (Type::Number, false) => Op::IfGreater,
                    (Type::String, _) => Op::IfSame,
                };
                op(comparison.is_negated != when, a, b, link)
            }
            _ => Op::If(when, self.value(condition), link),
        };
        self.clear_workspace();
        self.jump(op, destination);
    }

    pub(super) fn go_to(&mut self, line: &Expr) -> Flow {
        let line = self.line_number(line);
        match self.fixed_location(line) {
            Some(location) => self.jump(Op::Jump(Link::NONE), Destination::Location(location)),
            None => self.emit(Op::GoTo { line, mark: self.tally }),
        }
        Flow::Leaves
    }

    pub(super) fn go_sub(&mut self, line: &Expr) -> Flow {
        let line = self.line_number(line);
        self.announce_stack_use(Keyword::GoSub);
        if let Some(most) = self.state.quirks.most_go_subs {
            self.emit(Service::NeedFewerReturns(most));
        }
        let resume = self.code.resumes.len() as u16;
        if let Some(location) = self.fixed_location(line) {
            self.jump(Op::GoSub(resume, Link::NONE), Destination::Location(location));
        } else {
            self.emit(Op::PushReturn(resume));
            self.emit(Op::GoTo { line, mark: self.tally });
        }
        self.resume_here();
        Flow::Continues
    }

    pub(super) fn return_statement(&mut self) -> Flow {
        self.announce_stack_use(Keyword::Return);
        self.emit(Op::Return { mark: self.tally });
        Flow::Leaves
    }

    /// A return that names no statement takes less of the stack than the ops allow for.
    fn announce_stack_use(&mut self, keyword: Keyword) {
        if self.state.quirks.jumps_by_line {
            self.command(Action::Begin(keyword), &[]);
        }
    }

    pub(super) fn for_statement(
        &mut self,
        name: &Name,
        from: &Expr,
        to: &Expr,
        step: Option<&Expr>,
    ) {
        let control = Letter::new(name.letter());
        let values = self.arguments([from, to].into_iter().chain(step));
        let step = values.get(2).copied().unwrap_or_else(|| {
            let one = self.constant(Number::ONE);
            self.convert(Function::Float, one, one)
        });
        if !self.state.variables.loops[control].exists {
            self.emit(Service::DefineLoop(control));
        }
        self.clear_workspace();
        let body = self.code.resumes.len() as u16;
        let first = self.here().to.wrapping_add(2);
        self.emit(Op::For { control, from: values[0], limit: values[1], step, body, first });
        self.jump(Op::Jump(Link::NONE), Destination::AfterNext(name.letter()));
        self.resume_here();
    }

    pub(super) fn next_statement(&mut self, name: &Name) {
        let control = Letter::new(name.letter());
        self.emit(Op::Next { control, mark: self.tally });
    }

    fn line_number(&mut self, line: &Expr) -> Register {
        let line = self.value(line);
        let line = self.as_word(line, self.top());
        self.clear_workspace();
        line
    }

    fn fixed_location(&self, line: Register) -> Option<Location> {
        let is_constant = line.0 >= Register::FIRST_NUMBER_CONSTANT;
        is_constant.then(|| Location::of_go_to(self.state.variables.numbers[line]).ok())?
    }

    /// Notes the next op as the one that a `NEXT` or a `RETURN` comes back to.
    fn resume_here(&mut self) {
        if self.state.quirks.jumps_by_line {
            return self.resume_at_next_line();
        }
        let location = self.position.location.following();
        let (address, lines_passed) = self.state.program.find(location.line);
        let link = if location.is_direct() {
            self.here()
        } else if address == self.position.address {
            let passed = self.state.ram.bytes(address.saturating_add(HEADER), self.statement_end);
            let search = self.costs.search(lines_passed, passed);
            self.here().plus(Tally::time(search.into()))
        } else {
            // An earlier line has this number or a higher one, and the ROM will stop there.
            Link::NONE
        };
        self.code.resumes.push(Resume { link, location });
    }

    fn resume_at_next_line(&mut self) {
        let mut resume =
            Resume::unlinked(Location::line(self.position.location.line.wrapping_add(1)));
        let (address, lines_passed) = self.state.program.find(resume.location.line);
        // If there is no next line, the report must name the line of the `NEXT` or the `RETURN`.
        if address == self.position.next_line && address != self.state.program.end {
            resume.link =
                self.here().plus(Tally::time(self.costs.search(lines_passed, &[]).into()));
        }
        self.code.resumes.push(resume);
    }
}

fn fixed_go_to(statement: &Statement) -> Option<u16> {
    match &statement.kind {
        StatementKind::Command { keyword: Keyword::GoTo, arguments } => match arguments[..] {
            [Expr { kind: ExprKind::Number(line), .. }] => {
                Some(Location::of_go_to(line).ok()?.line)
            }
            _ => None,
        },
        _ => None,
    }
}

/// The six comparisons, as the ROM reduces them to `=` and `>`.
#[derive(Clone, Copy)]
pub(super) struct Comparison {
    pub(super) is_equality: bool,
    pub(super) is_negated: bool,
    is_swapped: bool,
}

impl Comparison {
    pub(super) fn of(operator: Operator) -> Option<Self> {
        let (is_equality, is_negated, is_swapped) = match operator {
            Operator::Equal => (true, false, false),
            Operator::NotEqual => (true, true, false),
            Operator::Greater => (false, false, false),
            Operator::LessOrEqual => (false, true, false),
            Operator::Less => (false, false, true),
            Operator::GreaterOrEqual => (false, true, true),
            _ => return None,
        };
        Some(Self { is_equality, is_negated, is_swapped })
    }

    pub(super) fn order(self, left: Register, right: Register) -> (Register, Register) {
        if self.is_swapped { (right, left) } else { (left, right) }
    }
}
