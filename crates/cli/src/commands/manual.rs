//! Shell completions and the man page, both made from the argument definitions.

use std::io;
use std::process::ExitCode;

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::failure::Failure;
use crate::output;

pub(crate) fn completions(mut command: Command, shell: Shell) -> Result<ExitCode, Failure> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "zxbasic", &mut script);
    output::print(script).map(|()| ExitCode::SUCCESS)
}

pub(crate) fn man_page(command: Command) -> Result<ExitCode, Failure> {
    let page = render(command).map_err(|error| Failure::of_io("the man page", &error))?;
    output::print(page).map(|()| ExitCode::SUCCESS)
}

/// One page for all the commands, where `clap_mangen` would refer to a page for each.
fn render(command: Command) -> io::Result<String> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let man = Man::new(command.clone());
    let mut page = Vec::new();
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    let mut page = String::from_utf8_lossy(&page).into_owned();

    page.push_str(
        ".SH COMMANDS\nThe options above are those of run and repl. The other commands that read \
         a file share the ones for reading it.\n",
    );
    let shared: Vec<_> = command.get_arguments().map(|argument| argument.get_id()).collect();
    for subcommand in command.get_subcommands() {
        let mut own = subcommand.clone().after_help(None).mut_args(|argument| {
            let is_repeated = !argument.is_positional() && shared.contains(&argument.get_id());
            argument.hide(is_repeated)
        });
        page.push_str(&format!(".SS {}\n", subcommand.get_name()));
        page.push_str(&verbatim(&own.render_help().to_string()));
    }
    page.push_str(".SH NOTES\n");
    page.push_str(&verbatim(&command.get_after_help().unwrap_or_default().to_string()));
    Ok(page)
}

/// Roff that shows `text` with its lines and spaces as they are.
fn verbatim(text: &str) -> String {
    let escaped = text.replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
    let lines: String = escaped.lines().map(|line| format!("\\&{line}\n")).collect();
    format!(".nf\n{lines}.fi\n")
}
