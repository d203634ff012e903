//! Compiles one statement.

use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::{Expr, Name, Statement, StatementKind, TapeContent, Type, Variable};

use super::{Compiler, Flow};
use crate::code::{Function, Op, Operand, Service};
use crate::report::Fault;
use crate::request::{Action, Content};
use crate::variables::{Id, Letter};

impl Compiler<'_> {
    pub(super) fn statement(&mut self, statement: &Statement, next: Option<&Statement>) -> Flow {
        let flow = self.statement_kind(&statement.kind, next);
        self.held.clear();
        let needs_settling = std::mem::take(&mut self.statement_needs_settling);
        if flow != Flow::Continues {
            return flow;
        }
        if statement.ends_in_nonsense {
            return self.fail(Fault::NONSENSE);
        }
        self.clear_workspace();
        if needs_settling {
            self.emit(Service::Settle);
        }
        flow
    }

    fn statement_kind(&mut self, kind: &StatementKind, next: Option<&Statement>) -> Flow {
        match kind {
            StatementKind::Empty
            | StatementKind::Rem
            | StatementKind::Data { .. }
            | StatementKind::DefFn { .. } => {}
            StatementKind::Let { target, value } => self.let_statement(target, value),
            StatementKind::If { condition } => return self.if_statement(condition, next),
            StatementKind::For { control, from, to, step } => {
                self.for_statement(control, from, to, step.as_ref());
            }
            StatementKind::Next { control } => self.next_statement(control),
            StatementKind::Dim { name, bounds } => self.dim(name, bounds),
            StatementKind::Read { targets } => targets.iter().for_each(|target| self.read(target)),
            StatementKind::Print { keyword, items } => self.print(*keyword, items),
            StatementKind::Draw { keyword, colours, arguments } => {
                self.draw(*keyword, colours, arguments);
            }
            StatementKind::List { keyword, stream, from } => {
                self.list(*keyword, stream.as_ref(), from.as_ref());
            }
            StatementKind::Tape { keyword, name, content } => {
                self.file(Some(*keyword), name, content, |it| Action::Tape(*keyword, it));
            }
            StatementKind::RamDisc { keyword, name, content } => {
                self.file(None, name, content, |it| Action::RamDisc(*keyword, it));
            }
            StatementKind::OnError { action, line } => {
                let line = self.arguments(line);
                self.command(Action::OnError(*action), &line);
            }
            StatementKind::Delete { first, last } => self.delete(first.as_ref(), last.as_ref()),
            StatementKind::Command { keyword: Keyword::Sound, arguments } => {
                for pair in arguments.chunks(2) {
                    self.keyword_command(Keyword::Sound, pair);
                    self.held.clear();
                }
            }
            StatementKind::Command { keyword, arguments } => {
                return self.keyword_command(*keyword, arguments);
            }
            _ => return self.fail(Fault::NONSENSE),
        }
        Flow::Continues
    }

    fn keyword_command(&mut self, keyword: Keyword, arguments: &[Expr]) -> Flow {
        use Keyword::{Bright, Flash, Ink, Inverse, Over, Paper};
        match (keyword, arguments) {
            (Keyword::GoTo, [line]) => return self.go_to(line),
            (Keyword::GoSub, [line]) => return self.go_sub(line),
            (Keyword::Return, _) => return self.return_statement(),
            (Keyword::Stop, _) => return self.fail(Fault::STOP),
            (Ink | Paper | Flash | Bright | Inverse | Over, _) => {
                self.command(Action::Begin(keyword), &[]);
            }
            _ => {}
        }
        let mut values = self.arguments(arguments);
        if values.is_empty() && matches!(keyword, Keyword::Restore | Keyword::Randomize) {
            values.push(self.constant(0_u8.into()));
        }
        match (keyword, &values[..]) {
            (Keyword::Poke, &[address, value]) => {
                let value = self.convert(Function::Whole, value, self.top().above(1));
                let address = self.as_word(address, self.top());
                // A POKE settles its own statement, when there is any need.
                self.clear_workspace();
                self.emit(Op::Poke(address, value));
            }
            (Keyword::Restore, _) => self.emit(Service::Restore(values[0])),
            (Keyword::Randomize, _) => {
                let seed = self.as_word(values[0], self.top());
                self.emit(Service::Randomize(seed));
            }
            _ => self.command(Action::Keyword(keyword), &values),
        }
        self.statement_needs_settling |= keyword == Keyword::Clear
            || keyword == Keyword::Pause && self.state.quirks.has_break_key;
        Flow::Continues
    }

    fn dim(&mut self, name: &Name, bounds: &[Expr]) {
        let letter = Letter::new(name.letter());
        let array = if name.ty == Type::Number { Id::Array(letter) } else { Id::String(letter) };
        let Ok(count) = u8::try_from(bounds.len()) else {
            self.fail(Fault::OUT_OF_MEMORY);
            return;
        };
        self.emit(Service::Remove(array));
        self.removed = Some(array);
        let first = self.top();
        for (bound, count) in bounds.iter().zip(1..=count) {
            self.number_into(bound, self.top());
            let register = self.hold(Type::Number, false);
            self.as_word(register, register);
            self.emit(Service::CheckBound { array, first, count });
        }
        self.removed = None;
        self.emit(Service::Dimension { array, first, count });
        self.statement_needs_settling = true;
    }

    fn read(&mut self, variable: &Variable) {
        let (target, ty) = (self.target(variable), variable.name.ty);
        let register = self.top();
        let site = self.site(Operand { register, ty }, None, 0);
        self.emit(Op::Read(site));
        self.store(target, register);
    }

    fn delete(&mut self, first: Option<&Expr>, last: Option<&Expr>) {
        let mut lines = self.arguments(first.into_iter().chain(last));
        if first.is_none() {
            lines.insert(0, self.constant(1_u8.into()));
        }
        if last.is_none() {
            lines.push(self.constant(9999_u16.into()));
        }
        self.command(Action::Keyword(Keyword::Delete), &lines);
        self.statement_needs_settling = true;
    }

    /// `SAVE` and its like. A tape command is the `checker` of its name.
    fn file(
        &mut self,
        checker: Option<Keyword>,
        name: &Expr,
        content: &TapeContent,
        action: impl FnOnce(Content) -> Action,
    ) {
        let name = self.value(name);
        self.hold(Type::String, false);
        if let Some(keyword) = checker {
            self.command(Action::CheckName(keyword), &[name]);
        }
        let (content, numbers) = match content {
            TapeContent::Program { line: None } => (Content::Program, vec![]),
            TapeContent::Program { line: Some(line) } => (Content::ProgramWithLine, vec![line]),
            TapeContent::Code { start, length } => {
                (Content::Code, start.iter().chain(length).collect())
            }
            TapeContent::Screen => (Content::Screen, vec![]),
            TapeContent::Data(array) => {
                (Content::Array(array.ty, Letter::new(array.letter())), vec![])
            }
        };
        let mut values = vec![name];
        values.extend(self.arguments(numbers));
        self.command(action(content), &values);
        self.statement_needs_settling = true;
    }
}
