//! `zxbasic fix --typos`: asking about a listing's typos, and telling what became of them.

use std::io::{self, IsTerminal};
use std::path::Path;

use zxbasic_document::{Diagnostic, Document, Options, Proofreading};
use zxbasic_syntax::text::{Severity, Source, Typo};

use crate::failure::Failure;
use crate::output::{self, counted};
use crate::{diagnostics, open};

pub(super) fn mend(
    document: &mut Document,
    options: &Options,
    is_interactive: bool,
) -> Result<Proofreading, Failure> {
    if is_interactive && !(io::stdin().is_terminal() && io::stderr().is_terminal()) {
        let failure = Failure::new("--interactive needs a terminal to ask on");
        return Err(failure.with_help("without it, each doubt is shown and left as it is"));
    }
    let (name, dialect, mut is_asking) =
        (document.name().to_owned(), document.dialect(), is_interactive);
    let account = document.mend_typos(options, |typo| {
        let answer = is_asking.then(|| ask(&name, typo)).flatten();
        is_asking = answer.is_some();
        answer?.checked_sub(1)
    });
    if document.dialect() != dialect {
        open::tell_machine(document);
    }
    Ok(account)
}

/// The number of a suggestion, 0 for none of them, or `None` to be asked no more.
fn ask(name: &str, typo: &Typo) -> Option<usize> {
    let mut question = Diagnostic::from(typo);
    question.help = None;
    diagnostics::tell(&[question], name);
    for (number, suggestion) in (1..).zip(&typo.suggestions) {
        let (old, new) = suggestion.quoted();
        output::tell(format_args!("  {number}  {old} becomes {new}"));
    }
    loop {
        output::tell("Which? Type its number, or nothing to leave this, or q to leave the rest.");
        let answer = io::stdin().lines().next()?.ok()?;
        match answer.trim() {
            "" => return Some(0),
            "q" | "Q" => return None,
            number => match number.parse() {
                Ok(number) if number <= typo.suggestions.len() => return Some(number),
                _ => {}
            },
        }
    }
}

/// What is left is to be looked for in the file that was `written`, and not in the one that was read.
pub(super) fn tell(document: &Document, account: &Proofreading, written: Option<&Path>) {
    account.rows().iter().for_each(output::tell);
    let name = document.name();
    let diagnostics = document.source().map_or(&[][..], Source::diagnostics);
    let errors = diagnostics.iter().filter(|it| it.severity != Severity::Warning).count();
    if errors > 0 {
        let errors = counted(errors, "syntax error");
        output::tell(match written.map(Path::display) {
            Some(out) => format!("{out}: {errors} left; see `zxbasic check`"),
            None if account.mended.is_empty() => {
                format!("{name}: {errors} left; see `zxbasic check`")
            }
            None => format!("{name}: {errors} left after these repairs"),
        });
    } else if account.mended.is_empty() && account.left.is_empty() {
        output::tell(format_args!("{name}: nothing to repair"));
    }
}
