//! From a name to the other places that have it.

use lsp_types::{DocumentHighlight, DocumentHighlightKind, Location};
use zxbasic_lint::index::{Role, Subject};

use super::buffer::{Named, Program};

/// Each place that names the same thing as the one at an offset.
fn namesakes(program: &Program, offset: usize) -> impl DoubleEndedIterator<Item = &Named> + Clone {
    let subject = program.name_at(offset).map(|named| &named.subject);
    program.names().iter().filter(move |named| Some(&named.subject) == subject)
}

fn is_definition(named: &Named) -> bool {
    matches!(named.role, Role::Sets | Role::Opens)
}

/// A jump leads to its line, a `NEXT` to its `FOR` and back, and a name to all that sets it.
pub(super) fn definitions(program: &Program, offset: usize) -> Vec<Location> {
    let Some(here) = program.name_at(offset) else { return Vec::new() };
    let all = namesakes(program, offset);
    let places: Vec<_> = match (&here.subject, here.role) {
        (Subject::Line(line), _) => {
            let own = all.filter(|it| is_definition(it)).find(|it| it.is_label == here.is_label);
            let start = program.extent(*line).map(|whole| whole.start..whole.start);
            Vec::from_iter(own.map(|own| own.text.clone()).or(start))
        }
        (_, Role::Closes) => {
            let mut fors = all.filter(|it| it.role == Role::Opens);
            let above = fors.clone().rfind(|it| it.text.start < offset);
            Vec::from_iter(above.or(fors.next()).map(|it| it.text.clone()))
        }
        (_, Role::Opens) => {
            let body =
                all.filter(|it| it.text.start > offset).take_while(|it| it.role != Role::Opens);
            body.filter(|it| it.role == Role::Closes).map(|it| it.text.clone()).collect()
        }
        _ => all.filter(|it| is_definition(it)).map(|it| it.text.clone()).collect(),
    };
    places.iter().map(|text| program.location(text)).collect()
}

pub(super) fn references(
    program: &Program,
    offset: usize,
    with_definitions: bool,
) -> Vec<Location> {
    let wanted =
        namesakes(program, offset).filter(|named| with_definitions || !is_definition(named));
    wanted.map(|named| program.location(&named.text)).collect()
}

pub(super) fn highlights(program: &Program, offset: usize) -> Vec<DocumentHighlight> {
    let highlight = |named: &Named| DocumentHighlight {
        range: program.lines.range(&named.text),
        kind: Some(if is_definition(named) {
            DocumentHighlightKind::WRITE
        } else {
            DocumentHighlightKind::READ
        }),
    };
    namesakes(program, offset).map(highlight).collect()
}
