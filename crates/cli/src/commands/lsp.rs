//! `zxbasic lsp`: the language server, on standard input and output.

use std::io;
use std::process::ExitCode;

use crate::failure::Failure;
use crate::open::OpenOptions;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Many editors pass this
    #[arg(long, hide = true)]
    stdio: bool,
    #[command(flatten)]
    open: OpenOptions,
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    let served =
        zxbasic_editor::lsp::serve(io::stdin(), io::stdout().lock(), args.open.for_document());
    let was_shut_down = served.map_err(|error| Failure::of_io("standard output", &error))?;
    Ok(ExitCode::from(u8::from(!was_shut_down)))
}
