//! Changes to a whole text: repairs, renumbering and formatting.

use lsp_types::{
    CodeAction, CodeActionContext, CodeActionKind, CodeActionOrCommand, Range, TextEdit,
};
use zxbasic_document::{Diagnostic, Revision};
use zxbasic_lint::{RenumberError, Rule};
use zxbasic_syntax::text::TypoKind;

use super::buffer::Program;
use super::diagnostics;

const FIRST_NUMBER: u16 = 10;
/// A longer menu is of no use, and each item costs a pass over the text.
const MOST_TYPOS: usize = 20;
const RENUMBER: CodeActionKind = CodeActionKind::new("source.renumber");

pub(super) fn within(
    program: &Program,
    range: Range,
    context: &CodeActionContext,
) -> Vec<CodeActionOrCommand> {
    let is_wanted = |kind: &CodeActionKind| {
        let includes = |wanted: &CodeActionKind| kind.as_str().starts_with(wanted.as_str());
        context.only.as_ref().is_none_or(|only| only.iter().any(includes))
    };
    type Offer = fn(&Program, Range) -> Vec<CodeAction>;
    let offers: [(CodeActionKind, Offer); 5] = [
        (CodeActionKind::QUICKFIX, repairs),
        (CodeActionKind::QUICKFIX, typo_mendings),
        (CodeActionKind::SOURCE_FIX_ALL, |program, _| Vec::from_iter(repair_all(program))),
        (CodeActionKind::REFACTOR_REWRITE, |program, range| {
            Vec::from_iter(renumber_selection(program, range))
        }),
        (RENUMBER, |program, _| Vec::from_iter(renumber_all(program))),
    ];
    let wanted = offers.into_iter().filter(|(kind, _)| is_wanted(kind));
    let actions = wanted.flat_map(|(kind, offer)| {
        offer(program, range)
            .into_iter()
            .map(move |action| CodeAction { kind: Some(kind.clone()), ..action })
    });
    actions.map(Into::into).collect()
}

/// An action that makes the text into the revision's, unless that is no change.
fn action(program: &Program, title: String, revision: &Revision) -> Option<CodeAction> {
    let text = revision.patched_text().filter(|&text| text != &*program.lines.text)?;
    Some(CodeAction { title, edit: Some(program.edit_to(text)), ..CodeAction::default() })
}

fn is_within(program: &Program, range: Range, fault: &Diagnostic) -> bool {
    (range.start.line..=range.end.line).contains(&diagnostics::range(program, fault).start.line)
}

/// One for each rule that has a certain cure in these lines. It mends all that the rule finds,
/// since its findings may hang together.
fn repairs(program: &Program, range: Range) -> Vec<CodeAction> {
    let repair = |rule: Rule| {
        let faults = program.faults().iter().filter(|it| it.rule == Some(rule) && it.is_repairable);
        let here: Vec<_> = faults
            .filter(|it| is_within(program, range, it))
            .map(|it| diagnostics::shown(program, it))
            .collect();
        let (revision, repaired) =
            (!here.is_empty()).then(|| program.document.repaired(&[rule]))?;
        let title = match &repaired.changes[..] {
            [change] => format!("Repair {change}"),
            changes => format!("Repair {rule} in {} places", changes.len()),
        };
        let action = action(program, title, &revision)?;
        Some(CodeAction { diagnostics: Some(here), is_preferred: Some(true), ..action })
    };
    Rule::REPAIRS.into_iter().filter_map(repair).collect()
}

/// One for each thing that `fix --typos` would suggest in these lines.
fn typo_mendings(program: &Program, range: Range) -> Vec<CodeAction> {
    let is_here = |fault: &Diagnostic| is_within(program, range, fault);
    if !program.faults().iter().any(is_here) {
        return Vec::new();
    }
    let faults = program.faults_with_typos().iter().filter(|it| it.typo.is_some() && is_here(it));
    let mut faults: Vec<_> = faults.collect();
    // Every row of a wrapped line may have a fault.
    faults.dedup_by(|one, other| one.typo == other.typo);
    let typos = faults.into_iter().filter_map(|fault| Some((fault, fault.typo.as_ref()?)));
    let mendings = typos.take(MOST_TYPOS).flat_map(|(fault, typo)| {
        typo.suggestions.iter().filter_map(move |suggestion| {
            let text = program.source().with_suggestions(std::slice::from_ref(suggestion));
            let (old, new) = suggestion.quoted();
            let title = match typo.kind {
                TypoKind::Wrap | TypoKind::WrapAtSpaces => "Join the wrapped line".to_owned(),
                _ => format!("Change {old} to {new}"),
            };
            Some(CodeAction {
                title,
                edit: Some(program.edit_to(str::from_utf8(&text).ok()?)),
                diagnostics: Some(vec![diagnostics::shown(program, fault)]),
                is_preferred: Some(typo.is_certain),
                ..CodeAction::default()
            })
        })
    });
    mendings.collect()
}

fn repair_all(program: &Program) -> Option<CodeAction> {
    program.faults().iter().find(|fault| fault.is_repairable)?;
    let (revision, _) = program.document.repaired(&Rule::REPAIRS);
    action(program, "Repair every fault that has a certain cure".to_owned(), &revision)
}

fn renumber_all(program: &Program) -> Option<CodeAction> {
    renumbering(program, "all lines", program.document.renumbered(FIRST_NUMBER, None))
}

/// The first line keeps its number, and the rest are spread out as far as the next allows.
fn renumber_selection(program: &Program, range: Range) -> Option<CodeAction> {
    let [start, end] = [range.start, range.end].map(|it| program.lines.offset(it));
    let is_selected =
        |line| program.extent(line).is_some_and(|it| it.start < end && start < it.end);
    let lines = program.stored_lines().iter().enumerate().filter(|&(line, _)| is_selected(line));
    let mut numbers = lines.map(|(_, line)| line.number());
    let (first, last) = (numbers.next()?, numbers.next_back()?);
    let renumbered = program.document.part_renumbered(first..=last, first.max(1), None);
    renumbering(program, &format!("lines {first} to {last}"), renumbered)
}

fn renumbering(
    program: &Program,
    what: &str,
    renumbered: Result<(Revision, Vec<Diagnostic>), RenumberError>,
) -> Option<CodeAction> {
    let (revision, unfollowed) = renumbered.ok()?;
    let title = match unfollowed.len() {
        0 => format!("Renumber {what}"),
        count => {
            format!("Renumber {what} (leaves {count} that may name a line to be changed by hand)")
        }
    };
    action(program, title, &revision)
}

/// Spells and spaces the keywords as the machine lists them, and changes no stored byte.
pub(super) fn format(program: &Program) -> Result<Vec<TextEdit>, String> {
    let formatted = program.source().formatted();
    let stored = |program: &Program| program.document.listing().program.to_bytes();
    if stored(&program.with_text(&formatted)?) != stored(program) {
        return Err("formatting would change the program: mend its syntax errors first".to_owned());
    }
    Ok(program.lines.edits_to(&formatted))
}
