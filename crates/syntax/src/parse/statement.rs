//! Builds statements, keeping as much of a faulty one as the ROM would carry out.

use super::scan::{self, SymbolKind};
use super::sentence::{Parts, Sentence};
use super::{Result, Rule};
use crate::tree::{Expr, ExprKind, Name, Parameter, Statement, StatementKind, TapeContent, Type};
use crate::{ByDialect, Keyword, SyntaxError, SyntaxErrorKind};

const GRAMMARS: ByDialect<Rule> = ByDialect {
    spectrum128: Rule::statement_128,
    ts2068: Rule::statement_2068,
    ..ByDialect::of_bases(Rule::statement, Rule::statement)
};

/// What is done, and the fault that follows it.
type Outcome = (StatementKind, Result<()>);

impl Sentence<'_> {
    pub(super) fn statement(&self) -> (Statement, Option<SyntaxError>) {
        let first = self.symbols.first().map(|first| first.kind);
        let (kind, fault) = match (first, self.shape(GRAMMARS[self.dialect])) {
            (None, _) => (StatementKind::Empty, Ok(())),
            (Some(SymbolKind::Keyword(keyword)), Ok(shape)) if keyword.is_command() => {
                self.command(keyword, &mut Parts { sentence: self, rest: &shape })
            }
            (_, Ok(_)) => {
                whole(Err(SyntaxErrorKind::ExpectedCommand.at(self.symbols[0].span.clone())))
            }
            (_, Err(fault)) => whole(Err(fault)),
        };
        let is_passed_by =
            matches!(first, Some(SymbolKind::Keyword(Keyword::Data | Keyword::DefFn)));
        let ends_in_nonsense = fault.is_err() && !is_passed_by && kind != StatementKind::Nonsense;
        (Statement { span: self.whole_span(), kind, ends_in_nonsense }, fault.err())
    }

    fn command(&self, keyword: Keyword, parts: &mut Parts) -> Outcome {
        let (kind, fault) = match keyword {
            Keyword::Input if !self.dialect.description().input_takes_items => whole(
                self.lone_input(parts)
                    .map(|item| StatementKind::Print { keyword, items: vec![item] }),
            ),
            Keyword::Print | Keyword::Lprint | Keyword::Input => self.print(keyword, parts),
            Keyword::Read => self.read(parts),
            Keyword::Data => self.data(parts),
            Keyword::DefFn => {
                self.def_fn(parts).unwrap_or_else(|fault| (StatementKind::Empty, Err(fault)))
            }
            _ => {
                whole(self.fixed_form(keyword, parts).and_then(|kind| parts.check().map(|()| kind)))
            }
        };
        (kind, fault.and_then(|()| parts.finish()))
    }

    /// A statement that does nothing until all its arguments have been worked out.
    fn fixed_form(&self, keyword: Keyword, parts: &mut Parts) -> Result<StatementKind> {
        use Keyword as K;
        let command = |arguments| StatementKind::Command { keyword, arguments };
        Ok(match keyword {
            K::Rem => StatementKind::Rem,
            K::Let => {
                let target = self.target(parts.take()?)?;
                StatementKind::Let { value: parts.value(target.name.ty)?, target }
            }
            K::If => StatementKind::If { condition: parts.number()? },
            K::For => StatementKind::For {
                control: self.control_variable(parts)?,
                from: parts.number()?,
                to: parts.number()?,
                step: parts.optional_number()?,
            },
            K::Next => StatementKind::Next { control: self.control_variable(parts)? },
            K::Dim => StatementKind::Dim {
                name: self.letter(parts.take()?, "an array")?,
                bounds: parts.numbers()?,
            },
            K::Plot | K::Unplot | K::Draw | K::Circle => StatementKind::Draw {
                keyword,
                colours: self.colours(parts)?,
                arguments: parts.numbers()?,
            },
            K::List | K::Llist => {
                let stream = parts.take_if(Rule::stream).map(|node| self.parts(node).number());
                StatementKind::List {
                    keyword,
                    stream: stream.transpose()?,
                    from: parts.optional_number()?,
                }
            }
            K::Save | K::Load | K::Merge | K::Verify => self.file_command(keyword, parts)?,
            K::OnErr => {
                let node = parts.take()?;
                let line = self.parts(node).optional_number()?;
                StatementKind::OnError { action: self.keyword(node).unwrap_or(keyword), line }
            }
            K::Delete => {
                let first = parts.optional_number()?;
                StatementKind::Delete { first, last: self.parts(parts.take()?).optional_number()? }
            }
            K::Play => command(voices(parts)?),
            K::Open => command(vec![parts.number()?, parts.value(Type::String)?]),
            K::Cat | K::Move | K::Erase => command(parts.values(Type::String)?),
            K::Format => command([vec![parts.value(Type::String)?], parts.numbers()?].concat()),
            K::Clear if !self.dialect.description().clear_takes_address => command(Vec::new()),
            _ => command(parts.numbers()?),
        })
    }

    fn control_variable(&self, parts: &mut Parts) -> Result<Name> {
        let name = self.letter(parts.take()?, "a loop's variable")?;
        match name.ty {
            Type::Number => Ok(name),
            Type::String => Err(SyntaxErrorKind::ExpectedNumber.at(name.span)),
        }
    }

    fn colours(&self, parts: &mut Parts) -> Result<Vec<(Keyword, Expr)>> {
        let mut colours = Vec::new();
        while let Some(node) = parts.take_if(Rule::modifier) {
            let keyword = self.keyword(node);
            colours.extend(keyword.zip(Some(self.parts(node).number()?)));
        }
        Ok(colours)
    }

    fn file_command(&self, keyword: Keyword, parts: &mut Parts) -> Result<StatementKind> {
        let is_on_ram_disc = parts.take_if(Rule::ram_disc).is_some();
        let (name, content) = (parts.value(Type::String)?, self.tape_content(keyword, parts)?);
        Ok(match is_on_ram_disc {
            true => StatementKind::RamDisc { keyword, name, content },
            false => StatementKind::Tape { keyword, name, content },
        })
    }

    fn tape_content(&self, command: Keyword, parts: &mut Parts) -> Result<TapeContent> {
        let Some(node) = parts.take_if(Rule::tape_content) else {
            return Ok(TapeContent::Program { line: None });
        };
        let (keyword, misplaced, end) = (self.keyword(node), self.fault(node), node.end());
        let mut parts = self.parts(node);
        let content = match (command, keyword) {
            _ if !self.dialect.description().names_tape_content => return Err(misplaced),
            (Keyword::Save, Some(Keyword::Line)) => {
                TapeContent::Program { line: Some(parts.number()?) }
            }
            (Keyword::Merge, _) | (_, Some(Keyword::Line)) => return Err(misplaced),
            (_, Some(Keyword::Screen)) => TapeContent::Screen,
            (_, Some(Keyword::Data)) => TapeContent::Data(self.letter(parts.take()?, "an array")?),
            _ => match (parts.optional_number()?, parts.optional_number()?) {
                (None, _) if command == Keyword::Save => {
                    return Err(self.fault_at(end, SyntaxErrorKind::ExpectedValue));
                }
                (_, None) if command == Keyword::Save => {
                    return Err(self.fault_at(end, SyntaxErrorKind::ExpectedSign(',')));
                }
                (start, length) => TapeContent::Code { start, length },
            },
        };
        parts.finish().map(|()| content)
    }

    fn print(&self, keyword: Keyword, parts: &mut Parts) -> Outcome {
        let mut items = Vec::with_capacity(parts.count());
        match self.print_items(parts, &mut items) {
            // An empty list would print a new line, which the ROM does not get to.
            Err(fault) if items.is_empty() => whole(Err(fault)),
            fault => (StatementKind::Print { keyword, items }, fault),
        }
    }

    fn read(&self, parts: &mut Parts) -> Outcome {
        let mut targets = Vec::new();
        let fault = std::iter::from_fn(|| parts.take_if(Rule::variable))
            .try_for_each(|node| self.target(node).map(|target| targets.push(target)));
        (StatementKind::Read { targets }, fault)
    }

    fn data(&self, parts: &mut Parts) -> Outcome {
        let mut items = Vec::with_capacity(parts.count());
        let fault = std::iter::from_fn(|| parts.take_if(Rule::expression))
            .try_for_each(|node| self.expression(node).map(|item| items.push(item)));
        if let Err(fault) = &fault {
            items.push(nonsense(fault, Type::Number));
        }
        (StatementKind::Data { items }, fault)
    }

    fn def_fn(&self, parts: &mut Parts) -> Result<Outcome> {
        let name = self.letter(parts.take()?, "a function")?;
        let mut parameters = Vec::new();
        while let Some(node) = parts.take_if(Rule::name) {
            let name = self.letter(node, "a parameter")?;
            let storage = scan::slot(self.dialect, self.bytes, name.span.end);
            parameters.push(Parameter { name, storage });
        }
        parts.check()?;
        let (body, fault) = match parts.value(name.ty) {
            Ok(body) => (body, Ok(())),
            Err(fault) => (nonsense(&fault, name.ty), Err(fault)),
        };
        Ok((StatementKind::DefFn { name, parameters, body }, fault))
    }
}

fn voices(parts: &mut Parts) -> Result<Vec<Expr>> {
    let voices = parts.values(Type::String)?;
    match voices.get(crate::play::MOST_VOICES) {
        Some(extra) => Err(SyntaxErrorKind::ExpectedEnd.at(extra.span.clone())),
        None => Ok(voices),
    }
}

/// The outcome of a statement that is done whole or not at all.
fn whole(built: Result<StatementKind>) -> Outcome {
    match built {
        Ok(kind) => (kind, Ok(())),
        Err(fault) => (StatementKind::Nonsense, Err(fault)),
    }
}

fn nonsense(fault: &SyntaxError, ty: Type) -> Expr {
    Expr { span: fault.span.clone(), ty, kind: ExprKind::Nonsense }
}
