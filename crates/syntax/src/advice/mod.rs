//! What was probably meant by a faulty line.

mod foreign;
mod spelling;

pub(crate) use foreign::other_language;

use crate::parse::scan::{self, Scanner, Stage, Symbol, SymbolKind};
use crate::tree::{Span, Type};
use crate::{Dialect, Keyword, Line, SyntaxError, SyntaxErrorKind, character_set, readable};

impl SyntaxError {
    /// What was probably meant, given the line that the fault is in.
    pub fn help(&self, line: &Line) -> Option<String> {
        let scene = Scene::new(self, line)?;
        (scene.missing_let())
            .or_else(|| scene.foreign_word())
            .or_else(|| scene.foreign_sign())
            .or_else(|| scene.letter_for_digit())
            .or_else(|| scene.misspelt_keyword())
            .or_else(|| scene.slip())
    }

    /// Whether it comes of a word or sign from another BASIC, and so is no slip of the hand or eye.
    pub(crate) fn is_foreign(&self, line: &Line) -> bool {
        Scene::new(self, line).is_some_and(|scene| {
            // `GET a=1` is sound as nothing but LET.
            let may_be_let =
                scene.at == 0 && scene.symbols.iter().any(|it| it.kind == SymbolKind::Sign(b'='));
            scene.foreign_word().filter(|_| !may_be_let).or(scene.foreign_sign()).is_some()
        })
    }
}

/// The statement that a fault is in.
struct Scene<'a> {
    dialect: Dialect,
    bytes: &'a [u8],
    error: &'a SyntaxError,
    symbols: Vec<Symbol>,
    /// The index of the symbol at fault, or the number of symbols if it is at the end.
    at: usize,
    follows_then: bool,
}

impl<'a> Scene<'a> {
    fn new(error: &'a SyntaxError, line: &'a Line) -> Option<Self> {
        let (dialect, bytes) = (line.dialect(), line.bytes());
        let statement = line
            .tree()
            .statements
            .iter()
            .rfind(|statement| statement.span.start <= error.span.start)?;
        let (before, rest): (Vec<_>, Vec<_>) = Scanner::new(dialect, bytes, Stage::Stored)
            .take_while(|symbol| symbol.span.start < statement.span.end)
            .partition(|symbol| symbol.span.start < statement.span.start);
        let follows_then =
            before.last().is_some_and(|last| last.kind == SymbolKind::Keyword(Keyword::Then));
        let at = rest.partition_point(|symbol| symbol.span.start < error.span.start);
        Some(Self { dialect, bytes, error, symbols: rest, at, follows_then })
    }

    fn kind(&self, index: usize) -> Option<SymbolKind> {
        self.symbols.get(index).map(|symbol| symbol.kind)
    }

    fn keyword(&self, index: usize) -> Option<Keyword> {
        match self.kind(index)? {
            SymbolKind::Keyword(keyword) => Some(keyword),
            _ => None,
        }
    }

