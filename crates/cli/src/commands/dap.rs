//! `zxbasic dap`: the debug adapter, on standard input and output.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs, io};

use clap::Parser;
use zxbasic_console::Console;
use zxbasic_document::{Document, Severity};
use zxbasic_editor::dap::{self, Host, Joined, Launch, TICKET};
use zxbasic_interpreter::{Ending, Machine};
use zxbasic_screen::{DisplayMode, Recorders, drive_on_terminal};

use crate::failure::Failure;
use crate::launch::MachineOptions;
use crate::{outcome, run};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Be the process that the adapter has the editor start in its terminal
    #[arg(long, hide = true)]
    in_terminal: bool,
    /// The file that tells it how to reach the adapter
    #[arg(hide = true, requires = "in_terminal")]
    ticket: Option<PathBuf>,
}

/// The options of `zxbasic run`.
#[derive(Parser)]
#[command(name = "launch", no_binary_name = true, disable_help_flag = true)]
struct Launched {
    #[command(flatten)]
    options: MachineOptions,
}

fn parse(options: &[String]) -> Result<MachineOptions, String> {
    let first_line =
        |error: clap::Error| error.to_string().lines().next().unwrap_or_default().to_owned();
    Launched::try_parse_from(options).map(|parsed| parsed.options).map_err(first_line)
}

struct Files;

impl Host for Files {
    fn open(&self, path: &Path, options: &[String]) -> Result<Document, String> {
        if path == Path::new("-") {
            return Err("standard input is the editor's".to_owned());
        }
        parse(options)?.open_as_it_is(path).map_err(|failure| failure.to_string())
    }

    fn start(&mut self, launch: &Launch) -> Result<Console, String> {
        let started = run::for_editor(&launch.program, &parse(&launch.options)?);
        // Syntax errors have gone to standard error, which an editor hides.
        started.map_err(|failure| {
            let opened = self.open(&launch.program, &launch.options);
            let errors = opened.map(|it| it.syntax_errors(Severity::Error)).unwrap_or_default();
            match errors.iter().find(|it| it.is_error()) {
                Some(first) => format!("{failure}; line {}: {}", first.excerpt.line, first.message),
                None => failure.to_string(),
            }
        })
    }

    fn verdict(&self, machine: &Machine, ending: &Ending) -> (u8, Vec<String>) {
        (outcome::status_number(ending), outcome::account(machine, ending, false))
    }

    fn command_for_terminal(&self) -> Option<Vec<String>> {
        let program = env::current_exe().ok()?.into_os_string().into_string().ok()?;
        Some(vec![program, "dap".to_owned(), "--in-terminal".to_owned()])
    }

    fn ticket_file(&self, ticket: &str) -> Option<Box<dyn AsRef<Path>>> {
        let path = tempfile::NamedTempFile::with_prefix("zxbasic-dap-").ok()?.into_temp_path();
        fs::write(&path, ticket).ok()?;
        Some(Box::new(path))
    }
}

pub(crate) fn run(args: &Args) -> Result<ExitCode, Failure> {
    if !args.in_terminal {
        dap::serve(io::stdin(), io::stdout(), Files);
        return Ok(ExitCode::SUCCESS);
    }
    let from_file = args.ticket.as_ref().and_then(|path| fs::read_to_string(path).ok());
    let ticket = from_file.or_else(|| env::var(TICKET).ok()).ok_or_else(|| {
        Failure::new("no debug adapter is waiting for this terminal")
            .with_help("launch the program again from the editor")
    })?;
    let joined = Joined::connect(&ticket, Files);
    if let Some(mut joined) = joined.map_err(|error| Failure::of_io("the debug adapter", &error))? {
        let step = |now, inputs| joined.step(now, inputs);
        drive_on_terminal(&mut Recorders::default(), DisplayMode::Auto, "", step)?;
    }
    Ok(ExitCode::SUCCESS)
}
