//! Giving a program's lines new numbers, and making all that names them follow.

use std::ops::RangeInclusive;

use zxbasic_syntax::{
    Keyword, Line, Listing,
    text::Edit,
    tree::{Expr, ExprKind, StatementKind},
};

use crate::{
    Finding, Rule,
    analysis::{Code, own_addresses, walk},
    patch::{self, Patch},
    rules::habits,
};

/// A program with its new numbers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Renumbered {
    /// The program as it is now.
    pub listing: Listing,
    /// The same changes, for the text that the program was read from.
    pub edits: Vec<Edit>,
    /// What may name a line and was left as it is. Each has its line's new number, and a span of
    /// the line as it was.
    pub unfollowed: Vec<Finding>,
}

/// Why a program cannot be renumbered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenumberError {
    /// The first number or the step is 0.
    #[error("the first line number and the step must be at least 1")]
    Zero,
    /// The last line would have this number.
    #[error("the last line would be {0}, but 9999 is the highest: use a lower start or step")]
    TooHigh(usize),
    /// Part of a program would run into the line with this number.
    #[error("the lines would not stay in order with line {0}: use another start or step")]
    OutOfOrder(u16),
}

/// Numbers the lines `start`, `start + step` and so on. A target that names a missing line gets
/// the number of the line that it led to. A line 0, which cannot be typed, keeps its number.
pub fn renumber(listing: &Listing, start: u16, step: u16) -> Result<Renumbered, RenumberError> {
    Ok(with_numbers(listing, &new_numbers(listing.program.lines(), start, step)?, false))
}

/// The same for just the lines whose numbers are in `part`, which must stay between their
/// neighbours. A target that still leads where it did is left as it is.
pub fn renumber_part(
    listing: &Listing,
    part: RangeInclusive<u16>,
    start: u16,
    step: u16,
) -> Result<Renumbered, RenumberError> {
    let lines = listing.program.lines();
    let first = lines.iter().take_while(|line| line.number() < *part.start()).count();
    let end =
        first + lines[first..].iter().take_while(|line| part.contains(&line.number())).count();
    let mut numbers: Vec<_> = lines.iter().map(Line::number).collect();
    let new = new_numbers(&lines[first..end], start, step)?;
    let before =
        numbers[..first].last().filter(|&before| new.first().is_some_and(|new| new <= before));
    let after = numbers.get(end).filter(|&after| new.last().is_some_and(|new| new >= after));
    if let Some(&neighbour) = before.or(after) {
        return Err(RenumberError::OutOfOrder(neighbour));
    }
    numbers.splice(first..end, new);
    Ok(with_numbers(listing, &numbers, true))
}

