//! The REPL for a person, and a run that may end in it.

use std::time::Duration;

use zxbasic_interpreter::{Ending, Picture};
use zxbasic_syntax::Program;

use super::workspace::{Response, Workspace};
use super::{extra, help};
use crate::editor::{Editor, Entry};
use crate::host::{Input, Journal, Next, Outcome, Setup, Step};
use crate::pixels::drawing::blank_picture;
use crate::seat::{Pager, Parting, Seat};

const GREETING: &str = concat!("zxbasic ", env!("CARGO_PKG_VERSION"), "  Type HELP");
const UNSAVED: &str =
    "The program is not saved. SAVE \"name\" keeps it; QUIT or Ctrl-D again leaves.";

pub(crate) struct Conversation {
    seat: Seat,
    activity: Activity,
    editor: Editor,
    journal: Box<dyn Journal>,
    /// What is behind the editor: the machine's screen or a page of help.
    backdrop: Picture,
    /// Whether the user has been told that the program as it stands is not saved.
    is_warned: bool,
}

enum Activity {
    Arriving,
    /// The program that was asked for is running, and the REPL has not been opened.
    Playing,
    /// Its last screen waits for a key, one of which opens the REPL.
    Lingering(Ending),
    Editing,
    /// A typed command is running. The fields are as they were before it.
    Commanding {
        programs_saved: u64,
        program: Program,
    },
    Paging(Pager),
}

impl Conversation {
    pub(crate) fn new(journal: Box<dyn Journal>, setup: &Setup) -> Self {
        Self {
            seat: Seat::new(setup),
            activity: Activity::Arriving,
            editor: Editor::default(),
            journal,
            backdrop: blank_picture(),
            is_warned: false,
        }
    }

    /// The machine has been started.
    pub(crate) fn play(&mut self) {
        self.activity = Activity::Playing;
    }

    pub(crate) fn step(
        &mut self,
        now: Duration,
        inputs: impl IntoIterator<Item = Input>,
        workspace: &mut Workspace,
    ) -> Step {
        self.seat.take(now, inputs);
        let next = self.go_on(now, workspace);
        self.seat.conclude(next)
    }

    fn go_on(&mut self, now: Duration, workspace: &mut Workspace) -> Next {
        let (seat, Workspace { machine, cassette, .. }) = (&mut self.seat, &mut *workspace);
        match &mut self.activity {
            Activity::Arriving => {
                self.open_editor(workspace);
                self.list(workspace);
                self.editor.tell(GREETING);
                self.turn_to(Activity::Editing, now)
            }
            Activity::Playing => seat.run(now, machine, cassette).and_then(|ending| {
                if let Ending::Unsupported(what) = ending {
                    self.seat.notify(now, what.into());
                }
                self.backdrop = workspace.machine.picture();
                self.turn_to(Activity::Lingering(ending), now)
            }),
            Activity::Lingering(ending) => {
                let ending = ending.clone();
                seat.linger(now, &self.backdrop).and_then(|parting| match parting {
                    Parting::Leave => Next::Done(Outcome::Ended(ending)),
                    Parting::Edit => {
                        self.open_editor(workspace);
                        self.after_run(now, &ending, workspace)
                    }
                })
            }
            Activity::Editing => seat
                .edit(now, &mut self.editor, &self.backdrop)
                .and_then(|entry| self.take_entry(now, entry, workspace)),
            Activity::Commanding { programs_saved, program } => {
                let next = seat.run(now, machine, cassette);
                if matches!(next, Next::Done(_)) {
                    workspace.note_saving_or_loading(*programs_saved, program);
                }
                next.and_then(|ending| self.after_run(now, &ending, workspace))
            }
            Activity::Paging(pager) => seat.page(now, pager).and_then(|last| {
                self.backdrop = last;
                self.turn_to(Activity::Editing, now)
            }),
        }
    }

    fn turn_to(&mut self, activity: Activity, now: Duration) -> Next {
        self.activity = activity;
        Next::At(now)
    }

    fn open_editor(&mut self, workspace: &mut Workspace) {
        let words = help::spellings(workspace.machine.dialect()).into_iter().chain(extra::WORDS);
        self.editor = Editor::new(words.map(String::from).collect(), self.journal.history());
        self.editor.set_graphics(&workspace.machine.graphics());
        workspace.mark_first_line();
    }

    fn take_entry(&mut self, now: Duration, entry: Entry, workspace: &mut Workspace) -> Next {
        match entry {
            Entry::Line(typed) => self.enter(now, &typed, workspace),
            Entry::Earlier | Entry::Later => {
                workspace.move_current_line(entry == Entry::Later);
                self.list(workspace);
                Next::At(now)
            }
            Entry::Leave => self.leave(now, workspace),
        }
    }

    fn enter(&mut self, now: Duration, typed: &str, workspace: &mut Workspace) -> Next {
        if let Err(message) = self.journal.remember(typed) {
            self.seat.notify(now, message);
        }
        match workspace.enter(typed) {
            Response::List(message) => {
                self.is_warned &= typed.trim().is_empty();
                self.list(workspace);
                message.iter().for_each(|message| self.editor.tell(message));
            }
            Response::Run => {
                let programs_saved = workspace.cassette.programs_saved();
                self.activity =
                    Activity::Commanding { programs_saved, program: workspace.program() };
            }
            Response::Show(page) => self.activity = Activity::Paging(Pager::new(&page)),
            Response::Edit(text) => {
                self.list(workspace);
                self.editor.offer(&text);
            }
            Response::Refuse(fault) => {
                let explanation = [Some(fault.message), fault.help].into_iter().flatten();
                let explanation = Vec::from_iter(explanation.map(sentence)).join(" ");
                self.editor.refuse(typed, fault.place.column - 1, &explanation);
            }
            Response::Fail(message) => self.editor.tell(&message),
            Response::Quit => return self.leave(now, workspace),
        }
        Next::At(now)
    }

    fn after_run(&mut self, now: Duration, ending: &Ending, workspace: &mut Workspace) -> Next {
        let message = match ending {
            Ending::Report(report) => {
                // The line at fault is the one that the user will want to edit.
                if report.code() != '0' && report.line() != 0 {
                    workspace.current_line = report.line();
                }
                report.to_string()
            }
            Ending::Limit => "Stopped by --max-statements".into(),
            Ending::Unsupported(what) => sentence(what.to_string()),
            _ => GREETING.into(),
        };
        workspace.machine.clear_lower_screen();
        self.backdrop = workspace.machine.picture();
        self.editor.set_graphics(&workspace.machine.graphics());
        self.editor.tell(&message);
        self.turn_to(Activity::Editing, now)
    }

    fn list(&mut self, workspace: &mut Workspace) {
        workspace.machine.show_listing(workspace.current_line);
        self.backdrop = workspace.machine.picture();
    }

    fn leave(&mut self, now: Duration, workspace: &Workspace) -> Next {
        let would_lose_work = workspace.is_edited && !workspace.program().lines().is_empty();
        if would_lose_work && !std::mem::replace(&mut self.is_warned, true) {
            self.editor.tell(UNSAVED);
            return Next::At(now);
        }
        Next::Done(Outcome::Left)
    }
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
