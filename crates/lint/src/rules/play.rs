//! Strings at which `PLAY` stops with a report.

use std::collections::BTreeMap;

use zxbasic_syntax::Keyword;
use zxbasic_syntax::play::{Command, Fault, Note, Voice};
use zxbasic_syntax::tree::{Expr, ExprKind, StatementKind};

use crate::analysis::walk::{self, Slot};
use crate::analysis::{Code, Flow, Id};
use crate::{Finding, Rule};

/// Four repeats, one in another, read a character 16 times. A string that goes on is endless.
const MOST_READINGS: usize = 64;

pub(super) fn find(code: &Code, _: &Flow, findings: &mut Vec<Finding>) {
    let mut strings = Vec::new();
    let mut assigned = None;
    for (id, kind) in code.sound() {
        let StatementKind::Command { keyword: Keyword::Play, arguments } = kind else { continue };
        for argument in arguments {
            match &argument.kind {
                ExprKind::Variable(variable) if variable.subscripts.is_empty() => {
                    let assigned = assigned.get_or_insert_with(|| whole_values(code));
                    strings.extend(
                        assigned.remove(&Slot::of(variable)).flatten().into_iter().flatten(),
                    );
                }
                _ => strings.push((id, argument)),
            }
        }
    }
    findings.extend(strings.into_iter().filter_map(|(id, string)| finding(code, id, string)));
}

/// What each variable is given by `LET`, unless it is built up or changed in any other way.
fn whole_values<'a>(code: &Code<'a>) -> BTreeMap<Slot<'a>, Option<Vec<(Id, &'a Expr)>>> {
    let mut values = BTreeMap::new();
    for (id, kind) in code.sound() {
        walk::targets(kind, &mut |target| {
            let known = values.entry(Slot::of(target)).or_insert(Some(Vec::new()));
            match kind {
                StatementKind::Let {
                    value: value @ Expr { kind: ExprKind::String(_), .. },
                    ..
                } if target.subscripts.is_empty() => {
                    known.iter_mut().for_each(|known| known.push((id, value)));
                }
                _ => *known = None,
            }
        });
    }
    values
}

fn finding(code: &Code, id: Id, string: &Expr) -> Option<Finding> {
    let ExprKind::String(text) = &string.kind else { return None };
    let mut voice = Voice::new(text);
    let fault = read(&mut voice, MOST_READINGS * text.len()).err()?;
    // The opening quote comes first, so this is the last character that was read.
    let at = string.span.start + voice.offset();
    let found = code.finding(Rule::PlayString, id, &(at..at + 1), fault.to_string());
    let help = match fault {
        Fault::OutOfRange(..) | Fault::NumberTooBig => "put N between two numbers, as in V9N3c",
        _ => "notes are c d e f g a b, or capitals an octave up; commands are always capitals",
    };
    Some(found.why("PLAY stops here with a report").help(help))
}

fn read(voice: &mut Voice, mut characters_left: usize) -> Result<(), Fault> {
    while characters_left > 0 {
        let start = voice.offset();
        match voice.command()? {
            Command::End | Command::Halt => break,
            Command::Notes(lengths) => {
                for _ in lengths {
                    if let Note::Above(semitones) = voice.note()? {
                        voice.pitch(semitones)?;
                    }
                }
            }
            _ => {}
        }
        characters_left =
            characters_left.saturating_sub(voice.offset().saturating_sub(start).max(1));
    }
    Ok(())
}
