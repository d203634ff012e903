//! `zxbasic fix --typos`: asking about a listing's typos, and telling what became of them.

use std::io::{self, IsTerminal};

use zxbasic_document::{Diagnostic, Document, Options, Proofreading};
use zxbasic_syntax::text::{Severity, Source, Typo, TypoKind};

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

pub(super) fn tell(document: &Document, account: &Proofreading) {
    let place = |typo: &Typo| match typo.number {
        Some(number) => format!("line {number}"),
        None => format!("line {} of the file", typo.place.line),
    };
    let of_kind = |kind| account.mended.iter().filter(move |typo| typo.kind == kind);
    let guessed: Vec<_> = of_kind(TypoKind::WrapAtSpaces).filter_map(|it| it.number).collect();
    if let joined @ 1.. = of_kind(TypoKind::Wrap).count() + of_kind(TypoKind::WrapAtSpaces).count()
    {
        output::tell(format_args!("joined {}", counted(joined, "wrapped line")));
    }
    if !guessed.is_empty() {
        let numbers: Vec<_> = guessed.iter().map(u16::to_string).collect();
        let doubt = "a string that was broken at spaces may have had more of them";
        output::tell(format_args!("note: {doubt}: see line {}", numbers.join(", ")));
    }
    let mut mended: Vec<_> = account.mended.iter().collect();
    mended.sort_by_key(|typo| typo.number);
    for typo in mended {
        let (place, (old, new)) = (place(typo), typo.suggestions[0].quoted());
        match typo.kind {
            TypoKind::Wrap | TypoKind::WrapAtSpaces => {}
            TypoKind::Cursor => output::tell(format_args!("{place}: dropped the listing's cursor")),
            _ => output::tell(format_args!("{place}: {old} is now {new}")),
        }
    }
    for typo in &account.left {
        let (place, old) = (place(typo), typo.suggestions[0].quoted().0);
        output::tell(format_args!("{place}: {old} is left as it is: {}", typo.help()));
    }
    let name = document.name();
    let diagnostics = document.source().map_or(&[][..], Source::diagnostics);
    let errors = diagnostics.iter().filter(|it| it.severity != Severity::Warning).count();
    if errors > 0 {
        let errors = counted(errors, "syntax error");
        output::tell(format_args!("{name}: {errors} left; see `zxbasic check`"));
    } else if account.mended.is_empty() && account.left.is_empty() {
        output::tell(format_args!("{name}: nothing to repair"));
    }
}
