//! Setting up a machine as the command line asks.

use std::cell::LazyCell;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};
use zxbasic_console::Speed;
use zxbasic_document::Document;
use zxbasic_interpreter::{Dialect, Keyboard, Machine, WrongRom};
use zxbasic_lint::{Change, Rule};
use zxbasic_screen::DisplayMode;

use crate::failure::Failure;
use crate::open::{self, OpenOptions};
use crate::{input, output};

const RUNNING: &str = "Running";
const SCRIPTING: &str = "Scripting";
const DEBUGGING: &str = "Debugging";
const RECORDING: &str = "Recording";

// The options of `run` and `repl`.
#[derive(clap::Args)]
pub(crate) struct MachineOptions {
    /// Repair the program in memory first, by the rules named or by all
    #[arg(long, value_name = "RULE", help_heading = RUNNING, value_parser = rule_parser())]
    #[arg(num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    fix_bugs: Option<Vec<Rule>>,
    /// Run a listing that has syntax errors; a faulty statement gives report C when reached
    #[arg(long, help_heading = RUNNING)]
    lenient: bool,
    /// Start the program again each time that its file is saved
    #[arg(long, help_heading = RUNNING)]
    #[arg(conflicts_with_all = ["screenshot", "memory", "record", "audio", "printer", "trace", "profile"])]
    pub(crate) watch: bool,
    /// The ZX81's or the TS2068's ROM image, for machine code and PEEK
    #[arg(long, value_name = "FILE", help_heading = RUNNING, value_hint = ValueHint::FilePath)]
    pub(crate) rom: Option<PathBuf>,
    /// The real machine's pace, no limit, or N times real [default: real; headless, max]
    #[arg(long, value_name = "real|max|N", help_heading = RUNNING)]
    pub(crate) speed: Option<Speed>,
    /// Draw the screen with characters or with the terminal's graphics
    #[arg(long, value_name = "auto|text|pixels", default_value = "auto", help_heading = RUNNING)]
    pub(crate) display: DisplayMode,
    /// Make the arrows a joystick, Kempston or the TS2068's, which this key fires [default: space]
    #[arg(long, value_name = "KEY", help_heading = RUNNING, value_parser = fire_key)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "space")]
    joystick: Option<u8>,
    /// Play no sound
    #[arg(long, help_heading = RUNNING)]
    pub(crate) mute: bool,
    /// The only folder that SAVE and LOAD can reach
    #[arg(long, value_name = "DIR", default_value = ".", help_heading = RUNNING)]
    #[arg(value_hint = ValueHint::DirPath)]
    pub(crate) tape_dir: PathBuf,
    /// Make SAVE write to a tape in memory, and to no file
    #[arg(long, help_heading = RUNNING)]
    pub(crate) no_save: bool,

    /// Print the screen as text; implied by --keys, --json, or a pipe on either side
    #[arg(long, help_heading = SCRIPTING)]
    headless: bool,
    /// The keys to press; \n is ENTER [default: standard input]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = SCRIPTING)]
    pub(crate) keys: Option<String>,
    /// SEED at the start and after a bare RANDOMIZE, 1 to 65535
    #[arg(long, value_name = "N", help_heading = SCRIPTING)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    seed: Option<u16>,
    /// End before statement N+1, or after 600 of the machine's seconds in machine code or 3600 in one statement
    #[arg(long, value_name = "N", help_heading = SCRIPTING)]
    max_statements: Option<u64>,
    /// Print one JSON object in place of the text
    #[arg(long, help_heading = SCRIPTING)]
    pub(crate) json: bool,

    /// Write the last screen as .png or .scr
    #[arg(long, value_name = "FILE", help_heading = RECORDING)]
    pub(crate) screenshot: Option<PathBuf>,
    /// Write the RAM, from address 16384, at the end
    #[arg(long, value_name = "FILE", help_heading = RECORDING)]
    pub(crate) memory: Option<PathBuf>,
    /// Record the screen as an animation
    #[arg(long, value_name = "FILE.gif", help_heading = RECORDING)]
    pub(crate) record: Option<PathBuf>,
    /// Record the sound as .wav, or the writes to the sound chip as .psg
    #[arg(long, value_name = "FILE", help_heading = RECORDING)]
    pub(crate) audio: Option<PathBuf>,
    /// Attach a printer for LPRINT, LLIST and COPY, which prints text, or a picture to a .png
    #[arg(long, value_name = "FILE", help_heading = RECORDING)]
    pub(crate) printer: Option<PathBuf>,

