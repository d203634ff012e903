//! Which lines of one version of a program became which lines of another.

use similar::{Algorithm, DiffOp, capture_diff_slices};
use zxbasic_syntax::text::Edit;
use zxbasic_syntax::{Keyword, Line, characters, list_line};

/// The edits that turn the `old` lines into the `new`, and touch no line that is in both.
///
/// Lines are matched by number, unless they look more alike when matched by what they say. That
/// keeps each comment beside its line when a program has been renumbered.
pub(crate) fn edits(old: &[Line], new: &[Line]) -> Vec<Edit> {
    let numbers = |lines: &[Line]| lines.iter().map(Line::number).collect::<Vec<_>>();
    let gists = |lines: &[Line]| lines.iter().map(gist).collect::<Vec<_>>();
    let (old_gists, new_gists) = (gists(old), gists(new));
    let likeness = |hunks: &[DiffOp]| {
        let pairs = hunks.iter().flat_map(|hunk| hunk.old_range().zip(hunk.new_range()));
        pairs.filter(|&(old, new)| old_gists[old] == new_gists[new]).count()
    };
    let by_number = capture_diff_slices(Algorithm::Myers, &numbers(old), &numbers(new));
    let by_gist = capture_diff_slices(Algorithm::Myers, &old_gists, &new_gists);
    let hunks = if likeness(&by_gist) > likeness(&by_number) { by_gist } else { by_number };

    let (mut edits, mut line, mut next) = (Vec::new(), 0, new.iter());
    for hunk in hunks {
        let (end, arrivals) = (line + hunk.old_range().len(), hunk.new_range().len());
        for new in next.by_ref().take(arrivals) {
            if line == end {
                edits.push(Edit::Insert { line, new: new.clone() });
                continue;
            }
            if old[line].number() != new.number() || !say_the_same(&old[line], new) {
                edits.push(Edit::Store { line, new: new.clone() });
            }
            line += 1;
        }
        edits.extend((line..end).map(|line| Edit::Delete { line }));
        line = end;
    }
    edits
}

/// Whether two lines have the same statements. What a run left in the slots of a `DEF FN` is no
/// part of them.
pub(crate) fn say_the_same(one: &Line, other: &Line) -> bool {
    let may_have_slots = |code| one.bytes().contains(&code);
    one.bytes() == other.bytes()
        || Keyword::DefFn.code(one.dialect()).is_some_and(may_have_slots)
            && list_line(one).text == list_line(other).text
}

/// A line without its numbers, which is the same however the program is numbered.
pub(crate) fn gist(line: &Line) -> Vec<u8> {
    const HIDDEN_BYTES: usize = 5;
    let (dialect, mut codes, mut gist) = (line.dialect(), line.bytes().iter(), Vec::new());
    while let Some(&code) = codes.next() {
        if code == dialect.number_marker() {
            codes.nth(HIDDEN_BYTES - 1);
        } else if !characters::to_char(dialect, code).is_some_and(|it| it.is_ascii_digit()) {
            gist.push(code);
        }
    }
    gist
}
