//! The `zxbasic` command: arguments, files and messages.

mod args;
mod atomic;
mod built_in;
mod commands;
mod diagnostics;
mod failure;
mod input;
mod journal;
mod launch;
mod open;
mod outcome;
mod output;
mod overwriting;
mod page;
mod piped_repl;
mod profile;
mod progress;
mod run;
mod tape_folder;
mod variables;
mod write;

use std::process::ExitCode;

use clap::CommandFactory;

use crate::args::{Cli, Command};
use crate::commands::{check, convert, dap, fix, list, lsp, manual, pack, renumber, unpack};

fn main() -> ExitCode {
    let cli = Cli::from_command_line();
    atomic::survive_size_limit();
    let outcome = match cli.command {
        None => match &cli.file {
            Some(file) => run::program(file, &cli.options),
            None => run::repl(None, &cli.options),
        },
        Some(Command::Run { file, options }) => run::program(&file, &options),
        Some(Command::Repl { file, options }) => run::repl(file.as_deref(), &options),
        Some(Command::List(args)) => list::run(&args),
        Some(Command::Convert(args)) => convert::run(&args),
        Some(Command::Pack(args)) => pack::run(&args),
        Some(Command::Unpack(args)) => unpack::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Fix(args)) => fix::run(&args),
        Some(Command::Renumber(args)) => renumber::run(&args),
        Some(Command::Lsp(args)) => lsp::run(&args),
        Some(Command::Dap(args)) => dap::run(&args),
        Some(Command::Programs) => built_in::list(),
        Some(Command::Completions { shell }) => manual::completions(Cli::command(), shell),
        Some(Command::Man) => manual::man_page(Cli::command()),
    };
    outcome.unwrap_or_else(|failure| failure.report())
}
