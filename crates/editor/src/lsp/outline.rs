//! A program's subroutines, its other labels and its functions.

use std::ops::Range;

use lsp_types::{DocumentSymbol, SymbolKind};
use zxbasic_lint::index::{self, Role, Subject};
use zxbasic_syntax::text::WordKind;

use super::buffer::Program;

pub(super) fn of(program: &Program) -> Vec<DocumentSymbol> {
    let subroutines = index::subroutines(program.document.listing());
    let is_subroutine = |line| subroutines.iter().any(|lines| *lines.start() == line);
    let others =
        program.names().iter().filter(|named| named.role == Role::Sets).filter_map(|named| {
            let (sign, kind) = match named.subject {
                Subject::Function(_) => ("FN ", SymbolKind::FUNCTION),
                Subject::Line(line) if named.is_label && !is_subroutine(line) => {
                    ("@", SymbolKind::KEY)
                }
                _ => return None,
            };
            Some(symbol(
                program,
                format!("{sign}{}", program.text(&named.text)),
                kind,
                named.text.clone(),
            ))
        });
    let subroutines = subroutines.iter().filter_map(|lines| {
        let (first, last) = (program.extent(*lines.start())?, program.extent(*lines.end())?);
        let whole = first.start..last.end.max(first.end);
        Some(symbol(program, title(program, *lines.start()), SymbolKind::METHOD, whole))
    });
    let mut symbols: Vec<_> = subroutines.chain(others).collect();
    symbols.sort_by_key(|symbol| symbol.range.start);
    symbols
}

/// Its label or its number, and any remark that is the whole of its first line or the one above.
fn title(program: &Program, line: usize) -> String {
    let label = program.names().iter().find(|it| it.is_label && it.subject == Subject::Line(line));
    let name = match label {
        Some(label) => format!("@{}", program.text(&label.text)),
        None => program.stored_lines()[line].number().to_string(),
    };
    let remark = [Some(line), line.checked_sub(1)].into_iter().flatten().find_map(|line| {
        let [_, remark] = &program.words()[line][..] else { return None };
        let words = program.text(&remark.text).trim_matches(|c: char| !c.is_alphanumeric());
        (remark.kind == WordKind::Remark && !words.is_empty()).then_some(words)
    });
    remark.map_or(name.clone(), |remark| format!("{name} {remark}"))
}

#[expect(deprecated, reason = "the field has to be given")]
fn symbol(program: &Program, name: String, kind: SymbolKind, text: Range<usize>) -> DocumentSymbol {
    let (range, selection_range) =
        (program.lines.range(&text), program.lines.range(&(text.start..text.start)));
    DocumentSymbol {
        name,
        kind,
        range,
        selection_range,
        detail: None,
        tags: None,
        deprecated: None,
        children: None,
    }
}
