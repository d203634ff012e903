//! The REPL for a person, and a run that may end in it.

use std::time::Duration;

use zxbasic_interpreter::{Ending, Picture};
use zxbasic_syntax::Program;

use super::unsaved::Unsaved;
use super::workspace::{Response, Workspace};
use super::{extra, help};
use crate::editor::{Editor, Entry};
use crate::host::{Input, Journal, Next, Outcome, Setup, Step};
use crate::pixels::drawing::blank_picture;
use crate::seat::{Pager, Parting, Seat};

const GREETING: &str = concat!("zxbasic ", env!("CARGO_PKG_VERSION"), "  Type HELP");
const UNSAVED: &str =
    "The program is not saved. SAVE \"name\" keeps it; QUIT or Ctrl-D again leaves.";

const ABANDONED: &str = "A program was left unsaved. RECOVER brings it back.";
const DISPLACED: &str = "RECOVER brings back the program that was not saved";
/// Long enough that a pasted listing is not written out after every line.
const REVIEW_DELAY: Duration = Duration::from_millis(100);

pub(crate) struct Conversation {
    seat: Seat,
    activity: Activity,
    editor: Editor,
    journal: Box<dyn Journal>,
    /// What is behind the editor: the machine's screen or a page of help.
    backdrop: Picture,
    /// Whether the user has been told that the program as it stands is not saved.
    is_warned: bool,
    unsaved: Unsaved,
    /// When the journal's copy of the program, and the hint, should next be brought up to date.
    review: Option<Duration>,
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
            unsaved: Unsaved::default(),
            review: None,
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
        let mut is_host_going = false;
        self.seat.take(now, inputs.into_iter().inspect(|it| is_host_going |= *it == Input::Leave));
        if is_host_going {
            if self.review.is_some() {
                self.review_program(now, workspace);
            }
            return self.seat.conclude(Next::Done(Outcome::Left));
        }
        if self.review.take_if(|time| now >= *time).is_some() {
            self.review_program(now, workspace);
        }
        let next = match self.go_on(now, workspace) {
            Next::At(time) => Next::At(self.review.map_or(time, |review| review.min(time))),
            next => next,
        };
        self.seat.conclude(next)
    }

    fn review_program(&mut self, now: Duration, workspace: &Workspace) {
        if let Err(message) = self.unsaved.keep(workspace, &mut *self.journal) {
            self.seat.notify(now, message);
        }
        // A hint may be about lines that have been mended, or are gone.
        if self.seat.hint.is_some() {
            let hints = zxbasic_lint::hints(&workspace.machine.listing());
            self.seat.hint = zxbasic_lint::hint_line(&hints, None);
        }
    }

    fn go_on(&mut self, now: Duration, workspace: &mut Workspace) -> Next {
        let (seat, Workspace { machine, cassette, .. }) = (&mut self.seat, &mut *workspace);
        match &mut self.activity {
            Activity::Arriving => {
                self.open_editor(workspace);
                self.list(workspace);
                self.editor.tell(&match self.journal.has_abandoned_draft() {
                    true => format!("{ABANDONED}\n{GREETING}"),
                    false => GREETING.into(),
                });
                self.turn_to(Activity::Editing, now)
            }
            Activity::Playing => seat.run(now, machine, cassette).and_then(|ending| {
                if let Some(lack) = ending.lack() {
                    self.seat.notify(now, lack);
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
                    self.review = Some(now);
                    if workspace.note_saving_or_loading(*programs_saved, program) {
                        self.unsaved.note_displaced(std::mem::take(program));
                        seat.notify(now, DISPLACED.into());
                    }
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
        self.seat.clear_notice();
        if let Err(message) = self.journal.remember(typed) {
            self.seat.notify(now, message);
        }
        let response = workspace.enter(typed);
        self.is_warned &= matches!(response, Response::Quit) || typed.trim().is_empty();
        self.review = Some(now + REVIEW_DELAY);
        match response {
            Response::List(message) => {
                self.list(workspace);
                message.iter().for_each(|message| self.editor.tell(message));
            }
            Response::Run => {
                // The command may be NEW, so the review waits for its end.
                self.review = None;
                self.review_program(now, workspace);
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
            Response::Recover => match self.unsaved.recover(workspace, &mut *self.journal) {
                Ok(()) => self.list(workspace),
                Err(message) => self.editor.tell(&message),
            },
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
            _ => ending.lack().map_or(GREETING.into(), sentence),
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
        if workspace.unsaved_program().is_some() && !std::mem::replace(&mut self.is_warned, true) {
            self.editor.tell(UNSAVED);
            return Next::At(now);
        }
        self.unsaved.give_up(&mut *self.journal);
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
