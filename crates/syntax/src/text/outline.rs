//! Cuts a file into program lines and gives each its number.

use std::collections::HashMap;
use std::ops::Range;

use super::convention::doubtful_braces;
use super::diagnostic::Note;
use super::directives::Directives;
use super::typing::{Style, Typing};
use super::{Convention, ReadError, Severity, read_line};
use crate::program::HIGHEST_STORED_NUMBER;
use crate::{Dialect, Keyword};

pub(super) const HIGHEST_NUMBER: u16 = 9999;
/// No listing of a program that fits in memory has more text in its lines than this.
const MOST_TEXT: usize = 1 << 20;
const MOST_LINES: usize = 20_000;

/// One program line, which may be continued over several lines of the file.
#[derive(Debug)]
pub(super) struct Row {
    pub(super) number: u16,
    /// Its number in the text. Empty if it has none.
    pub(super) digits: Range<usize>,
    /// Its statements.
    pub(super) parts: Vec<Range<usize>>,
    pub(super) labels: Vec<Range<usize>>,
}

/// A file cut into its directives and its program lines.
pub(super) struct Outline {
    pub(super) rows: Vec<Row>,
    pub(super) directives: Directives,
    pub(super) convention: Convention,
    pub(super) labels: HashMap<String, u16>,
    pub(super) is_numbered: bool,
    pub(super) notes: Vec<Note>,
}

/// Each line of the text, without its line end or a byte-order mark.
pub(super) fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bytes = text.trim_end_matches(['\0', '\x1A']).as_bytes();
    let mut start = if text.starts_with('\u{FEFF}') { 3 } else { 0 };
    std::iter::from_fn(move || {
        let rest = bytes.get(start..).filter(|rest| !rest.is_empty())?;
        let length =
            rest.iter().position(|&byte| byte == b'\n' || byte == b'\r').unwrap_or(rest.len());
        let line = start..start + length;
        start = line.end + if rest[length..].starts_with(b"\r\n") { 2 } else { 1 };
        Some(line)
    })
}

pub(super) fn trim_start(line: &str) -> &str {
    line.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}'))
}

pub(super) fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

pub(super) fn number_too_high(digits: Range<usize>) -> Note {
    Note::new(Severity::Error, digits, format!("line numbers go up to {HIGHEST_NUMBER}"))
}

/// The command that `statements` starts with, even if letters run on from it.
fn first_command(dialect: Dialect, statements: &str) -> Option<Keyword> {
    let start = trim_start(statements).as_bytes();
    (2..=9)
        .rev()
        .filter_map(|length| Keyword::from_ascii(dialect, start.get(..length)?))
        .find(|keyword| keyword.is_command())
}

impl Row {
    pub(super) fn typing(&self, style: &Style, text: &str) -> Typing {
        Typing::new(style, text, &self.parts).trim_end()
    }
}

impl Outline {
    pub(super) fn new(
        dialect: Dialect,
        text: &str,
        convention: Option<Convention>,
    ) -> Result<Self, ReadError> {
        let mut outline = Self {
            rows: Vec::new(),
            directives: Directives::default(),
            convention: Convention::Plain,
            labels: HashMap::new(),
            is_numbered: true,
            notes: Vec::new(),
        };
        let contents = outline.take_directives(dialect, text)?;
        let Directives { convention: declared, has_basin_header, .. } = outline.directives;
        outline.convention = convention
            .or(declared)
            .unwrap_or_else(|| Convention::detect(dialect, text, has_basin_header));
        if convention.or(declared).is_none() && outline.convention == Convention::Bas2tap {
            outline.notes.extend(doubtful_braces(text).map(|braces| {
                Note::new(
                    Severity::Warning,
                    braces,
                    "this is taken for one of bas2tap's escapes, and not for characters in braces",
                )
                .with_help("a line `# escapes: bas2tap` or `# escapes: plain` says which is meant")
            }));
        }
        outline.make_rows(dialect, text, &contents);
        let is_command = |row: &Row| first_command(dialect, &text[row.parts[0].clone()]).is_some();
        let numbered = outline.rows.iter().filter(|row| !row.digits.is_empty()).count();
        let has_labels = outline.rows.iter().any(|row| !row.labels.is_empty());
        let has_bare_command =
            outline.rows.iter().any(|row| row.digits.is_empty() && is_command(row));
        outline.is_numbered =
            outline.rows.is_empty() || numbered > 0 && !(has_labels && has_bare_command);
        if outline.is_numbered {
            outline.keep_numbered(dialect, text);
        } else {
            outline.number_rows(text, has_labels)?;
        }
        outline.gather_labels(text);
        Ok(outline)
    }

