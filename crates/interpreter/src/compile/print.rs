//! Compiles the statements that use the screen: lists of items, each a request to the model.

use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::{Expr, PrintItem, Type, Variable};

use super::Compiler;
use super::calls::VAL_STACK_BYTES;
use crate::code::{Operand, Service};
use crate::request::Action;

impl Compiler<'_> {
    pub(super) fn print(&mut self, keyword: Keyword, items: &[PrintItem]) {
        self.command(Action::Begin(keyword), &[]);
        items.iter().for_each(|item| self.print_item(item));
        let ends_with_separator = matches!(
            items.last(),
            Some(PrintItem::Semicolon | PrintItem::Comma | PrintItem::Apostrophe)
        );
        if keyword == Keyword::Input {
            self.command(Action::EndInput, &[]);
        } else if !ends_with_separator {
            self.command(Action::NewLine, &[]);
        }
    }

    fn print_item(&mut self, item: &PrintItem) {
        match item {
            PrintItem::Value(value) => {
                let register = self.value(value);
                self.command(Action::Print(value.ty), &[register]);
            }
            PrintItem::At(row, column) => self.ask(Action::Keyword(Keyword::At), [row, column]),
            PrintItem::Tab(column) => self.ask(Action::Keyword(Keyword::Tab), [column]),
            PrintItem::Colour(keyword, value) => {
                self.ask(Action::TemporaryColour(*keyword), [value])
            }
            PrintItem::Stream(stream) => self.ask(Action::Stream, [stream]),
            PrintItem::Comma => self.command(Action::Comma, &[]),
            PrintItem::Apostrophe => self.command(Action::NewLine, &[]),
            PrintItem::Bracketed(items) => items.iter().for_each(|item| self.print_item(item)),
            PrintItem::Input(variable) => self.input(variable, Some(variable.name.ty)),
            PrintItem::InputLine(variable) => self.input(variable, None),
            _ => {}
        }
    }

    /// The answer is an expression of type `expected` or, for `LINE`, plain text.
    fn input(&mut self, variable: &Variable, expected: Option<Type>) {
        let target = self.target(variable);
        let register = self.top();
        self.command(Action::ReadAnswer(expected), &[]);
        self.workspace_in_use = true;
        if let Some(ty) = expected {
            let site = self.site(Operand { register, ty }, None, VAL_STACK_BYTES);
            self.emit(Service::Evaluate { text: register, site });
        }
        self.store(target, register);
    }

    pub(super) fn draw(
        &mut self,
        keyword: Keyword,
        colours: &[(Keyword, Expr)],
        arguments: &[Expr],
    ) {
        self.command(Action::Begin(keyword), &[]);
        for (colour, value) in colours {
            self.ask(Action::TemporaryColour(*colour), [value]);
        }
        self.ask(Action::Keyword(keyword), arguments);
    }

    pub(super) fn list(&mut self, keyword: Keyword, stream: Option<&Expr>, from: Option<&Expr>) {
        self.command(Action::Begin(keyword), &[]);
        if let Some(stream) = stream {
            self.ask(Action::Stream, [stream]);
        }
        self.ask(Action::Keyword(keyword), from);
    }

    fn ask<'e>(&mut self, action: Action, arguments: impl IntoIterator<Item = &'e Expr>) {
        let values = self.arguments(arguments);
        self.command(action, &values);
    }
}
