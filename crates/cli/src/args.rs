//! The commands. Each one's options are beside its code.

use clap::{Parser, Subcommand};
use clap_complete::Shell;

use crate::{check, convert, fix, list, renumber};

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
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print a program as text, or what is on a tape
    List(list::Args),
    /// Convert between listings, tapes and snapshots
    Convert(convert::Args),
    /// Find a program's faults without running it
    Check(check::Args),
    /// Show the repairs for a program as a diff, or make them
    Fix(fix::Args),
    /// Give a program's lines evenly spaced numbers
    Renumber(renumber::Args),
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
