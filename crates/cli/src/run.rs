//! The `run` and `repl` commands.

use std::path::Path;
use std::process::ExitCode;

use zxbasic_document::Document;
use zxbasic_interpreter::{Dialect, Keyboard, Machine};
use zxbasic_screen::{Devices, Headless, Keys, Screenshot, Settings, Speed};

use crate::failure::Failure;
use crate::launch::MachineOptions;
use crate::{atomic, outcome, output, repl, tape_folder};

pub(crate) fn program(path: &Path, options: &MachineOptions) -> Result<ExitCode, Failure> {
    let opened = options.open(path)?;
    if opened.listing().program.size() == 0 {
        output::tell(format_args!("warning: {}: there are no lines to run", opened.name()));
    }
    let keys = scripted_keys(Some(&opened), options)?;
    let mut session = Session::new(Some(&opened), options)?;
    let settings = settings(Some(&opened), options);
    let Session { machine, devices, .. } = &mut session;
    machine.start(opened.listing().auto_start.unwrap_or(0));
    drop(opened);

    let ending = if options.is_interactive() {
        repl::play(machine, devices, settings)
    } else {
        let keys = keys.unwrap_or_else(Keys::standard_input);
        Headless::new(keys, settings.speed, !options.json).run(machine, devices)
    };
    let (machine, ending) = session.finish(ending.map_err(Failure::from))?;
    if options.json {
        output::print_json(&outcome::json(&machine, &ending))?;
    }
    outcome::tell(&machine, &ending, false);
    // The process is about to end, and freeing a big program's trees one by one takes time.
    std::mem::forget(machine);
    Ok(outcome::status(&ending))
}

pub(crate) fn repl(path: Option<&Path>, options: &MachineOptions) -> Result<ExitCode, Failure> {
    if options.json {
        let failure = Failure::new("--json describes the run of one program");
        return Err(failure.with_help("use `zxbasic run FILE --json`; FILE may be -"));
    }
    let opened = path.map(|path| options.open(path)).transpose()?;
    let keys = scripted_keys(opened.as_ref(), options)?;
    let mut session = Session::new(opened.as_ref(), options)?;
    let settings = settings(opened.as_ref(), options);
    let Session { machine, devices, .. } = &mut session;

    let status = if options.is_interactive() {
        let left = repl::on_terminal(machine, devices, settings);
        left.map(|()| ExitCode::SUCCESS).map_err(Failure::from)
    } else {
        repl::over_pipe(machine, devices, keys, settings.speed)
    };
    session.finish(status).map(|(_, status)| status)
}

fn scripted_keys(
    opened: Option<&Document>,
    options: &MachineOptions,
) -> Result<Option<Keys>, Failure> {
    let Some(text) = &options.keys else { return Ok(None) };
    Ok(Some(match options.dialect(opened) {
        // A ZX81 has no backslash to type, so that is free for escapes.
        Dialect::Zx81 => {
            Keys::from_escaped_text(text, &Machine::new(Dialect::Zx81, Keyboard::Scripted))?
        }
        _ => Keys::from_text(text)?,
    }))
}

/// How to show the run. A fault that `--fix-bugs` would repair is told now, before anyone can be
/// stuck at it; on a terminal the margin goes on showing it.
fn settings(opened: Option<&Document>, options: &MachineOptions) -> Settings {
    let usual_speed = if options.is_interactive() { Speed::REAL } else { Speed::MAX };
    let mut settings = Settings::default();
    settings.speed = options.speed.unwrap_or(usual_speed);
    settings.display = options.display;
    settings.mute = options.mute;
    if let Some(opened) = opened {
        settings.hint = zxbasic_lint::hint_line(&zxbasic_lint::hints(opened.listing()), None);
        settings.hint.iter().for_each(output::tell);
        let stem = Path::new(opened.name()).file_stem().unwrap_or_default().to_string_lossy();
        settings.title = stem.trim_matches(['<', '>']).to_owned();
    }
    settings
}

/// A machine, what is plugged into it, and the files to write when it stops.
struct Session<'a> {
    machine: Machine,
    devices: Devices,
    screenshot: Option<Screenshot>,
    memory: Option<&'a Path>,
}

impl<'a> Session<'a> {
    /// Whatever is wrong with a file's name is found now, not after the run.
    fn new(opened: Option<&Document>, options: &'a MachineOptions) -> Result<Self, Failure> {
        let machine = options.machine(opened)?;
        let screenshot = options.screenshot.as_deref().map(Screenshot::at).transpose()?;
        for path in [&options.screenshot, &options.memory].into_iter().flatten() {
            atomic::check_place(path)?;
        }
        let mut devices =
            Devices::new(tape_folder::deck(&options.tape_dir, machine.dialect(), opened)?);
        if let Some(path) = &options.record {
            devices.record_gif(path)?;
        }
        if let Some(path) = &options.audio {
            devices.record_audio(path)?;
        }
        if let Some(path) = &options.printer {
            devices.print_to(path)?;
        }
        Ok(Self { machine, devices, screenshot, memory: options.memory.as_deref() })
    }

    /// Writes every file that can be written, however the run ended, and then gives its result.
    fn finish<T>(self, result: Result<T, Failure>) -> Result<(Machine, T), Failure> {
        let Self { machine, devices, screenshot, memory } = self;
        let memory = memory.map_or(Ok(()), |path| atomic::write(path, &machine.memory()));
        let screenshot = screenshot.map_or(Ok(()), |file| file.save(&machine.picture()));
        let recordings = devices.finish(&machine);
        memory?;
        screenshot?;
        recordings?;
        Ok((machine, result?))
    }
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
