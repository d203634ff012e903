//! What may be typed next. It goes by the text alone, since the line is seldom whole.

use std::collections::BTreeMap;

use lsp_types::{
    CompletionItem, CompletionItemKind as Kind, Documentation, MarkupContent, MarkupKind, TextEdit,
};
use zxbasic_lint::index::{Role, Subject};
use zxbasic_syntax::text::WordKind;
use zxbasic_syntax::{Dialect, Keyword};

use super::buffer::Program;
use super::hover;

const NAME_A_LINE: [&str; 8] =
    ["GOTO", "GOSUB", "RESTORE", "RUN", "LIST", "LLIST", "LINE", "DELETE"];
const LONGEST_DETAIL: usize = 60;

pub(super) fn at(program: &Program, offset: usize) -> Vec<CompletionItem> {
    let line_start = program.lines.line(program.lines.line_of(offset)).start;
    let before = program.text(&(line_start..offset));
    let head = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "$_@".contains(c));
    let (typed, mut start) = (&before[head.len()..], line_start + head.len());
    let command = head.replace(' ', "").to_ascii_uppercase();
    let items = if is_in_text(program, offset, before)
        || head.trim().is_empty() && typed.parse::<u16>().is_ok()
    {
        Vec::new()
    } else if typed.starts_with('@') {
        labels(program)
    } else if NAME_A_LINE.iter().any(|word| command.ends_with(word))
        && !command.ends_with("INPUTLINE")
    {
        [labels(program), line_numbers(program), names(program, offset, false)].concat()
    } else if command.ends_with("FN") {
        names(program, offset, true)
    } else {
        // The first half of `GO TO` is part of the word.
        if let Some(half) = head
            .len()
            .checked_sub(3)
            .filter(|&at| head.get(at..).is_some_and(|it| it.eq_ignore_ascii_case("GO ")))
        {
            start = line_start + half;
        }
        [names(program, offset, false), keywords(program)].concat()
    };
    let range = program.lines.range(&(start..offset));
    let placed = |item: CompletionItem| CompletionItem {
        text_edit: Some(TextEdit::new(range, item.label.clone()).into()),
        ..item
    };
    items.into_iter().map(placed).collect()
}

/// Whether it is in a string, a remark or a comment.
fn is_in_text(program: &Program, offset: usize, before: &str) -> bool {
    let words = program.line_at(offset).map_or(&[][..], |line| &program.words()[line]);
    before.trim_start().starts_with('#')
        || before.matches('"').count() % 2 == 1
        || words.iter().any(|it| it.kind == WordKind::Keyword(Keyword::Rem) && it.text.end < offset)
}

fn item(label: String, kind: Kind, detail: &str) -> CompletionItem {
    let detail = Some(detail[..detail.floor_char_boundary(LONGEST_DETAIL)].trim().to_owned());
    CompletionItem { label, kind: Some(kind), detail, ..CompletionItem::default() }
}

/// Its machine's, and after them those that would make it a later machine's program.
fn keywords(program: &Program) -> Vec<CompletionItem> {
    let own = program.document.dialect();
    let is_offered = |it: &&Dialect| **it == own || program.is_machine_open && it.base() == own;
    let mut items = Vec::new();
    for &dialect in Dialect::ALL.iter().filter(is_offered) {
        for keyword in Keyword::all(dialect) {
            let (spelling, syntax) = (keyword.spelling(dialect), keyword.help_on(dialect).syntax);
            let (detail, sort_text) = match keyword.code(own) {
                _ if !spelling.starts_with(char::is_alphabetic) => continue,
                Some(_) if dialect != own => continue,
                Some(_) => (syntax.to_owned(), None),
                None => {
                    (format!("{} only: {syntax}", dialect.name()), Some(format!("zz{spelling}")))
                }
            };
            let help =
                MarkupContent { kind: MarkupKind::Markdown, value: hover::help(keyword, dialect) };
            let documentation = Some(Documentation::MarkupContent(help));
            let item = item(spelling.to_owned(), Kind::KEYWORD, &detail);
            items.push(CompletionItem { documentation, sort_text, ..item });
        }
    }
    items
}

/// The functions, or else the variables, each as it is first spelt.
fn names(program: &Program, offset: usize, of_functions: bool) -> Vec<CompletionItem> {
    let mut items = BTreeMap::new();
    for named in
        program.names().iter().filter(|it| !(it.text.start..=it.text.end).contains(&offset))
    {
        let (kind, detail) = match named.subject {
            Subject::Function(_) if of_functions => (Kind::FUNCTION, "function"),
            Subject::Variable(_) if !of_functions => (Kind::VARIABLE, "variable"),
            Subject::Array(_) if !of_functions => (Kind::VARIABLE, "array"),
            _ => continue,
        };
        items
            .entry(&named.subject)
            .or_insert_with(|| item(program.text(&named.text).to_owned(), kind, detail));
    }
    items.into_values().collect()
}

fn labels(program: &Program) -> Vec<CompletionItem> {
    let labels = program.names().iter().filter(|named| named.is_label && named.role == Role::Sets);
    labels
        .map(|label| item(format!("@{}", program.text(&label.text)), Kind::REFERENCE, "label"))
        .collect()
}

fn line_numbers(program: &Program) -> Vec<CompletionItem> {
    let items = program.stored_lines().iter().enumerate().filter_map(|(index, line)| {
        let (number, whole) = program.source().extent(index).filter(|(it, _)| !it.is_empty())?;
        let item = item(
            line.number().to_string(),
            Kind::REFERENCE,
            program.text(&(number.end..whole.end)),
        );
        Some(CompletionItem { sort_text: Some(format!("{:05}", line.number())), ..item })
    });
    items.collect()
}
