//! Colouring by what the reader made of each word, which patterns cannot tell in `FORi=1TO9`.

use std::ops::Range;

use lsp_types::{SemanticToken, SemanticTokenType as Type, SemanticTokens, SemanticTokensLegend};
use zxbasic_lint::index::Subject;
use zxbasic_syntax::text::WordKind;

use super::buffer::Program;

const TYPES: [Type; 8] = [
    Type::KEYWORD,
    Type::FUNCTION,
    Type::VARIABLE,
    Type::PARAMETER,
    Type::NUMBER,
    Type::STRING,
    Type::COMMENT,
    Type::NAMESPACE,
];

pub(super) fn legend() -> SemanticTokensLegend {
    SemanticTokensLegend { token_types: TYPES.to_vec(), token_modifiers: Vec::new() }
}

pub(super) fn of(program: &Program) -> SemanticTokens {
    // Of two that start together, the first wins.
    let mut all: Vec<_> =
        of_names(program).chain(of_words(program)).chain(comments(program)).collect();
    all.sort_by_key(|(text, _)| text.start);
    let (mut data, mut done, mut previous) = (Vec::new(), 0, lsp_types::Position::default());
    for (text, kind) in all {
        let line = program.lines.line(program.lines.line_of(text.start));
        if text.start < done || text.start >= line.end {
            continue;
        }
        // A token may not go on to another line.
        done = text.end.min(line.end);
        let start = program.lines.position(text.start);
        data.push(SemanticToken {
            delta_line: start.line - previous.line,
            delta_start: start.character
                - if start.line == previous.line { previous.character } else { 0 },
            length: program.text(&(text.start..done)).encode_utf16().count() as u32,
            token_type: TYPES.iter().position(|it| *it == kind).unwrap_or_default() as u32,
            token_modifiers_bitset: 0,
        });
        previous = start;
    }
    SemanticTokens { result_id: None, data }
}

fn of_names(program: &Program) -> impl Iterator<Item = (Range<usize>, Type)> {
    program.names().iter().filter_map(|named| {
        let text = named.text.start - usize::from(named.is_label)..named.text.end;
        let is_number = program.text(&text).bytes().all(|byte| byte.is_ascii_digit());
        match named.subject {
            Subject::Line(_) if named.is_label || is_number => Some((text, Type::NAMESPACE)),
            Subject::Function(_) => Some((text, Type::FUNCTION)),
            Subject::Parameter(..) => Some((text, Type::PARAMETER)),
            _ => None,
        }
    })
}

fn of_words(program: &Program) -> impl Iterator<Item = (Range<usize>, Type)> {
    program.words().iter().flatten().filter_map(|word| {
        let kind = match word.kind {
            WordKind::Keyword(keyword) if keyword.is_function() => Type::FUNCTION,
            WordKind::Keyword(_) => Type::KEYWORD,
            WordKind::Name => Type::VARIABLE,
            WordKind::Number => Type::NUMBER,
            WordKind::String => Type::STRING,
            WordKind::Remark => Type::COMMENT,
            WordKind::Sign => return None,
        };
        Some((word.text.clone(), kind))
    })
}

fn comments(program: &Program) -> impl Iterator<Item = (Range<usize>, Type)> {
    let lines =
        (0..=program.lines.line_of(program.lines.text.len())).map(|it| program.lines.line(it));
    lines
        .filter(|line| program.text(line).trim_start().starts_with('#'))
        .map(|line| (line, Type::COMMENT))
}
