//! The commands. Each one's options are beside its code.

mod complaint;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueHint};
use clap_complete::Shell;

use crate::commands::{check, convert, dap, fix, list, lsp, pack, renumber, unpack};
use crate::launch::MachineOptions;

const EXAMPLES: &str = "\
Examples:
  zxbasic                              Type BASIC at the Spectrum's prompt
  zxbasic cardtrick --fix-bugs         Play a built-in program, repaired
  zxbasic game.tzx                     Run a tape, a snapshot or a listing
  zxbasic list game.tap                Print its program as text
  zxbasic convert game.bas game.tap    Make a tape for an emulator
  zxbasic check game.bas               Find the faults in a listing
  echo 'PRINT 6*7' | zxbasic           Use it in a pipeline

Exit status:
  0    Report 0 or 9, or a reset
  1    Any other report
  2    A bad call or an unusable file
  3    The keys or the statement limit ran out
  130  BREAK";

const RUN_EXAMPLES: &str = "\
Examples:
  zxbasic run magicnumbers
  zxbasic run --machine zx81 cardtrick
  zxbasic run games.tap --program 3 --speed 2
  zxbasic run quiz.bas --keys 'Ada\\n42\\n' --seed 1 --json
  echo '10 CIRCLE 128,88,80' | zxbasic run - --screenshot circle.png";

/// Sinclair BASIC in the terminal, with the answers of the ZX Spectrum and the ZX81
#[derive(Parser)]
#[command(
    name = "zxbasic",
    version,
    after_help = EXAMPLES,
    args_conflicts_with_subcommands = true
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    /// The program to run; without one, the REPL starts
    #[arg(value_hint = ValueHint::FilePath)]
    pub(crate) file: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) options: MachineOptions,
}

impl Cli {
    /// Parses the command line, or exits with a message. A command's options may come before its
    /// name, as they may when `run` is left out.
    pub(crate) fn from_command_line() -> Self {
        let mut words: Vec<_> = std::env::args_os().collect();
        let parsed = Self::try_parse_from(&words).or_else(|error| {
            let is_command = |word: &OsString| word.to_str().is_some_and(Command::has_subcommand);
            match words.iter().skip(1).position(is_command) {
                Some(index @ 1..) if error.use_stderr() => {
                    words[1..=index + 1].rotate_right(1);
                    Self::try_parse_from(&words)
                }
                _ => Err(error),
            }
        });
        parsed.unwrap_or_else(|error| complaint::about(&words, error).exit())
    }
}

// Only the arguments of the command that is given are built. So a struct of arguments must have no
// doc comment, which would replace the command's description.
#[derive(Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Run a program
    #[command(after_help = RUN_EXAMPLES)]
    Run {
        /// A listing, tape or snapshot, the name of a built-in program, or - for standard input
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        #[command(flatten)]
        options: MachineOptions,
    },
    /// Type commands and edit a program
    Repl {
        /// A program to load first
        #[arg(value_hint = ValueHint::FilePath)]
        file: Option<PathBuf>,
        #[command(flatten)]
        options: MachineOptions,
    },
    /// Print a program as text, or what is on a tape
    List(list::Args),
    /// Convert between listings, tapes and snapshots
    Convert(convert::Args),
    /// Make one tape from listings, tapes, screens and code
    Pack(pack::Args),
    /// Write each file of a tape, disk or archive in a folder
    Unpack(unpack::Args),
    /// Find a program's faults without running it
    Check(check::Args),
    /// Show the repairs for a program as a diff, or make them
    Fix(fix::Args),
    /// Give a program's lines evenly spaced numbers
    Renumber(renumber::Args),
    /// Be an editor's language server, on standard input and output
    Lsp(lsp::Args),
    /// Be an editor's debug adapter, on standard input and output
    Dap(dap::Args),
    /// Name the built-in programs
    Programs,
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(zxbasic completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  zxbasic man > zxbasic.1")]
    Man,
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn a_command_keeps_its_description_once_its_arguments_are_built() {
        let (before, mut after) = (Cli::command(), Cli::command());
        after.build();
        for (before, after) in before.get_subcommands().zip(after.get_subcommands()) {
            assert_eq!(before.get_about(), after.get_about());
            assert_eq!(before.get_long_about(), after.get_long_about());
        }
    }
}
