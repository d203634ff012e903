//! What is said of the word under the pointer.

use std::ops::Range;

use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind};
use zxbasic_lint::index::{Role, Subject};
use zxbasic_syntax::characters::{self, FIRST_BLOCK, FIRST_UDG};
use zxbasic_syntax::text::WordKind;
use zxbasic_syntax::{Dialect, Keyword};

use super::buffer::{Named, Program};

/// How many of the lines that set a name are shown.
const MOST_LINES: usize = 5;
const LONGEST_LINE: usize = 300;

pub(super) fn at(program: &Program, offset: usize) -> Option<Hover> {
    let (text, value) = of_name(program, offset).or_else(|| of_word(program, offset))?;
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::Markdown, value });
    Some(Hover { contents, range: Some(program.lines.range(&text)) })
}

/// An indented block, which no text of the program's can break out of.
fn code(text: &str) -> String {
    let lines = text[..text.floor_char_boundary(LONGEST_LINE)].split(['\n', '\r']);
    lines.filter(|line| !line.is_empty()).map(|line| format!("    {line}\n")).collect()
}

pub(super) fn help(keyword: Keyword, dialect: Dialect) -> String {
    let help = keyword.help_on(dialect);
    let summary = help.summary.replace('*', "\\*").replace('<', "\\<");
    format!("{}\n{summary}\n\nExample:\n\n{}", code(help.syntax), code(help.example))
}

fn of_name(program: &Program, offset: usize) -> Option<(Range<usize>, String)> {
    let named = program.name_at(offset).filter(|named| offset < named.text.end)?;
    let value = match named.subject {
        Subject::Line(line) if named.role == Role::Uses => match program.extent(line) {
            Some(whole) => {
                let number = program.stored_lines()[line].number();
                format!("Leads to line {number}:\n\n{}", code(program.text(&whole)))
            }
            None => "Leads past the last line.".to_owned(),
        },
        Subject::Line(_) => return None,
        _ => where_set(program, named),
    };
    Some((named.text.clone(), value))
}

fn where_set(program: &Program, named: &Named) -> String {
    let sets = |other: &&Named| {
        other.subject == named.subject && matches!(other.role, Role::Sets | Role::Opens)
    };
    let mut lines: Vec<_> = program
        .names()
        .iter()
        .filter(sets)
        .map(|it| program.lines.line_of(it.text.start))
        .collect();
    lines.dedup();
    let shown =
        lines.iter().take(MOST_LINES).map(|&line| code(program.text(&program.lines.line(line))));
    match lines.len() {
        0 => "No line sets it.".to_owned(),
        1..=MOST_LINES => format!("Set by:\n\n{}", String::from_iter(shown)),
        count => {
            format!("Set by {count} lines, of which the first are:\n\n{}", String::from_iter(shown))
        }
    }
}

fn of_word(program: &Program, offset: usize) -> Option<(Range<usize>, String)> {
    let (line, dialect) = (program.line_at(offset)?, program.document.dialect());
    let word = program.words()[line].iter().find(|word| word.text.contains(&offset));
    match word.map(|word| (word.kind, &word.text)) {
        Some((WordKind::Keyword(keyword), text)) => Some((text.clone(), help(keyword, dialect))),
        Some((WordKind::Name | WordKind::Number, _)) => None,
        _ => {
            let (text, codes) = program.source().codes_at(line, offset)?;
            (text.len() > 1).then(|| (text, drawn(dialect, &codes)))
        }
    }
}

/// What an escape puts on the screen, and its codes.
fn drawn(dialect: Dialect, codes: &[u8]) -> String {
    const CONTROLS: [&str; 8] = ["INK", "PAPER", "FLASH", "BRIGHT", "INVERSE", "OVER", "AT", "TAB"];
    let what = match (dialect.base(), codes) {
        (Dialect::Spectrum, &[control @ 16..24, ref values @ ..]) => {
            format!(
                "The control code for {} {}",
                CONTROLS[usize::from(control - 16)],
                listed(values)
            )
        }
        (Dialect::Spectrum, [6]) => "PRINT's comma".to_owned(),
        (Dialect::Spectrum, [8]) => "A step to the left".to_owned(),
        (Dialect::Spectrum, [13]) => "A new row".to_owned(),
        (Dialect::Spectrum, [FIRST_BLOCK..FIRST_UDG]) | (Dialect::Zx81, [0..=10 | 128..=138]) => {
            "A block graphic".to_owned()
        }
        (Dialect::Spectrum, &[graphic @ FIRST_UDG..=164]) => {
            format!("The user-defined graphic {}", char::from(b'A' + (graphic - FIRST_UDG)))
        }
        (Dialect::Zx81, [139..=191]) => "In inverse video".to_owned(),
        _ => "Stored as one code".to_owned(),
    };
    let shape = Some(characters::to_text(dialect, codes)).filter(|text| !text.starts_with("\\"));
    format!("{}\n{}: `CHR$ {}`", code(&shape.unwrap_or_default()), what.trim_end(), listed(codes))
}

fn listed(codes: &[u8]) -> String {
    Vec::from_iter(codes.iter().map(u8::to_string)).join(",")
}
