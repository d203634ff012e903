//! What is wrong with a listing, and where.

use std::cmp::Reverse;
use std::ops::Range;

use thiserror::Error;

use super::spacing::Draft;
use super::typing::Oddity;

/// Every message has a copy of its line, so of a longer line it has only the surroundings.
const LONGEST_SOURCE: usize = 8192;
const SURROUNDINGS: usize = 200;

/// Why a file cannot be read as a listing at all.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each has its message")]
pub enum ReadError {
    #[error("this is a binary file, not a listing")]
    Binary,
    #[error("the program is too big for the machine's memory")]
    TooBig,
}

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The listing was read, but perhaps not as its author meant.
    Warning,
    /// The machine would not take the line. It is kept, and the program can run as far as it.
    Syntax,
    /// Part of the text is not in the program.
    Error,
}

/// A part of one line of text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line of the file, from 1.
    pub line: usize,
    /// In characters, from 1.
    pub column: usize,
    /// That line, with its control characters made harmless. Of over 8,192 bytes, only a part.
    pub source: String,
    /// The bytes of `source` that are meant.
    pub span: Range<usize>,
}

/// A fault or a doubt in a listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// How much it matters.
    pub severity: Severity,
    /// Where it is.
    pub place: Place,
    /// The number of the program line, if it has one.
    pub number: Option<u16>,
    /// What is wrong.
    pub message: String,
    /// What was probably meant, or what to do.
    pub help: Option<String>,
}

/// A diagnostic whose place is still a range of the whole text.
pub(super) struct Note {
    pub(super) severity: Severity,
    pub(super) range: Range<usize>,
    pub(super) number: Option<u16>,
    pub(super) message: String,
    pub(super) help: Option<String>,
}

impl Note {
    pub(super) fn new(severity: Severity, range: Range<usize>, message: impl Into<String>) -> Self {
        Self { severity, range, number: None, message: message.into(), help: None }
    }

    pub(super) fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(super) fn placed(self, place: Place) -> Diagnostic {
        let Self { severity, number, message, help, .. } = self;
        Diagnostic { severity, place, number, message, help }
    }
}

impl Place {
    /// The part of `source` at `span`, cut to fit.
    pub(super) fn new(line: usize, source: &str, span: Range<usize>) -> Self {
        let span = span.start.min(source.len())..span.end.min(source.len());
        let column = source[..span.start].chars().count() + 1;
        let shown = if source.len() > LONGEST_SOURCE {
            source.floor_char_boundary(span.start.saturating_sub(SURROUNDINGS))
                ..source.ceil_char_boundary(span.start + SURROUNDINGS)
        } else {
            0..source.len()
        };
        // Each stand-in is as many bytes long as what it stands for.
        let harmless = |character: char| match character {
            '\t' => ' ',
            '\0'..='\x1F' | '\x7F' => '?',
            '\u{80}'..='\u{9F}' => '¿',
            '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => '\u{FFFD}',
            _ => character,
        };
        Self {
            line,
            column,
            span: span.start - shown.start..span.end.min(shown.end) - shown.start,
            source: source[shown].chars().map(harmless).collect(),
        }
    }
}

impl Draft {
    /// The line's first odd character that matters most, and its syntax errors.
    pub(super) fn notes(&self) -> Vec<Note> {
        let Self { typing, tokenised } = self;
        let oddities =
            typing.oddities.iter().take(64).filter(|&&oddity| tokenised.minds(typing, oddity));
        let oddities = oddities.map(|&(index, oddity)| self.note(index, oddity));
        let mut notes: Vec<_> =
            oddities.min_by_key(|note| Reverse(note.severity)).into_iter().collect();
        for error in tokenised.line.slips() {
            let range = tokenised.text_range(&error.span);
            if !notes.first().is_some_and(|odd| {
                odd.severity > Severity::Warning && odd.range.start == range.start
            }) {
                notes.push(Note {
                    help: error.help(&tokenised.line),
                    ..Note::new(Severity::Syntax, range, error.to_string())
                });
            }
        }
        notes.iter_mut().for_each(|note| note.number = Some(tokenised.line.number()));
        notes
    }

    fn note(&self, index: usize, oddity: Oddity) -> Note {
        let origin = self.typing.origins[index];
        let range = origin.start..origin.end;
        let machine = self.tokenised.line.dialect().name();
        match oddity {
            Oddity::Ellipsis => Note::new(
                Severity::Warning,
                range,
                format!("the {machine} has no `…`, so it is stored as `...`"),
            ),
            Oddity::Tab => Note::new(Severity::Warning, range, "this tab is stored as a space")
                .with_help(r"zmakebas would drop it, and bas2tap would store PRINT's comma, \{6}"),
            Oddity::Unlisted => Note::new(
                Severity::Warning,
                range,
                "p2txt writes this for any code that it cannot show, and it is stored as `£`",
            ),
            Oddity::Inclusion => {
                Note::new(Severity::Error, range, "a listing cannot take in another file")
                    .with_help("write its bytes here, such as [62][1][201]")
            }
            Oddity::NoSuchLabel => Note::new(Severity::Syntax, range, "no line has this label"),
            Oddity::NoSuchCharacter(character) => {
                let message = format!(
                    "the {machine} has no character `{}` (U+{:04X})",
                    character.escape_debug(),
                    u32::from(character)
                );
                if self.tokenised.is_in_remark(index) {
                    Note::new(Severity::Warning, range, message + ", so it is stored as `?`")
                } else {
                    Note::new(Severity::Syntax, range, message)
                        .with_help(r"any code can be written as an escape, such as \{144}")
                }
            }
        }
    }
}
