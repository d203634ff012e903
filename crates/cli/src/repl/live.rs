//! The REPL on a terminal, and a run that may end in it.

use zxbasic_interpreter::{Dialect, Ending, Machine, Picture};
use zxbasic_screen::{Devices, Editor, Entry, Error, Parting, Settings, Terminal};
use zxbasic_syntax::Line;

use super::history::HistoryFile;
use super::workspace::{Response, Workspace};
use super::{extra, help};

const GREETING: &str = concat!("zxbasic ", env!("CARGO_PKG_VERSION"), "  Type HELP");
const UNSAVED: &str =
    "The program is not saved. SAVE \"name\" keeps it; QUIT or Ctrl-D again leaves.";

/// Runs a started machine, and keeps its last screen until a key, one of which opens the REPL.
pub(crate) fn play(
    machine: &mut Machine,
    devices: &mut Devices,
    settings: Settings,
) -> Result<Ending, Error> {
    let mut terminal = Terminal::open(settings)?;
    let ending = terminal.run(machine, devices)?;
    if let Ending::Unsupported(what) = ending {
        terminal.notify(what);
    }
    if terminal.linger(&machine.picture(), devices)? == Parting::Leave {
        return Ok(ending);
    }
    let mut repl = Repl::new(terminal, machine, devices);
    repl.after_run(&ending);
    // The run's report has been dealt with, so it is not the process's result.
    repl.converse().map(|()| Ending::Reset)
}

pub(crate) fn on_terminal(
    machine: &mut Machine,
    devices: &mut Devices,
    settings: Settings,
) -> Result<(), Error> {
    let mut repl = Repl::new(Terminal::open(settings)?, machine, devices);
    repl.list();
    repl.editor.set_graphics(&graphics(repl.workspace.machine));
    repl.editor.tell(GREETING);
    repl.converse()
}

struct Repl<'a> {
    terminal: Terminal,
    editor: Editor,
    history: HistoryFile,
    workspace: Workspace<'a>,
    devices: &'a mut Devices,
    /// What is behind the editor: the machine's screen or a page of help.
    backdrop: Picture,
    /// Whether the user has been told that the program as it stands is not saved.
    is_warned: bool,
}

impl<'a> Repl<'a> {
    fn new(terminal: Terminal, machine: &'a mut Machine, devices: &'a mut Devices) -> Self {
        let history = HistoryFile::locate();
        let words = help::spellings(machine.dialect()).into_iter().chain(extra::WORDS);
        let editor = Editor::new(words.map(String::from).collect(), history.load());
        let backdrop = machine.picture();
        Self {
            terminal,
            editor,
            history,
            workspace: Workspace::new(machine),
            devices,
            backdrop,
            is_warned: false,
        }
    }

    fn converse(&mut self) -> Result<(), Error> {
        loop {
            let wants_to_leave =
                match self.terminal.edit(&mut self.editor, &self.backdrop, self.devices)? {
                    Entry::Line(typed) => self.enter(&typed)?,
                    entry @ (Entry::Earlier | Entry::Later) => {
                        self.workspace.move_current_line(entry == Entry::Later);
                        self.list();
                        false
                    }
                    Entry::Leave => true,
                };
            if wants_to_leave && self.may_leave() {
                return Ok(());
            }
        }
    }

    /// Returns whether the line was `QUIT`.
    fn enter(&mut self, typed: &str) -> Result<bool, Error> {
        if let Err(message) = self.history.add(typed) {
            self.terminal.notify(&message);
        }
        match self.workspace.enter(typed) {
            Response::List(message) => {
                self.is_warned &= typed.trim().is_empty();
                self.list();
                message.iter().for_each(|message| self.editor.tell(message));
            }
            Response::Run => self.run()?,
            Response::Show(page) => self.backdrop = self.terminal.page(&page, self.devices)?,
            Response::Edit(text) => {
                self.list();
                self.editor.offer(&text);
            }
            Response::Refuse(fault) => {
                let explanation =
                    [Some(fault.message), fault.help].into_iter().flatten().map(sentence);
                self.editor.refuse(
                    typed,
                    fault.place.column - 1,
                    &Vec::from_iter(explanation).join(" "),
                );
            }
            Response::Fail(message) => self.editor.tell(&message),
            Response::Quit => return Ok(true),
        }
        Ok(false)
    }

    fn run(&mut self) -> Result<(), Error> {
        let before = (self.devices.programs_saved(), self.workspace.program());
        let ending = self.terminal.run(self.workspace.machine, self.devices)?;
        // MERGE and POKE leave some of the user's lines; LOAD and NEW leave none.
        let after = self.workspace.program();
        let survives = |old: &Line| {
            after
                .lines()
                .iter()
                .any(|new| (new.number(), new.bytes()) == (old.number(), old.bytes()))
        };
        if self.devices.programs_saved() > before.0 || !before.1.lines().iter().any(survives) {
            self.workspace.is_edited = false;
        }
        self.after_run(&ending);
        Ok(())
    }

    fn after_run(&mut self, ending: &Ending) {
        let message = match ending {
            Ending::Report(report) => {
                // The line at fault is the one that the user will want to edit.
                if report.code() != '0' && report.line() != 0 {
                    self.workspace.current_line = report.line();
                }
                report.to_string()
            }
            Ending::Limit => "Stopped by --max-statements".into(),
            Ending::Unsupported(what) => sentence(what.to_string()),
            _ => GREETING.into(),
        };
        let machine = &mut self.workspace.machine;
        machine.clear_lower_screen();
        self.backdrop = machine.picture();
        self.editor.set_graphics(&graphics(machine));
        self.editor.tell(&message);
    }

    fn list(&mut self) {
        self.workspace.machine.show_listing(self.workspace.current_line);
        self.backdrop = self.workspace.machine.picture();
    }

    fn may_leave(&mut self) -> bool {
        let would_lose_work =
            self.workspace.is_edited && !self.workspace.program().lines().is_empty();
        if would_lose_work && !std::mem::replace(&mut self.is_warned, true) {
            self.editor.tell(UNSAVED);
            return false;
        }
        true
    }
}

/// The shapes of the UDGs, from where the system variable UDG points.
fn graphics(machine: &Machine) -> Vec<u8> {
    const RAM: usize = 16384;
    const UDG: usize = 23675 - RAM;
    if machine.dialect() != Dialect::Spectrum {
        return Vec::new();
    }
    let memory = machine.memory();
    let address = usize::from(u16::from_le_bytes([memory[UDG], memory[UDG + 1]]));
    memory.into_iter().skip(address.wrapping_sub(RAM)).take(21 * 8).collect()
}

/// A compiler's message as a sentence.
fn sentence(mut text: String) -> String {
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    if !text.ends_with(['.', '?']) {
        text.push('.');
    }
    text
}
