//! The time for a statement, apart from any jump.

use zxbasic_syntax::tree::{Expr, Name, Operator, PrintItem, Statement, StatementKind, Variable};
use zxbasic_syntax::{Dialect, Keyword};

use super::Reckoner;
use super::guess::Guess;

impl Reckoner<'_> {
    pub(super) fn statement(&mut self, dialect: Dialect, line: &[u8], statement: &Statement) {
        let (costs, span) = (self.costs, statement.span.clone());
        match &statement.kind {
            StatementKind::Empty => self.spend(costs.empty_statement),
            StatementKind::Rem => self.spend(costs.statement),
            StatementKind::Data { .. } | StatementKind::DefFn { .. } => {
                let text = line.get(span).unwrap_or_default();
                self.spend(costs.statement + costs.pass_by + costs.passing(text, 0));
            }
            kind => {
                self.spend(costs.statement + costs.punctuation(dialect, line, span));
                self.obey(kind);
            }
        }
    }

    fn obey(&mut self, kind: &StatementKind) {
        let costs = self.costs;
        match kind {
            StatementKind::Let { target, value } => {
                self.spend(costs.assign);
                self.assign(target, |reckoner| reckoner.expression(value));
            }
            StatementKind::If { condition } => {
                self.spend(costs.branch);
                self.expression(condition);
            }
            StatementKind::For { control, from, to, step } => {
                self.for_loop(control, from, to, step.as_ref());
            }
            StatementKind::Next { control } => {
                self.spend(costs.next);
                let value = self.find(control);
                // The op pays for a float in the variable.
                if !value.is_float {
                    self.compare(value, self.limit(control));
                }
            }
            StatementKind::Dim { name, bounds } => {
                self.spend(costs.dim);
                self.find_array(name);
                self.spend_each(costs.dim_bound, bounds.len());
                bounds.iter().for_each(|bound| _ = self.rounded(bound));
            }
            StatementKind::Read { targets } => {
                self.spend(costs.read);
                targets.iter().for_each(|target| self.take_in(costs.datum, target));
            }
            StatementKind::Print { keyword, items } => {
                self.spend(costs.keyword(*keyword));
                items.iter().for_each(|item| self.item(item));
            }
            StatementKind::Draw { keyword, colours, arguments } => {
                colours.iter().for_each(|(_, colour)| self.item_of(costs.colour_item, [colour]));
                self.command(*keyword, arguments);
            }
            StatementKind::Command { keyword, arguments } => self.command(*keyword, arguments),
            _ => self.spend(costs.command),
        }
    }

    fn for_loop(&mut self, control: &Name, from: &Expr, to: &Expr, step: Option<&Expr>) {
        self.spend(self.costs.for_loop);
        self.find(control);
        let (from, limit) = (self.expression(from), self.expression(to));
        let step = step.map_or(Guess::ONE, |step| self.expression(step));
        self.compare(from, limit);
        self.note(control, from.operator(Operator::Add, step), Some(limit));
    }

    fn command(&mut self, keyword: Keyword, arguments: &[Expr]) {
        self.spend(self.costs.keyword(keyword));
        for (place, argument) in arguments.iter().enumerate() {
            match (keyword, place) {
                (Keyword::Beep | Keyword::Circle, _) | (Keyword::Draw, 2) => {
                    self.expression(argument)
                }
                _ => self.rounded(argument),
            };
        }
    }

    /// Assigns a value that comes from elsewhere, and is likely to be like the last.
    fn take_in(&mut self, tstates: u32, target: &Variable) {
        self.spend(tstates);
        self.assign(target, |reckoner| reckoner.present_value(&target.name));
    }

    fn item(&mut self, item: &PrintItem) {
        let costs = self.costs;
        match item {
            PrintItem::Value(value) => {
                self.spend(costs.print_value);
                self.expression(value);
            }
            PrintItem::At(row, column) => self.item_of(costs.at, [row, column]),
            PrintItem::Tab(column) => self.item_of(costs.tab, [column]),
            PrintItem::Colour(_, colour) => self.item_of(costs.colour_item, [colour]),
            PrintItem::Stream(stream) => self.item_of(costs.stream, [stream]),
            PrintItem::Bracketed(items) => items.iter().for_each(|item| self.item(item)),
            PrintItem::Input(target) | PrintItem::InputLine(target) => {
                self.take_in(costs.input_variable, target);
            }
            _ => self.spend(costs.separator),
        }
    }

    fn item_of<const N: usize>(&mut self, tstates: u32, arguments: [&Expr; N]) {
        self.spend(tstates);
        arguments.into_iter().for_each(|argument| _ = self.rounded(argument));
    }
}
