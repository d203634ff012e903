//! Giving a variable, a function, a label or a line another name.

use lsp_types::{PrepareRenameResponse, WorkspaceEdit};
use zxbasic_lint::index::{Role, Subject};
use zxbasic_syntax::Keyword;
use zxbasic_syntax::text::{Word, WordKind};

use super::buffer::{Named, Program};

pub(super) fn prepare(program: &Program, offset: usize) -> Option<PrepareRenameResponse> {
    program
        .name_at(offset)
        .map(|named| PrepareRenameResponse::Range(program.lines.range(&named.text)))
}

/// The error says why not.
pub(super) fn to(program: &Program, offset: usize, new: &str) -> Result<WorkspaceEdit, String> {
    let named = program.name_at(offset).ok_or("there is no name here")?;
    let text = match named.subject {
        Subject::Line(line) if !named.is_label => with_line_number(program, line, new)?,
        _ => with_name(program, named, new)?,
    };
    Ok(program.edit_to(&text))
}

fn with_line_number(program: &Program, line: usize, new: &str) -> Result<String, String> {
    let old = program.stored_lines().get(line).ok_or("there is no such line")?.number();
    let new = new.parse().or(Err("a line's number is from 1 to 9999"))?;
    let (revision, _) =
        program.document.part_renumbered(old..=old, new, Some(1)).map_err(|it| it.to_string())?;
    Ok(revision.patched_text().ok_or("this listing's lines are numbered as it is read")?.to_owned())
}

/// The new text is read back, since only that shows whether the name is taken for a keyword, is too
/// long for its kind, or is already something else's.
fn with_name(program: &Program, named: &Named, new: &str) -> Result<String, String> {
    let old = program.text(&named.text);
    let is_same = |other: &&Named| match named.is_label {
        true => other.is_label && program.text(&other.text) == old,
        false => other.subject == named.subject,
    };
    if !named.is_label
        && !program.source().is_sound()
        && let Some(line) = line_with_unread(program, old)
    {
        return Err(format!("line {line} has `{old}` and a syntax error: mend that first"));
    }
    let sign = if old.ends_with('$') && !new.ends_with('$') { "$" } else { "" };
    let new = format!("{}{sign}", if named.is_label { new.trim_start_matches('@') } else { new });
    let (mut text, mut done) = (String::new(), 0);
    for other in program.names().iter().filter(is_same) {
        text.extend([program.text(&(done..other.text.start)), &new]);
        done = other.text.end;
    }
    text += &program.lines.text[done..];

    let renamed = program.with_text(&text)?;
    let faults = |program: &Program| program.source().diagnostics().len();
    let (before, after) = (pattern(program), pattern(&renamed));
    let is_keyword = Keyword::from_spelling(program.document.dialect(), &new).is_some();
    if is_keyword && !named.is_label
        || before.len() != after.len()
        || faults(&renamed) > faults(program)
    {
        Err(format!(
            "`{new}` cannot be its name: only a label or a plain number has more than one letter, and none may be a keyword"
        ))
    } else if before != after {
        Err(format!("`{new}` is already in use"))
    } else {
        Ok(text)
    }
}

/// The number of a line that has this name where a syntax error hides what it names.
fn line_with_unread(program: &Program, name: &str) -> Option<u16> {
    let is_unread = |word: &Word| {
        word.kind == WordKind::Name
            && program.text(&word.text).eq_ignore_ascii_case(name)
            && program.name_at(word.text.start).is_none()
    };
    let line = program.words().iter().position(|words| words.iter().any(is_unread))?;
    Some(program.stored_lines()[line].number())
}

/// What renaming must not change: for each name, its role and the first that names the same thing.
fn pattern(program: &Program) -> Vec<(Role, usize)> {
    let mut firsts = std::collections::BTreeMap::new();
    let names = program.names().iter().enumerate();
    names
        .map(|(index, named)| (named.role, *firsts.entry(&named.subject).or_insert(index)))
        .collect()
}
