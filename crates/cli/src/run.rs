//! The `run` and `repl` commands.

mod watch;

use std::path::Path;
use std::process::ExitCode;

use zxbasic_console::{Console, Outcome, Setup, Speed};
use zxbasic_document::Document;
use zxbasic_interpreter::Machine;
use zxbasic_lint::Change;
use zxbasic_screen::{Keys, Pipes, Recorders, Screenshot, on_terminal};

use crate::failure::{self, Failure};
use crate::journal::StateFolder;
use crate::launch::{MachineOptions, Opened};
use crate::{atomic, outcome, output, overwriting, piped_repl, profile, tape_folder};

pub(crate) fn program(path: &Path, options: &MachineOptions) -> Result<ExitCode, Failure> {
    if options.watch {
        return watch::run(path, options);
    }
    let opened = options.open(path)?;
    let document = &opened.document;
    if document.listing().program.size() == 0 {
        output::tell(format_args!("warning: {}: there are no lines to run", document.name()));
    }
    let (mut rig, mut face) = Rig::new(Some(&opened), options)?;
    let Rig { console, recorders, .. } = &mut rig;
    console.start(document.listing().starting_line().unwrap_or(0));
    drop(opened);

    let mut is_told = false;
    let outcome = match &mut face {
        Face::Terminal { title } => {
            on_terminal(console, recorders, options.display, title).map_err(Failure::from)
        }
        Face::Pipes(pipes) => match pipes.attend(console, recorders, None) {
            Ok(Outcome::Paused) => {
                is_told = true;
                piped_repl::debug(console, recorders, pipes)
            }
            outcome => outcome.map_err(Failure::from),
        },
    };
    let (console, outcome) = rig.finish(outcome)?;
    let ending = if let Outcome::Ended(ending) = outcome { Some(ending) } else { None };
    if options.json {
        output::print_json(&outcome::json(console.machine(), ending.as_ref()))?;
    }
    // A report that led into the REPL has been dealt with, so it is not the process's result.
    let Some(ending) = ending else { return Ok(ExitCode::SUCCESS) };
    if !is_told {
        outcome::tell(console.machine(), &ending, false);
    }
    // The process is about to end, and freeing a big program's trees one by one takes time.
    std::mem::forget(console);
    Ok(face.status(outcome::status(&ending)))
}

pub(crate) fn repl(path: Option<&Path>, options: &MachineOptions) -> Result<ExitCode, Failure> {
    if options.json {
        let failure = Failure::new("--json describes the run of one program");
        return Err(failure.with_help("use `zxbasic run FILE --json`; FILE may be -"));
    }
    if options.watch {
        return Err(Failure::new("--watch runs a file").with_help("use `zxbasic run --watch FILE`"));
    }
    let opened = path.map(|path| options.open(path)).transpose()?;
    let (mut rig, mut face) = Rig::new(opened.as_ref(), options)?;
    let Rig { console, recorders, .. } = &mut rig;

    let status = match &mut face {
        Face::Terminal { title } => on_terminal(console, recorders, options.display, title)
            .map(|_| ExitCode::SUCCESS)
            .map_err(Failure::from),
        Face::Pipes(pipes) => piped_repl::run(console, recorders, pipes),
    };
    rig.finish(status).map(|(_, status)| face.status(status))
}

/// A console with a program started in it, for the debug adapter to step.
pub(crate) fn for_editor(path: &Path, options: &MachineOptions) -> Result<Console, Failure> {
    if !outputs(options).is_empty() || options.json {
        return Err(Failure::new("a run in an editor writes no recordings or JSON"));
    }
    if options.watch {
        return Err(Failure::new("--watch is for `zxbasic run`"));
    }
    started(path, options)
}

/// A console with a program started in it, for options that write no file.
fn started(path: &Path, options: &MachineOptions) -> Result<Console, Failure> {
    let opened = options.open(path)?;
    let (Rig { mut console, .. }, _) = Rig::new(Some(&opened), options)?;
    console.start(opened.document.listing().starting_line().unwrap_or(0));
    Ok(console)
}