    /// Returns the lines that are neither blank, comments nor directives, without their indents.
    fn take_directives(
        &mut self,
        dialect: Dialect,
        text: &str,
    ) -> Result<Vec<Range<usize>>, ReadError> {
        let (mut contents, mut size) = (Vec::new(), 0);
        for line in lines(text) {
            let content = trim_start(&text[line.clone()]);
            let (start, trimmed) = (line.end - content.len(), content.trim_end());
            if let Some(comment) = trimmed.strip_prefix('#') {
                self.directives.read_comment(dialect, comment, start + trimmed.len());
            } else if let Some(outcome) = (digits(content) == 0)
                .then(|| self.directives.read_basin(dialect, trimmed, start + trimmed.len()))
                .flatten()
            {
                self.notes.extend(outcome.err());
            } else if !content.is_empty() && !is_fence(trimmed) {
                contents.push(start..line.end);
                size += content.len();
            }
            if size + self.directives.variables.len() > MOST_TEXT
                || contents.len() + self.notes.len() > MOST_LINES
            {
                return Err(ReadError::TooBig);
            }
        }
        Ok(contents)
    }

    fn make_rows(&mut self, dialect: Dialect, text: &str, contents: &[Range<usize>]) {
        let mut labels = Vec::new();
        let mut contents = contents.iter().cloned().peekable();
        while let Some(mut part) = contents.next() {
            labels.extend(take_label(text, &mut part));
            let digits = part.start..part.start + digits(&text[part.clone()]);
            // The machine's own listing marks the current line with `>`.
            part.start =
                digits.end + usize::from(!digits.is_empty() && text[digits.end..].starts_with('>'));
            labels.extend(take_label(text, &mut part));
            if digits.is_empty() && part.is_empty() {
                continue;
            }
            let mut parts = Vec::with_capacity(1);
            while self.is_continued(&text[part.clone()])
                && let Some(next) = contents.next_if(|next| {
                    is_next_line(&text[part.end..next.start])
                        && !starts_line(dialect, &text[next.clone()])
                })
            {
                parts.push(part.start..part.end - 1);
                // In a string, the next line's indent counts.
                let quotes: usize = parts
                    .iter()
                    .rev()
                    .take(64)
                    .map(|part| text[part.clone()].matches('"').count())
                    .sum();
                let indent = next.start - text[..next.start].trim_end_matches(' ').len();
                part = next.start - if quotes % 2 == 1 { indent } else { indent.min(1) }..next.end;
            }
            // BASin ends a line so even when nothing follows.
            if self.is_continued(&text[part.clone()])
                && (self.convention == Convention::Basin
                    || text[part.clone()].ends_with(":\\") && !text[part.clone()].contains("REM"))
            {
                part.end -= 1;
            }
            parts.push(part);
            self.rows.push(Row { number: 0, digits, parts, labels: std::mem::take(&mut labels) });
        }
        // A label at the very end still needs a number to stand for.
        if let Some(end) = labels.last().map(|label| label.end) {
            self.rows.push(Row { number: 0, digits: end..end, parts: vec![end..end; 1], labels });
        }
    }

    fn is_continued(&self, part: &str) -> bool {
        self.convention.has_backslashes()
            && (part.len() - part.trim_end_matches('\\').len()) % 2 == 1
    }

    /// Numbers the rows from 10: in twos if they have zmakebas's labels, or else in tens.
    fn number_rows(&mut self, text: &str, has_labels: bool) -> Result<(), ReadError> {
        let usual = if has_labels && self.convention != Convention::Basin { 2 } else { 10 };
        let step = usual.min(usize::from(HIGHEST_NUMBER - 10) / self.rows.len()).max(1);
        let mut next = 10;
        for row in &mut self.rows {
            let number = text[row.digits.clone()].parse().unwrap_or(next);
            row.number = u16::try_from(number)
                .ok()
                .filter(|&number| number <= HIGHEST_NUMBER)
                .ok_or(ReadError::TooBig)?;
            next = number + step;
        }
        Ok(())
    }

