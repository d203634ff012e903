//! Between the text that an editor shows and the statements of its program. Lines and columns count
//! from 1.

use zxbasic_interpreter::debug::Place;
use zxbasic_syntax::text::Source;
use zxbasic_syntax::tree::StatementKind;

/// The statement at a place in the text, or else the first after it.
pub fn statement_from(source: &Source, line: usize, column: usize) -> Option<Place> {
    let lines = source.listing().program.lines();
    let (index, offset) = source.stored_at(line, column.max(1)).or_else(|| {
        let starts =
            (0..lines.len()).filter_map(|it| Some((source.line_number_place(it)?.line, it)));
        starts.filter(|&(start, _)| start > line).min().map(|(_, index)| (index, 0))
    })?;
    let statements = lines[index].tree().statements.iter().zip(1..=u8::MAX);
    let mut statements = statements.filter(|(it, _)| it.kind != StatementKind::Empty);
    let (_, statement) =
        statements.clone().find(|(it, _)| offset <= it.span.end).or(statements.next_back())?;
    Some(Place { line: lines[index].number(), statement })
}

/// A statement's line, its column in UTF-16, and its text. A line that is not in the text, such as
/// a repair adds, is shown at the one before.
pub fn locate(source: &Source, place: Place) -> Option<(usize, usize, String)> {
    let lines = source.listing().program.lines();
    let own = lines.iter().position(|line| line.number() == place.line);
    let index = own.or(lines.iter().rposition(|line| line.number() < place.line))?;
    let statement =
        own.and(lines[index].tree().statements.get(usize::from(place.statement).wrapping_sub(1)));
    let found = source.locate(index, statement.map_or(0..0, |it| it.span.clone()))?;
    let before =
        source.as_str()[source.start_of_line(found.line)?..].chars().take(found.column - 1);
    let column = before.map(char::len_utf16).sum::<usize>() + 1;
    Some((found.line, column, found.source[found.span].trim().to_owned()))
}