/// What will host the console.
enum Face {
    Terminal { title: String },
    Pipes(Pipes),
}

impl Face {
    /// A signal that was taken for BREAK still shows in the status.
    fn status(&self, otherwise: ExitCode) -> ExitCode {
        let Self::Pipes(pipes) = self else { return otherwise };
        pipes.signal().map_or(otherwise, |signal| ExitCode::from(128 + signal as u8))
    }
}

/// A console, its recorders, and the files to write when it stops.
struct Rig<'a> {
    console: Console,
    recorders: Recorders,
    screenshot: Option<Screenshot>,
    options: &'a MachineOptions,
}

impl<'a> Rig<'a> {
    /// Whatever is wrong with a file's name is found now, not after the run.
    fn new(opened: Option<&Opened>, options: &'a MachineOptions) -> Result<(Self, Face), Failure> {
        let document = opened.map(|opened| &opened.document);
        let machine = options.machine(document)?;
        let keys =
            options.keys.as_ref().map(|text| Keys::for_machine(text, &machine)).transpose()?;
        let screenshot = options.screenshot.as_deref().map(Screenshot::at).transpose()?;
        let deck =
            tape_folder::deck(&options.tape_dir, !options.no_save, machine.dialect(), document)?;
        make_way_for_outputs(document, options)?;
        warn_of_misleading_name(options.record.as_deref(), "--record", "GIF");
        warn_of_misleading_name(options.audio.as_deref(), "--audio", "WAV");
        let recorders = recorders(options, &machine)?;
        let mut setup = setup(opened, options);
        setup.sockets = recorders.sockets();

        let (mut console, face) = if options.is_interactive() {
            let journal = StateFolder::locate(machine.dialect());
            let console = Console::for_person(machine, deck, journal, &setup);
            (console, Face::Terminal { title: document.map(title).unwrap_or_default() })
        } else {
            let pipes = Pipes::new(keys.unwrap_or_else(Keys::standard_input));
            (Console::for_script(machine, deck, &setup), Face::Pipes(pipes))
        };
        set_up_debugger(&mut console, options)?;
        Ok((Self { console, recorders, screenshot, options }, face))
    }

    /// Writes every file that can be written, however the run ended, and then gives its result.
    fn finish<T>(self, result: Result<T, Failure>) -> Result<(Console, T), Failure> {
        let Self { console, recorders, screenshot, options } = self;
        let profile =
            options.profile.as_deref().map_or(Ok(()), |path| profile::write(path, &console));
        let machine = console.machine();
        let memory =
            options.memory.as_deref().map_or(Ok(()), |path| atomic::write(path, &machine.memory()));
        let screenshot = screenshot.map_or(Ok(()), |file| file.save(&machine.picture()));
        if recorders.has_empty_psg() {
            output::tell(
                "warning: nothing was written to a sound chip, so the .psg is silent; a .wav has BEEP too",
            );
        }
        let recordings = recorders.finish(machine);
        memory?;
        profile?;
        screenshot?;
        recordings?;
        Ok((console, result?))
    }
}

fn outputs(options: &MachineOptions) -> Vec<&Path> {
    let MachineOptions { screenshot, memory, record, audio, printer, trace, profile, .. } = options;
    let outputs = [screenshot, memory, record, audio, printer, trace, profile];
    outputs.into_iter().flatten().map(AsRef::as_ref).collect()
}

/// Refuses an output that is the program's own file or another output, and backs up any other file
/// that is in the way.
fn make_way_for_outputs(
    opened: Option<&Document>,
    options: &MachineOptions,
) -> Result<(), Failure> {
    let outputs = outputs(options);
    let program = opened.map(|opened| Path::new(opened.outer_name())).filter(|path| path.exists());
    for (index, path) in outputs.iter().enumerate() {
        if *path == Path::new("-") {
            output::tell(
                "warning: this writes a file called -, since standard output has the screen",
            );
        }
        let is_same = |other: &Path| overwriting::is_same_file(path, other);
        if program.is_some_and(is_same) {
            return Err(Failure::about(path.display(), "this output would destroy the program"));
        }
        if options.rom.as_deref().is_some_and(is_same) {
            return Err(Failure::about(path.display(), "this output would destroy the ROM"));
        }
        if outputs[..index].iter().copied().any(is_same) {
            return Err(Failure::about(path.display(), "two outputs cannot share one file"));
        }
        atomic::check_place(path)?;
    }
    outputs.into_iter().try_for_each(overwriting::back_up)
}