    fn spelling(&self, keyword: Keyword) -> &'static str {
        keyword.spelling(self.dialect)
    }

    fn text(&self, span: Span) -> String {
        readable::to_text(self.dialect, self.bytes.get(span).unwrap_or_default())
    }

    /// The words of the name at this index, in capitals. A name runs on over spaces, so it may have
    /// swallowed a word that was meant as a keyword.
    fn words(&self, index: usize) -> Vec<String> {
        let name =
            self.symbols.get(index).filter(|symbol| matches!(symbol.kind, SymbolKind::Name(_)));
        let text =
            name.map(|name| self.text(name.span.clone()).to_ascii_uppercase()).unwrap_or_default();
        text.split_whitespace().map(str::to_owned).collect()
    }

    fn missing_let(&self) -> Option<String> {
        let mut depth = 0;
        let after_target = self.symbols.iter().skip(1).find(|symbol| {
            let was_inside = depth > 0;
            depth += i32::from(symbol.kind == SymbolKind::Sign(b'('))
                - i32::from(symbol.kind == SymbolKind::Sign(b')'));
            !was_inside && depth == 0
        })?;
        let words = self.words(0);
        let is_assignment = match words.as_slice() {
            [] => false,
            [word] => !word.ends_with('$') || foreign::advice(self.dialect, word).is_none(),
            [first, ..] => {
                spelling::nearest(self.dialect, first, Keyword::is_command).is_none()
                    && foreign::advice(self.dialect, first).is_none()
            }
        };
        let has_then = self.keyword(self.symbols.len() - 1) == Some(Keyword::Then);
        (self.at == 0 && is_assignment && !has_then && after_target.kind == SymbolKind::Sign(b'='))
            .then(|| {
                format!(
                    "an assignment starts with LET: `LET {}=...`",
                    self.text(self.symbols[0].span.clone()) + self.subscript_mark()
                )
            })
    }

    fn subscript_mark(&self) -> &'static str {
        if self.kind(1) == Some(SymbolKind::Sign(b'(')) { "(...)" } else { "" }
    }

    fn foreign_word(&self) -> Option<String> {
        let code = self.symbols.get(self.at).and_then(|symbol| self.bytes.get(symbol.span.start));
        if self.at == 0
            && code.is_some_and(|code| self.dialect.description().tokens_of_128k.contains(code))
        {
            return foreign::advice(self.dialect, "PLAY");
        }
        let here = self.words(self.at);
        if self.at == 0
            && here.concat().starts_with("ONERR")
            && !here.concat().starts_with("ONERROR")
        {
            return foreign::advice(self.dialect, "ON ERR");
        }
        if self.at == 0
            && !self.dialect.description().stores_spaces
            && let Some(advice) = here.first().and_then(|word| self.foreign_command(word))
        {
            return Some(advice);
        }
        let before = self.words(self.at.wrapping_sub(1));
        // At the start of a statement, only the first word can be a command.
        let here = here.iter().take(if self.at == 0 { 1 } else { here.len() });
        let swallowed = before.iter().skip(usize::from(before.len() > 1));
        here.chain(swallowed).find_map(|word| foreign::advice(self.dialect, word))
    }

    /// Another machine's command that has run on into its argument, as `BEEP 1` does with no space.
    fn foreign_command(&self, word: &str) -> Option<String> {
        if spelling::command_at_start(self.dialect, word).is_some() {
            return None;
        }
        Dialect::ALL.iter().find_map(|&other| {
            foreign::advice(self.dialect, spelling::command_at_start(other, word)?.spelling(other))
        })
    }

    fn foreign_sign(&self) -> Option<String> {
        let sign = |index: usize| {
            let symbol = self
                .symbols
                .get(index)
                .filter(|symbol| matches!(symbol.kind, SymbolKind::Sign(_)))?;
            character_set::to_ascii(self.dialect, self.bytes[symbol.span.start])
        };
        let advice = match (sign(self.at.wrapping_sub(1)), sign(self.at)?) {
            (_, b':') => "the ZX81 takes one statement on a line",
            (Some(b'='), b'=') => "one `=` compares",
            (Some(b'='), b'<') => "did you mean `<=`?",
            (Some(b'='), b'>') => "did you mean `>=`?",
            (Some(b'>'), b'<') => "did you mean `<>`?",
            (Some(b'<'), b'=' | b'>') | (Some(b'>'), b'=') => {
                "there must be no space between the two signs"
            }
            (_, b'!') if sign(self.at + 1) == Some(b'=') => "did you mean `<>`?",
            (_, b'!')
                if self.at == 1
                    && matches!(
                        self.keyword(0),
                        Some(
                            Keyword::Save
                                | Keyword::Load
                                | Keyword::Merge
                                | Keyword::Cat
                                | Keyword::Erase
                        )
                    ) =>
            {
                "the RAM disc belongs to the Spectrum 128: choose that machine (in a shell, --machine 128)"
            }
            (_, b'*')
                if self.at == 1
                    && matches!(
                        self.keyword(0),
                        Some(Keyword::Save | Keyword::Load | Keyword::Merge | Keyword::Verify)
                    ) =>
            {
                "this form is for Microdrives, which need Interface 1"
            }
            (Some(b'*'), b'*') => "a power is written with `^`",
            (_, b'&')
                if ["LT", "GT", "QUOT", "AMP"].contains(&&*self.words(self.at + 1).concat()) =>
            {
                "this came from a web page, where `&lt;` `&gt;` `&quot;` and `&amp;` stand for < > \" and &"
            }
            (_, b'&') => "did you mean AND? Strings are joined with `+`",
            (_, b'|') => "did you mean OR?",
            (_, b'?') if self.at == 0 => "PRINT must be spelt out",
            (_, b'\'' | b'/' | b';') if self.at == 0 => "a comment starts with REM",
            (_, b'%') if self.words(self.at.wrapping_sub(1)).is_empty() => {
                "integer expressions with `%` belong to the Spectrum Next"
            }
            (_, b'%' | b'_') => "a name has only letters and digits",
            (_, b'[' | b']') => "subscripts go in round brackets",
            _ => return None,
        };
        Some(advice.to_owned())
    }

    fn misspelt_keyword(&self) -> Option<String> {
        use Keyword::{And, Or, Step, Then, To};
        let (here, before) = (self.words(self.at), self.words(self.at.wrapping_sub(1)));
        let nearest = |word: &str, fits: &dyn Fn(Keyword) -> bool| {
            spelling::nearest(self.dialect, word, fits)
        };
        let keyword = match self.error.kind {
            SyntaxErrorKind::ExpectedCommand if here.is_empty() => None,
            SyntaxErrorKind::ExpectedCommand => {
                let two_words = here.get(..2).and_then(|words| {
                    nearest(&words.concat(), &|keyword| keyword.full_spelling().contains(' '))
                });
                let glued = || spelling::command_at_start(self.dialect, &here[0]);
                match two_words.or_else(|| nearest(&here[0], &Keyword::is_command)) {
                    None => {
                        return glued().map(|command| {
                            format!("is a space missing after {}?", self.spelling(command))
                        });
                    }
                    found => found,
                }
            }
            SyntaxErrorKind::LongName(_)
                if self.at > 1
                    || !matches!(
                        self.keyword(0),
                        Some(
                            Keyword::Let
                                | Keyword::Dim
                                | Keyword::For
                                | Keyword::Next
                                | Keyword::Read
                                | Keyword::DefFn
                        )
                    ) =>
            {
                let is_string = self.kind(self.at) == Some(SymbolKind::Name(Type::String));
                here.first().and_then(|word| {
                    nearest(word, &|keyword| {
                        keyword <= Keyword::Bin
                            && (!is_string || self.spelling(keyword).ends_with('$'))
                    })
                })
            }
            SyntaxErrorKind::ExpectedKeyword(_)
            | SyntaxErrorKind::ExpectedEnd
            | SyntaxErrorKind::ExpectedSign(_) => {
                let joins = |keyword| match self.error.kind {
                    SyntaxErrorKind::ExpectedKeyword(wanted) => {
                        [wanted, And, Or].contains(&keyword)
                    }
                    _ => [Then, To, Step, And, Or].contains(&keyword),
                };
                let starts = |keyword: Keyword| keyword <= Keyword::Bin || keyword.is_colour();
                (here
                    .first()
                    .into_iter()
                    .chain(before.iter().skip(1))
                    .find_map(|word| nearest(word, &joins)))
                .or_else(|| {
                    nearest(before.first().filter(|word| word.len() > 2)?, &starts)
                        .filter(|_| self.keyword(self.at).is_none())
                })
            }
            _ => None,
        };
        keyword.map(|keyword| format!("did you mean {}?", self.spelling(keyword)))
    }

    /// A number that runs on into a letter which looks like a digit, as in `1O`.
    fn letter_for_digit(&self) -> Option<String> {
        let SymbolKind::Number(_) = self.kind(self.at.checked_sub(1)?)? else { return None };
        let word = self.words(self.at).into_iter().next()?;
        let digit = if word.starts_with('O') { 0 } else { 1 };
        (word.starts_with(['O', 'L', 'I'])
            && word.chars().all(|sign| matches!(sign, 'O' | 'L' | 'I' | '0'..='9')))
        .then(|| format!("this is a letter: did you mean the digit {digit}?"))
    }

    /// The usual slips, by what was wanted and what is there.
    fn slip(&self) -> Option<String> {
        use Keyword as K;
        use SyntaxErrorKind as Kind;
        let (command, found) = (self.keyword(0), self.kind(self.at));
        let found_command = self
            .keyword(self.at)
            .filter(|keyword| keyword.is_command())
            .map(|keyword| self.spelling(keyword));
        let is_list = matches!(command, Some(K::Print | K::Lprint | K::Input));
        Some(match (self.error.kind, command) {
            (Kind::ExpectedCommand, _) if self.follows_then && matches!(found, Some(SymbolKind::Number(_))) => {
                format!("to jump to a line, write THEN {}", self.spelling(K::GoTo))
            }
            (Kind::ExpectedKeyword(K::Then), _) => match found_command {
                Some(command) => format!("put THEN before {command}"),
                None => "the condition must be followed by THEN, on the same line".to_owned(),
            },
            (Kind::LongName(_), _) => {
                let letter = scan::name(self.dialect, &self.bytes[self.error.span.clone()]).chars().next()?;
                let dollar = if found == Some(SymbolKind::Name(Type::String)) { "$" } else { "" };
                format!("only a simple number may have a long name: try `{letter}{dollar}`")
            }
            (Kind::NotSliceable, _) if self.keyword(self.at.wrapping_sub(1)) == Some(K::Rnd) => {
                "RND takes no argument: INT (RND*6)+1 is a number from 1 to 6".to_owned()
            }
            (Kind::NotSliceable, _) if found == Some(SymbolKind::Sign(b'(')) => "is a `*` missing?".to_owned(),
            (Kind::ExpectedNumber, Some(K::Let)) if self.is_assigned() => "a variable that holds a string has a name that ends in `$`".to_owned(),
            (Kind::ExpectedNumber, _) => "VAL gives the number that a string spells, and CODE the code of its first character".to_owned(),
            (Kind::ExpectedString, _) => "text goes between quotes, and STR$ makes a string of a number".to_owned(),
            (Kind::ExpectedName, Some(K::Next)) if found.is_none() => "NEXT must name its loop's variable".to_owned(),
            (Kind::ExpectedEnd, Some(command @ (K::Next | K::Dim | K::Let))) if found == Some(SymbolKind::Sign(b',')) => {
                format!("each variable needs its own {}", self.spelling(command))
            }
            (Kind::ExpectedEnd, _) if is_list && (found_command.is_none() || self.keyword(self.at)?.is_colour()) && found != Some(SymbolKind::Sign(b')')) && self.keyword(self.at) != Some(K::Then) => {
                "items are separated by `;` or `,`".to_owned()
            }
            (Kind::ExpectedEnd, _) if self.dialect.has_statement_separator() && found_command.is_some() => format!("is a `:` missing before {}?", found_command?),
            (Kind::ExpectedEnd, _) if found == Some(SymbolKind::Sign(b')')) => "this bracket closes nothing".to_owned(),
            (Kind::UnclosedString, _) => "a quote inside a string is written twice".to_owned(),
            (Kind::NumberTooBig, _) => "the greatest number is about 1.7E38, and BIN takes 16 bits".to_owned(),
            (Kind::ExpectedEnd | Kind::ExpectedValue | Kind::ExpectedName | Kind::ExpectedSign(_) | Kind::ExpectedKeyword(_), Some(command))
                if self.dialect.description().has_usual_forms && !is_list && !matches!(command, K::Let | K::If) =>
            {
                format!("the form is `{}`", command.help().syntax)
            }
            _ => return None,
        })
    }

    /// Whether the fault is all that follows the first `=`.
    fn is_assigned(&self) -> bool {
        self.symbols.iter().position(|symbol| symbol.kind == SymbolKind::Sign(b'='))
            == self.at.checked_sub(1)
    }
}
