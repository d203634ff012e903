//! What is on a tape, and choosing one of its programs.

use zxbasic_syntax::{Dialect, Listing, characters};
use zxbasic_tape::{Contents, File, Header, Tape};

use crate::failure::Failure;
use crate::open::Opened;
use crate::output::{self, counted};

const SEE_CONTENTS: &str = "`zxbasic list --contents` shows what is on it";

/// The tape's programs, each with its index among the tape's files.
pub(crate) fn programs(tape: &Tape) -> impl Iterator<Item = (usize, File<'_>)> {
    tape.files().enumerate().filter(|(_, file)| is_program(file))
}

pub(crate) fn is_program(file: &File) -> bool {
    file.header().is_some_and(|header| header.is_program())
}

/// The program that `choice` numbers or names, or else the first, and its index among the files.
pub(crate) fn pick(
    name: &str,
    tape: &Tape,
    choice: Option<&str>,
) -> Result<(usize, Listing), Failure> {
    let picked = match choice {
        None => programs(tape).next(),
        Some(choice) => numbered(tape, choice).or_else(|| named(tape, choice)),
    };
    let picked = picked.and_then(|(index, file)| Some((index, file.listing()?)));
    picked.ok_or_else(|| why_none(name, tape, choice))
}

fn numbered<'t>(tape: &'t Tape, choice: &str) -> Option<(usize, File<'t>)> {
    programs(tape).nth(choice.parse::<usize>().ok()?.checked_sub(1)?)
}

fn named<'t>(tape: &'t Tape, choice: &str) -> Option<(usize, File<'t>)> {
    let name = |file: &File| file.header().as_ref().map(name_of).unwrap_or_default();
    let exactly = programs(tape).find(|(_, file)| name(file) == choice);
    exactly.or_else(|| {
        programs(tape).find(|(_, file)| name(file).trim().eq_ignore_ascii_case(choice.trim()))
    })
}

fn why_none(name: &str, tape: &Tape, choice: Option<&str>) -> Failure {
    let count = programs(tape).count();
    let cause = match (choice, tape.damage().first()) {
        (Some(choice), _) if count > 0 => {
            format!("there is no program {choice:?} among its {}", counted(count, "program"))
        }
        (_, Some(damage)) => damage.to_string(),
        _ if tape.recordings() > 0 => {
            "no BASIC program: the tape holds recorded sound, which is not decoded".to_owned()
        }
        _ if tape.blocks().is_empty() => "the tape is empty".to_owned(),
        _ => "there is no BASIC program on the tape".to_owned(),
    };
    let failure = Failure::about(name, cause);
    if tape.blocks().is_empty() { failure } else { failure.with_help(SEE_CONTENTS) }
}

/// A file's name, fit for a terminal.
pub(crate) fn name_of(header: &Header) -> String {
    characters::to_text(Dialect::Spectrum, header.name())
}

/// A table of the tape's files. Programs have the numbers that `--program` takes.
pub(crate) fn table(tape: &Tape) -> String {
    let mut table = row("No.", "Block", "File", "Length", "");
    let mut programs = 0;
    for file in tape.files() {
        let first = &file.blocks()[0];
        let (title, length, mut details) = match file.header() {
            Some(header) => describe(&header),
            None => {
                let flag = first.bytes()[0];
                let length = first.bytes().len().saturating_sub(2);
                ("(no header)".to_owned(), length, format!("flag {flag}"))
            }
        };
        if let Some(damage) = file.damage() {
            details = format!("{details}  DAMAGED, {damage}");
        }
        programs += usize::from(is_program(&file));
        let number = if is_program(&file) { programs.to_string() } else { String::new() };
        let block = first.number().to_string();
        table += &row(&number, &block, &title, &length.to_string(), details.trim_start());
    }
    if tape.recordings() > 0 {
        table += &format!("and {} of recorded sound\n", counted(tape.recordings(), "block"));
    }
    table
}

/// What the ROM prints on finding a header, the length, and the rest of the `SAVE` that made it.
fn describe(header: &Header) -> (String, usize, String) {
    let (kind, details) = match header.contents {
        Contents::Program { auto_start, .. } => {
            ("Program", auto_start.map(|line| format!("LINE {line}")).unwrap_or_default())
        }
        Contents::Numbers { letter } => ("Number array", format!("DATA {letter}()")),
        Contents::Characters { letter } => ("Character array", format!("DATA {letter}$()")),
        Contents::Bytes { address: 16384 } if header.length == 6912 => {
            ("Bytes", "SCREEN$".to_owned())
        }
        Contents::Bytes { address } => ("Bytes", format!("CODE {address}")),
    };
    (format!("{kind}: {}", name_of(header)), header.length.into(), details)
}

fn row(number: &str, block: &str, title: &str, length: &str, details: &str) -> String {
    let row = format!("{number:>3}  {block:>5}  {title:27}  {length:>6}  {details}");
    format!("{}\n", row.trim_end())
}

/// Lets the user know that a tape has programs besides the first.
pub(crate) fn tell_of_other_programs(opened: &Opened) {
    let count = opened.on_tape().map_or(0, |(tape, _)| programs(tape).count());
    if count > 1 {
        output::tell(format_args!(
            "note: {} has {count} programs: `zxbasic list --contents` shows them, and --program \
             picks one",
            opened.name
        ));
    }
}
