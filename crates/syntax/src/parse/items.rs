//! Builds the lists of `PRINT` and `INPUT`.

use super::scan::SymbolKind;
use super::sentence::{Node, Parts, Sentence};
use super::{Result, Rule};
use crate::tree::{PrintItem, Type};
use crate::{Keyword, SyntaxErrorKind};

impl Sentence<'_> {
    /// Adds the items that come next. Those before a fault are kept, since the ROM prints them.
    pub(super) fn print_items(&self, parts: &mut Parts, items: &mut Vec<PrintItem>) -> Result<()> {
        while parts.peek().is_some_and(|node| node.rule() != Rule::nonsense) {
            items.push(self.print_item(parts.take()?)?);
        }
        Ok(())
    }

    /// The ZX81's `INPUT` takes one variable and nothing else.
    pub(super) fn lone_input(&self, parts: &mut Parts) -> Result<PrintItem> {
        let node = parts.take()?;
        if node.rule() != Rule::variable {
            return Err(self.fault_at(node.start(), SyntaxErrorKind::ExpectedName));
        }
        self.print_item(node)
    }

    fn print_item(&self, node: Node) -> Result<PrintItem> {
        Ok(match (node.rule(), self.first(node).kind) {
            (Rule::separator, SymbolKind::Sign(b';')) => PrintItem::Semicolon,
            (Rule::separator, SymbolKind::Sign(b',')) => PrintItem::Comma,
            (Rule::separator, _) => PrintItem::Apostrophe,
            (Rule::modifier, SymbolKind::Keyword(keyword)) => {
                let mut parts = self.parts(node);
                let first = parts.number()?;
                match keyword {
                    Keyword::At => PrintItem::At(first, parts.number()?),
                    Keyword::Tab => PrintItem::Tab(first),
                    _ => PrintItem::Colour(keyword, first),
                }
            }
            (Rule::stream, _) => PrintItem::Stream(self.parts(node).number()?),
            (Rule::prompt, _) => {
                let mut items = Vec::new();
                self.print_items(&mut self.parts(node), &mut items)?;
                PrintItem::Bracketed(items)
            }
            (Rule::variable, _) => PrintItem::Input(self.target(node)?),
            (Rule::input_line, _) => {
                let target = self.target(self.parts(node).take()?)?;
                if target.name.ty != Type::String {
                    return Err(SyntaxErrorKind::ExpectedString.at(target.span));
                }
                PrintItem::InputLine(target)
            }
            _ => PrintItem::Value(self.expression(node)?),
        })
    }
}