    /// Open the debugger before this line: 20, 20:3 or '20 IF x>5'; may be repeated
    #[arg(long = "break", value_name = "LINE", help_heading = DEBUGGING)]
    pub(crate) breakpoints: Vec<String>,
    /// Write a row for each statement that is run
    #[arg(long, value_name = "FILE", help_heading = DEBUGGING)]
    pub(crate) trace: Option<PathBuf>,
    /// Write each line's count and the real machine's time, as .json or an annotated listing
    #[arg(long, value_name = "FILE", help_heading = DEBUGGING)]
    pub(crate) profile: Option<PathBuf>,

    #[command(flatten)]
    open: OpenOptions,
}

/// A program to run, and what `--fix-bugs` did to it.
pub(crate) struct Opened {
    pub(crate) document: Document,
    pub(crate) repairs: Vec<Change>,
}

fn rule_parser() -> impl TypedValueParser<Value = Rule> {
    PossibleValuesParser::new(Rule::REPAIRS.map(Rule::name)).try_map(|name| name.parse::<Rule>())
}

fn fire_key(name: &str) -> Result<u8, &'static str> {
    match name.to_ascii_lowercase().as_bytes() {
        b"space" | b" " => Ok(b' '),
        b"enter" => Ok(zxbasic_syntax::characters::ENTER),
        &[key] if key.is_ascii_alphanumeric() => Ok(key),
        _ => Err("give a letter, a digit, space or enter"),
    }
}

impl MachineOptions {
    /// Whether a person is at the keyboard and the screen.
    pub(crate) fn is_interactive(&self) -> bool {
        let is_headless = self.headless || self.json || self.keys.is_some();
        !is_headless && io::stdin().is_terminal() && io::stdout().is_terminal()
    }

    pub(crate) fn open_as_it_is(&self, path: &Path) -> Result<Document, Failure> {
        Ok(Document::open(input::read(path)?, &self.open.for_document())?)
    }

    /// Opens a program to run, with the repairs that were asked for.
    pub(crate) fn open(&self, path: &Path) -> Result<Opened, Failure> {
        let mut document = open::open_checked(path, &self.open, self.lenient)?;
        let mut repairs = Vec::new();
        if let Some(rules) = &self.fix_bugs {
            let rules = if rules.is_empty() { &Rule::REPAIRS[..] } else { rules };
            let repaired = zxbasic_lint::repair(document.listing(), rules);
            repaired.changes.iter().for_each(output::tell);
            for left in &repaired.left {
                output::tell(format_args!("{left}, but no repair is certain"));
            }
            document.substitute(repaired.listing);
            repairs = repaired.changes;
        }
        Ok(Opened { document, repairs })
    }

    pub(crate) fn dialect(&self, document: Option<&Document>) -> Dialect {
        document.map(Document::dialect).or(self.open.machine).unwrap_or_default()
    }

    /// A machine with the program in it, not yet started.
    pub(crate) fn machine(&self, document: Option<&Document>) -> Result<Machine, Failure> {
        let dialect = self.dialect(document);
        let keyboard = if self.is_interactive() { Keyboard::Live } else { Keyboard::Scripted };
        let mut machine = Machine::new(dialect, keyboard);
        if let Some(path) = &self.rom {
            fit_rom(&mut machine, path)?;
        }
        if let Some(document) = document {
            zxbasic_console::load(&mut machine, document)?;
        }
        match self.seed {
            Some(seed) => machine.set_seed(seed),
            None => {
                // Most runs never ask, so the system is not asked until one does.
                let mut random = LazyCell::new(SmallRng::from_os_rng);
                machine.set_entropy(move || random.random());
            }
        }
        if let Some(fire) = self.joystick {
            machine.attach_joystick(fire);
        }
        machine.set_statement_limit(self.max_statements);
        Ok(machine)
    }
}

/// A machine that needs no image only warns, since the program may have chosen the machine.
fn fit_rom(machine: &mut Machine, path: &Path) -> Result<(), Failure> {
    match machine.fit_rom(&input::read_bytes(path)?) {
        Err(why @ WrongRom::NotNeeded) => {
            output::tell(format_args!("warning: {} is not used: {why}", path.display()));
            Ok(())
        }
        fitted => fitted.map_err(|why| Failure::about(path.display(), why)),
    }
}
