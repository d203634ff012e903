//! What to say of a command line that does not parse, where clap's own words would mislead.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{CommandFactory, Error, Parser, Subcommand};

use super::{Cli, Command};
use crate::open::program_tip;
use crate::output;

pub(super) fn about(words: &[OsString], error: Error) -> Error {
    // clap quotes the word at fault as it is.
    let words = Vec::from_iter(words.iter().map(|word| output::harmless(&word.to_string_lossy())));
    let mut error = Cli::try_parse_from(&words).err().unwrap_or(error);
    let mut cli = Cli::command();
    cli.build();
    let first = words.get(1).map_or("", String::as_str);
    // It takes a word after FILE for a command.
    if error.kind() == ErrorKind::ArgumentConflict
        && let Some(word) = error.get(ContextKind::InvalidSubcommand)
    {
        return misspelt_command(first).unwrap_or_else(|| second_file(&word.to_string()));
    }
    if error.kind() == ErrorKind::UnknownArgument
        && let Some(error) = misspelt_command(first)
    {
        return error;
    }
    if let Some(tip) = tip(&cli, cli.find_subcommand(first), &error) {
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

/// The error that a word would get if it could not be a FILE, where it is none and is like a command.
fn misspelt_command(word: &str) -> Option<Error> {
    let could_be_file = word.starts_with('-') || word.contains('.') || Path::new(word).exists();
    if could_be_file || Command::has_subcommand(word) || crate::built_in::find(word).is_some() {
        return None;
    }
    let commands = Command::augment_subcommands(clap::Command::new("zxbasic"));
    let error = commands.try_get_matches_from(["zxbasic", word]).err();
    error.filter(|error| error.get(ContextKind::SuggestedSubcommand).is_some())
}

fn second_file(word: &str) -> Error {
    let mut cli = Cli::command();
    let names = Vec::from_iter(cli.get_subcommands().map(|it| it.get_name())).join(", ");
    let advice = program_tip(word)
        .unwrap_or_else(|| format!("give one FILE to run, or start with a command ({names})"));
    cli.error(ErrorKind::UnknownArgument, format!("unexpected argument '{word}': {advice}"))
}

/// The commands differ in how they take an output, and in which of them has an option.
fn tip(cli: &clap::Command, command: Option<&clap::Command>, error: &Error) -> Option<String> {
    let has = |command: &clap::Command, long: &str| {
        command.get_arguments().any(|argument| argument.get_long() == Some(long))
    };
    let word = error.get(ContextKind::InvalidArg)?.to_string();
    match (error.kind(), command) {
        (ErrorKind::MissingRequiredArgument, _) if word.starts_with("--output") => {
            Some("put -o before the name to write to".into())
        }
        (ErrorKind::UnknownArgument, Some(command)) if !word.starts_with('-') => {
            let as_output = || format!("to write to it, use `-o {word}`");
            let as_program = program_tip(&word).filter(|_| has(command, "program"));
            // A file that is there is likelier to be a second input, as `*.bas` gives.
            let is_output = has(command, "output") && !Path::new(&word).is_file();
            as_program.or_else(|| is_output.then(as_output))
        }
        (ErrorKind::UnknownArgument, Some(command))
            if ["-o", "--output"].contains(&&*word)
                && command.get_positionals().any(|it| it.get_id() == "out") =>
        {
            Some(format!("leave it out: `zxbasic {} IN OUT`", command.get_name()))
        }
        (ErrorKind::UnknownArgument, _) => {
            let long = word.strip_prefix("--")?;
            let owners = cli.get_subcommands().filter(|it| has(it, long));
            let owners = Vec::from_iter(owners.map(|it| format!("`zxbasic {}`", it.get_name())));
            (!owners.is_empty()).then(|| format!("'{word}' is an option of {}", owners.join(", ")))
        }
        _ => None,
    }
}