    fn keep_numbered(&mut self, dialect: Dialect, text: &str) {
        let highest =
            if self.directives.is_verbatim { HIGHEST_STORED_NUMBER } else { HIGHEST_NUMBER };
        let rows = std::mem::take(&mut self.rows);
        let last_numbered = rows.iter().rposition(|row| !row.digits.is_empty());
        let mut rows = rows.into_iter().enumerate().peekable();
        while let Some((index, mut row)) = rows.next() {
            let whole = row.digits.start..row.parts[0].end;
            let number = text[row.digits.clone()].parse().ok().filter(|&number| number <= highest);
            let next_number =
                rows.peek().and_then(|(_, next)| text[next.digits.clone()].parse().ok());
            let may_be_title =
                self.rows.is_empty() && !self.directives.is_verbatim && Some(index) < last_numbered;
            if may_be_title && is_title(dialect, &text[whole.clone()], number, next_number) {
                self.notes.push(Note::new(
                    Severity::Warning,
                    whole,
                    "this is taken for a title, and left out",
                ));
            } else if row.digits.is_empty() {
                self.notes.extend((!whole.is_empty()).then(|| {
                    unnumbered(dialect, &text[whole.clone()], whole, Some(index) > last_numbered)
                }));
            } else if Some(index) == last_numbered && is_report(&text[whole.clone()]) {
                self.notes.push(Note::new(
                    Severity::Warning,
                    whole,
                    "this is taken for the machine's report, and left out",
                ));
            } else if let Some(number) = number {
                row.number = number;
                self.rows.push(row);
            } else if is_past_program(dialect, &text[whole.clone()]) && !self.rows.is_empty() {
                self.notes.push(Note::new(
                    Severity::Warning,
                    whole,
                    "this is taken for saved variables that were listed as a line, and left out",
                ));
            } else {
                self.notes.push(number_too_high(row.digits));
            }
        }
    }

    fn gather_labels(&mut self, text: &str) {
        for row in &self.rows {
            for label in &row.labels {
                if self.labels.insert(text[label.clone()].to_owned(), row.number).is_some() {
                    self.notes.push(Note::new(
                        Severity::Error,
                        label.clone(),
                        "an earlier line has this label",
                    ));
                }
            }
        }
    }
}

/// Whether a line opens or closes a block of code in Markdown or on a forum.
pub(super) fn is_fence(line: &str) -> bool {
    line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphanumeric))
        || ["[code]", "[/code]"].iter().any(|tag| line.eq_ignore_ascii_case(tag))
}

/// Takes `@name:` off the front of `part`, and returns the name.
fn take_label(text: &str, part: &mut Range<usize>) -> Option<Range<usize>> {
    let rest = trim_start(&text[part.clone()]).strip_prefix('@')?;
    let (name, statements) =
        rest.split_once(':').filter(|(name, _)| !name.is_empty() && !name.contains(' '))?;
    let start = part.end - rest.len();
    part.start = part.end - trim_start(statements).len();
    Some(start..start + name.len())
}

/// Whether the gap between two lines has just one line end in it.
fn is_next_line(gap: &str) -> bool {
    gap.matches('\n').count().max(gap.matches('\r').count()) == 1
}

fn starts_line(dialect: Dialect, content: &str) -> bool {
    let digits = digits(content);
    digits > 0 && first_command(dialect, &content[digits..]).is_some()
}

/// Whether a line above the program is prose. It must not look like a mistyped first line,
/// as `1O PRINT` does and `3D Maze` does not.
fn is_title(dialect: Dialect, line: &str, number: Option<u16>, next_number: Option<u16>) -> bool {
    let words = &line[digits(line)..];
    let (first, rest) = line.split_once(' ').unwrap_or_default();
    if first.contains(|c: char| c.is_ascii_digit())
        && first_command(dialect, rest)
            .is_some_and(|command| rest.starts_with(command.spelling(dialect)))
    {
        return false;
    }
    if words.len() == line.len() {
        let has_signs = line.contains(|c: char| !c.is_alphabetic() && c != ' ');
        let is_statement =
            |command| command != Keyword::Rem && has_signs && read_line(dialect, line).is_ok();
        return !first_command(dialect, line).is_some_and(is_statement);
    }
    let is_out_of_place = !words.starts_with(' ')
        || number.is_none()
        || next_number.is_none()
        || number > next_number;
    is_out_of_place
        && words.contains(char::is_alphabetic)
        && !words.contains(['=', '"', '\\'])
        && first_command(dialect, words).is_none()
}

/// A listing that was copied off the screen ends with the report of its `LIST`.
fn is_report(line: &str) -> bool {
    line.trim_end() == "0 OK, 0:1"
}

/// Some listers run on into the variables, whose first bytes make numbers that no line can have.
fn is_past_program(dialect: Dialect, line: &str) -> bool {
    line[..digits(line)].parse::<u16>().is_ok_and(|number| number > HIGHEST_STORED_NUMBER)
        && !starts_line(dialect, line)
}

fn unnumbered(dialect: Dialect, line: &str, range: Range<usize>, is_after_program: bool) -> Note {
    match first_command(dialect, line) {
        Some(Keyword::Rem) => Note::new(Severity::Warning, range, "this remark has no line number, and is left out"),
        Some(Keyword::Run | Keyword::List | Keyword::Save) if is_after_program && read_line(dialect, line).is_ok() => Note::new(Severity::Warning, range, "this command has no line number, and is left out"),
        _ => Note::new(Severity::Error, range, "this line has no line number").with_help(
            "if the listing was wrapped, join it to the line above; if it is a comment, start it with #",
        ),
    }
}