fn with_numbers(listing: &Listing, numbers: &[u16], spares_targets: bool) -> Renumbered {
    let code = Code::new(listing);
    let still_leads = |old: u16| numbers.partition_point(|&new| new < old) == code.line_from(old);
    let follow = |old: u16| match numbers.get(code.line_from(old)) {
        _ if old == 0 || spares_targets && !code.has_line(old) && still_leads(old) => old,
        Some(&number) => number,
        // A jump past the last line ends the program, and must still do so.
        None => numbers.last().map_or(old, |&last| old.max(last + 1)),
    };

    let (mut patches, mut unfollowed) = (Vec::new(), Vec::new());
    for id in code.ids() {
        unfollowed.extend(habits::computed_target(&code, id).or_else(|| unreadable(&code, id)));
        if let StatementKind::Delete { first, last } = code.kind(id) {
            // The range must keep its lines, so its end moves down to one where its start moves up.
            let last_within = |old: u16| numbers[..code.line_from(old.saturating_add(1))].last();
            let new_first = first.iter().filter_map(|it| Some((it, follow(code.line_number(it)?))));
            let new_last =
                last.iter().filter_map(|it| Some((it, *last_within(code.line_number(it)?)?)));
            patches.extend(new_first.chain(new_last).map(|(target, new)| Patch::Expression {
                line: code.line_index(id),
                span: target.span.clone(),
                text: respelt(target, new),
            }));
        }
        if let Some((_, target)) = walk::line_reference(code.kind(id))
            && let Some(old) = code.line_number(target)
            && follow(old) != old
        {
            let (line, span) = (code.line_index(id), target.span.clone());
            patches.push(Patch::Expression { line, span, text: respelt(target, follow(old)) });
        }
    }
    let program = patch::apply(&listing.program, &patches);
    unfollowed.extend(moved_addresses(&code, program.lines()));
    for found in &mut unfollowed {
        found.line = numbers[found.line_index];
    }

    let mut edits: Vec<_> = patches.iter().map(Patch::to_edit).collect();
    let mut listing = listing.clone();
    listing.program = program;
    for (index, (line, &number)) in listing.program.lines_mut().iter_mut().zip(numbers).enumerate()
    {
        if line.number() != number {
            *line = line.with_number(number);
            edits.push(Edit::Renumber { line: index, number });
        }
    }
    let is_started = listing.starting_line().is_some();
    if let Some(line) = &mut listing.auto_start
        && is_started
        && follow(*line) != *line
    {
        *line = follow(*line);
        edits.push(Edit::AutoStart(*line));
    }
    Renumbered { listing, edits, unfollowed }
}

fn new_numbers(lines: &[Line], start: u16, step: u16) -> Result<Vec<u16>, RenumberError> {
    if start == 0 || step == 0 {
        return Err(RenumberError::Zero);
    }
    let zeros = lines.iter().take_while(|line| line.number() == 0).count();
    let wanted = (0..lines.len() - zeros).map(|n| usize::from(start) + n * usize::from(step));
    match wanted.clone().next_back() {
        Some(last) if last > usize::from(Line::HIGHEST_NUMBER) => Err(RenumberError::TooHigh(last)),
        _ => Ok(std::iter::repeat_n(0, zeros).chain(wanted.map(|number| number as u16)).collect()),
    }
}

/// `VAL "100"` is there to save memory, so it stays in that form.
fn respelt(target: &Expr, number: u16) -> String {
    match target.kind {
        ExprKind::Function(Keyword::Val, _) => format!("VAL \"{number}\""),
        _ => number.to_string(),
    }
}

/// The addresses, such as that of machine code in a `REM`, whose bytes have moved because a line
/// number before them now has more or fewer digits.
fn moved_addresses(code: &Code, new_lines: &[Line]) -> Vec<Finding> {
    /// A line's number and length.
    const HEADER: usize = 4;
    let pairs = code.lines().iter().zip(new_lines);
    let unmoved = pairs.take_while(|(old, new)| old.bytes().len() == new.bytes().len());
    let moved =
        unmoved.map(|(old, _)| HEADER + old.bytes().len()).sum()..code.listing.program.size();
    let addresses = code
        .ids()
        .flat_map(|id| own_addresses(code, id, &moved).into_iter().map(move |it| (id, it)));
    let warn = |(id, address): (usize, &Expr)| {
        code.finding(Rule::ComputedTarget, id, &address.span, "this address is inside the program")
            .why("a line number before it has changed its length, so what it points at may have moved")
            .help("correct the address, or keep the old numbers")
    };
    addresses.map(warn).collect()
}

/// A statement with a syntax error, if it seems to name a line.
fn unreadable(code: &Code, id: usize) -> Option<Finding> {
    let understood = walk::line_reference(code.kind(id)).is_some();
    (!understood && code.numbers_in_nonsense(id).next().is_some()).then(|| {
        let message = "a statement with a syntax error may name a line";
        code.finding(Rule::Syntax, id, &code.statement(id).span, message)
            .why("a line number in it keeps its old value")
            .help("correct the statement, then renumber")
    })
}