/// An option that writes one format whatever the name says, when the name says another.
fn warn_of_misleading_name(path: Option<&Path>, option: &str, format: &str) {
    let Some(name) = path.filter(|path| path.extension().is_some()).map(Path::to_string_lossy)
    else {
        return;
    };
    let advice = match failure::recording_option(&name) {
        Some(meant) if meant == option => return,
        Some(meant) => format!("; did you mean {meant}?"),
        None => String::new(),
    };
    output::tell(format_args!("warning: {option} writes {name} as a {format} file{advice}"));
}

fn recorders(options: &MachineOptions, machine: &Machine) -> Result<Recorders, Failure> {
    let mut recorders = Recorders::default();
    if let Some(path) = &options.record {
        recorders.record_gif(path)?;
    }
    if let Some(path) = &options.audio {
        recorders.record_sound(path, machine)?;
    }
    if let Some(path) = &options.printer {
        recorders.print_to(path)?;
    }
    if let Some(path) = &options.trace {
        recorders.trace_to(path)?;
    }
    Ok(recorders)
}

fn set_up_debugger(console: &mut Console, options: &MachineOptions) -> Result<(), Failure> {
    for typed in &options.breakpoints {
        let about = format!("--break {typed}");
        if let Some(doubt) =
            console.set_breakpoint(typed).map_err(|why| Failure::about(&about, why))?
        {
            output::tell(format_args!("warning: {about}: {doubt}"));
        }
    }
    if options.profile.is_some() {
        let (debugger, machine) = console.debugging();
        debugger.start_profile(machine);
    }
    Ok(())
}

/// A fault that `--fix-bugs` would repair is told now, before anyone can be stuck at it; on a
/// terminal the margin goes on showing it.
fn setup(opened: Option<&Opened>, options: &MachineOptions) -> Setup {
    let usual_speed = if options.is_interactive() { Speed::REAL } else { Speed::MAX };
    let mut setup = Setup::at(options.speed.unwrap_or(usual_speed));
    (setup.has_sound, setup.has_transcript) = (!options.mute, !options.json);
    if let Some(opened) = opened {
        setup.hint = zxbasic_lint::hint_line(&zxbasic_lint::hints(opened.document.listing()), None);
        setup.hint.iter().for_each(output::tell);
        let hints = Vec::from_iter(summary(&opened.repairs).into_iter().chain(setup.hint));
        setup.hint = (!hints.is_empty()).then(|| hints.join(". "));
    }
    setup
}

/// The repairs, for a margin: standard error is out of sight until the terminal is given back.
fn summary(repairs: &[Change]) -> Option<String> {
    const MOST_NAMED: usize = 3;
    let named = repairs.iter().take(MOST_NAMED).map(|it| format!("line {} ({})", it.line, it.rule));
    let more =
        (repairs.len() > MOST_NAMED).then(|| format!("and {} more", repairs.len() - MOST_NAMED));
    (!repairs.is_empty())
        .then(|| format!("Repaired {}", Vec::from_iter(named.chain(more)).join(", ")))
}

fn title(opened: &Document) -> String {
    let stem = Path::new(opened.name()).file_stem().unwrap_or_default().to_string_lossy();
    stem.trim_matches(['<', '>']).to_owned()
}

impl From<zxbasic_screen::Error> for Failure {
    fn from(error: zxbasic_screen::Error) -> Self {
        match error.signal() {
            Some(signal) => Self::Quiet(128 + signal as u8),
            None if error.is_closed_pipe() => Self::Quiet(0),
            None => Self::new(error),
        }
    }
}
