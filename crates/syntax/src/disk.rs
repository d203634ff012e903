//! Statements that are meant for a disk or a Microdrive, which need a ROM of their own.

use crate::SyntaxErrorKind::{ExpectedEnd, ExpectedSign, ExpectedValue};
use crate::parse::scan::{Scanner, Stage, Symbol, SymbolKind};
use crate::tree::{Span, Type};
use crate::{Keyword, Line, SyntaxError};

/// The addresses at which a Beta Disk interface takes over from the ROM.
pub const TR_DOS_ENTRIES: [u16; 2] = [15616, 15619];

/// A statement that only a machine with a disk or a Microdrive can run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DiskCommand {
    /// Its place in the line, from 1.
    pub statement: usize,
    /// Its stored bytes.
    pub span: Span,
    /// What it is, as a sentence.
    pub description: String,
}

const INTERFACE_1: &str = "a Microdrive command, for Interface 1";
const PLUS_3: &str = "a disk command of the +3";
const EITHER: &str = "a Microdrive or +3 disk command";
const TR_DOS: &str = "a call to the TR-DOS disk system";

impl Line {
    /// Its statements that are meant for a disk or a Microdrive.
    #[doc(hidden)]
    pub fn disk_commands(&self) -> Vec<DiskCommand> {
        // A machine that lacks these words has no such forms either.
        if Keyword::Cat.code(self.dialect()).is_none() {
            return Vec::new();
        }
        let symbols: Vec<_> = Scanner::new(self.dialect(), self.bytes(), Stage::Stored).collect();
        let statements = self.tree().statements.iter().zip(1..);
        let found = statements.filter_map(|(statement, number)| {
            let span = statement.span.clone();
            let index = |at| symbols.partition_point(|symbol| symbol.span.start < at);
            let own = symbols.get(index(span.start)..index(span.end))?;
            let (what, kind) = self.tr_dos_call(own).or_else(|| self.disk_form(own))?;
            Some(DiskCommand { statement: number, span, description: format!("{what} is {kind}") })
        });
        found.collect()
    }

    /// The syntax errors that are not merely the forms of another ROM.
    #[doc(hidden)]
    pub fn slips(&self) -> Vec<&SyntaxError> {
        let errors = &self.tree().errors;
        let mut commands = if errors.is_empty() { Vec::new() } else { self.disk_commands() };
        commands.retain(|command| !command.description.ends_with(TR_DOS));
        let is_foreign = |error: &SyntaxError| {
            matches!(error.kind, ExpectedEnd | ExpectedValue | ExpectedSign(','))
                && commands.iter().any(|it| it.span.contains(&error.span.start))
        };
        errors.iter().filter(|error| !is_foreign(error)).collect()
    }

    fn disk_form(&self, symbols: &[Symbol]) -> Option<(String, &'static str)> {
        use Keyword::*;
        use SymbolKind::{Fault, Keyword as Word, Name, Sign};
        let (Word(keyword), rest) = (symbols.first()?.kind, &symbols[1..]) else { return None };
        let count = |kind| rest.iter().filter(|symbol| symbol.kind == kind).count();
        let has_channel = count(Sign(b';')) + count(Sign(b'#')) > 0;
        let (mark, kind) = match (keyword, rest.first().map(|symbol| symbol.kind)) {
            _ if rest.iter().any(|symbol| matches!(symbol.kind, Fault(_))) => return None,
            // The 128K's RAM disc.
            (_, Some(Sign(b'!'))) => return None,
            (Save | Load | Merge | Verify, Some(Sign(b'*'))) => (" *", INTERFACE_1),
            (Save | Load | Merge, _) if self.is_drive(rest) => (" of a drive", PLUS_3),
            (Cls | Clear, Some(Sign(b'#'))) => (" #", INTERFACE_1),
            (Open, _) if has_channel || count(Sign(b',')) > 1 && count(Sign(b'(')) == 0 => {
                ("", INTERFACE_1)
            }
            (Cat, None | Some(SymbolKind::String)) => ("", PLUS_3),
            (Cat, Some(SymbolKind::Number(_))) => ("", INTERFACE_1),
            (Format | Erase | Move, _) if has_channel => ("", INTERFACE_1),
            (Format, Some(Word(Line | Lprint))) => ("", PLUS_3),
            (Cat, _) | (Format | Erase | Move, Some(SymbolKind::String | Name(Type::String))) => {
                ("", EITHER)
            }
            (Copy, _) if count(Word(To)) > 0 => (" ... TO", PLUS_3),
            _ => return None,
        };
        Some((format!("{}{mark}", keyword.full_spelling()), kind))
    }

    /// Whether the symbols are just a string such as `"a:"`.
    fn is_drive(&self, symbols: &[Symbol]) -> bool {
        let [Symbol { span, kind: SymbolKind::String }] = symbols else { return false };
        let text = self.bytes()[span.clone()].to_ascii_lowercase();
        matches!(text[..], [b'"', b'a' | b'b' | b'm' | b't', b':', b'"'])
    }

    /// The address may be in a string, after `VAL`.
    fn tr_dos_call(&self, symbols: &[Symbol]) -> Option<(String, &'static str)> {
        let is = |symbol: &Symbol, keyword| symbol.kind == SymbolKind::Keyword(keyword);
        let after = symbols.iter().skip_while(|symbol| !is(symbol, Keyword::Usr)).skip(1);
        let operand = after.into_iter().find(|symbol| !is(symbol, Keyword::Val))?;
        let address = TR_DOS_ENTRIES.into_iter().find(|&address| match operand.kind {
            SymbolKind::Number(number) => number.to_u16().is_ok_and(|it| it == address),
            _ => self.bytes()[operand.span.clone()] == *format!("\"{address}\"").as_bytes(),
        })?;
        Some((format!("USR {address}"), TR_DOS))
    }
}
