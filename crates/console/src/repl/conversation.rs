//! The REPL for a person, and a run that may end in it.

mod debugging;
mod outside;
mod writing;

use std::time::Duration;

use zxbasic_interpreter::{Ending, Picture};
use zxbasic_syntax::Program;

use super::desk::Desk;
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
const UNTAKEN: &str = "EDIT ALL still has text that was refused. QUIT or Ctrl-D again leaves.";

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
    desk: Desk,
    are_panes_stale: bool,
    /// Whether the run is still that of the program that was asked for, with no BASIC typed since.
    is_playing: bool,
    has_editor: bool,
    /// Whether there is nowhere for the person to leave for.
    stays: bool,
    /// While `AUTO` is on, how far apart its numbers are.
    auto_step: Option<u16>,
    /// What came back from the user's own editor with a fault, and the program that had gone.
    refused_text: Option<(String, Program)>,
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
    /// The debugger is replaying.
    Travelling {
        since: Duration,
    },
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
            desk: Desk::default(),
            are_panes_stale: false,
            is_playing: false,
            has_editor: false,
            stays: false,
            auto_step: None,
            refused_text: None,
        }
    }

    /// The machine has been started.
    pub(crate) fn play(&mut self) {
        (self.activity, self.is_playing) = (Activity::Playing, true);
    }

    pub(crate) fn step(
        &mut self,
        now: Duration,
        inputs: impl IntoIterator<Item = Input>,
        workspace: &mut Workspace,
    ) -> Step {
        let (mut is_host_going, mut edited) = (false, None);
        let inputs = inputs.into_iter().filter(|input| {
            is_host_going |= *input == Input::Leave;
            let Input::Edited(text) = input else { return true };
            edited = Some(text.clone());
            false
        });
        self.seat.take(now, inputs);
        if let Some(text) = edited {
            self.take_from_editor(now, text, workspace);
        }
        if is_host_going {
            if self.review.is_some() {
                self.review_program(now, workspace);
            }
            return self.seat.conclude(Next::Done(Outcome::Left));
        }
        if self.review.take_if(|time| now >= *time).is_some() {
            self.review_program(now, workspace);
        }
        if self.are_panes_stale {
            self.refresh(workspace);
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
        let (seat, Workspace { machine, cassette, debugger, .. }) =
            (&mut self.seat, &mut *workspace);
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
            Activity::Playing => seat.debug(now, machine, cassette, debugger).and_then(|ending| {
                let Some(ending) = ending else { return self.come_to_rest(now, workspace) };
                if self.desk.is_open() {
                    return self.after_run(now, &ending, workspace);
                }
                self.desk.glance_at(&ending);
                if let Some(lack) = ending.lack() {
                    self.seat.notify(now, lack);
                }
                self.backdrop = workspace.machine.picture();
                self.turn_to(Activity::Lingering(ending), now)
            }),
            Activity::Lingering(ending) => {
                let ending = ending.clone();
                seat.linger_or_key(now, &self.backdrop, self.stays).and_then(
                    |parting| match parting {
                        Ok(Parting::Leave) => Next::Done(Outcome::Ended(ending)),
                        Ok(Parting::Edit) => {
                            self.open_editor(workspace);
                            self.after_run(now, &ending, workspace)
                        }
                        Err(key) => {
                            self.open_editor(workspace);
                            self.take_key(now, key, workspace)
                        }
                    },
                )
            }
            Activity::Editing => seat.edit_or_key(now, &mut self.editor, &self.backdrop).and_then(
                |entry| match entry {
                    Ok(entry) => self.take_entry(now, entry, workspace),
                    Err(key) => self.take_key(now, key, workspace),
                },
            ),
            &mut Activity::Travelling { since } => self.travel(now, since, workspace),
            Activity::Commanding { programs_saved, program } => {
                let next = seat.debug(now, machine, cassette, debugger);
                if matches!(next, Next::Done(_)) {
                    self.review = Some(now);
                    if workspace.note_saving_or_loading(*programs_saved, program) {
                        self.unsaved.note_displaced(std::mem::take(program));
                        seat.notify(now, DISPLACED.into());
                    }
                }
                next.and_then(|ending| match ending {
                    Some(ending) => self.after_run(now, &ending, workspace),
                    None => self.come_to_rest(now, workspace),
                })
            }
            Activity::Paging(pager) => seat.page(now, pager).and_then(|last| {
                self.backdrop = last;
                self.turn_to(Activity::Editing, now)
            }),
        }
    }

    fn turn_to(&mut self, activity: Activity, now: Duration) -> Next {
        (self.activity, self.are_panes_stale) = (activity, true);
        Next::At(now)
    }

    fn open_editor(&mut self, workspace: &mut Workspace) {
        if std::mem::replace(&mut self.has_editor, true) {
            return;
        }
        let words = help::spellings(workspace.machine.dialect()).into_iter().chain(extra::WORDS);
        let words = words.chain(super::debugging::WORDS.into_iter().filter(|&it| it != "STEP"));
        self.editor = Editor::new(words.map(String::from).collect(), self.journal.history());
        self.editor.set_graphics(&workspace.machine.graphics());
        workspace.mark_first_line();
    }

    fn take_entry(&mut self, now: Duration, entry: Entry, workspace: &mut Workspace) -> Next {
        self.are_panes_stale = true;
        match entry {
            Entry::Line(typed) => self.enter(now, &typed, workspace),
            Entry::Earlier | Entry::Later if self.desk.is_open() => {
                self.desk.turn(entry == Entry::Later, workspace);
                Next::At(now)
            }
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
        if !self.desk.is_open() {
            self.desk.close();
        } else if !typed.trim().is_empty() {
            self.desk.say(&format!("> {typed}"));
        } else {
            let again = self.desk.last_move.clone().filter(|_| !self.desk.put_page_away());
            return again.map_or(Next::At(now), |again| self.obey(now, &again, workspace));
        }
        self.obey(now, typed, workspace)
    }

    fn obey(&mut self, now: Duration, typed: &str, workspace: &mut Workspace) -> Next {
        self.desk.put_page_away();
        self.are_panes_stale = true;
        let auto_step = self.auto_step.take();
        let is_numbered = typed.trim().starts_with(|sign: char| sign.is_ascii_digit());
        // The offered number alone ends AUTO, and deletes nothing.
        let ends_auto = auto_step.is_some() && typed.trim().parse::<u16>().is_ok();
        let auto_step = auto_step.filter(|_| is_numbered && !ends_auto);
        let response = workspace.enter(if ends_auto { "" } else { typed });
        self.is_warned &= matches!(response, Response::Quit) || typed.trim().is_empty();
        self.review = Some(now + REVIEW_DELAY);
        match response {
            Response::List(message) => {
                self.list(workspace);
                message.iter().for_each(|message| self.editor.tell(message));
                if let Some(step) = auto_step {
                    self.offer_line(workspace.current_line.saturating_add(step), step, workspace);
                }
            }
            Response::Number { start, step } => {
                self.list(workspace);
                self.offer_line(start, step, workspace);
            }
            Response::EditAll => self.send_to_editor(workspace),
            Response::Run => {
                // The command may be NEW, so the review waits for its end.
                self.review = None;
                self.review_program(now, workspace);
                if workspace.debugger.alarms.is_empty() {
                    self.desk.close();
                }
                (self.activity, self.is_playing) = (Self::commanding(workspace), false);
            }
            Response::Go => {
                self.desk.last_move = workspace.debugger.is_moving().then(|| typed.into());
                self.set_out(now, workspace);
            }
            Response::Say(text) => self.say(&text),
            Response::Aside(text) => self.desk.show_page(&text),
            Response::Show(page) if self.desk.is_open() => self.desk.show_page(&page.to_string()),
            Response::Show(page) => self.activity = Activity::Paging(Pager::new(&page)),
            Response::Edit(text) => {
                self.list(workspace);
                self.editor.offer(&text);
            }
            Response::Refuse(fault) => {
                self.auto_step = auto_step;
                let explanation = [Some(fault.message), fault.help].into_iter().flatten();
                let explanation = Vec::from_iter(explanation.map(sentence)).join(" ");
                self.editor.refuse(typed, fault.place.column - 1, &explanation);
            }
            Response::Fail(message) => self.say(&message),
            Response::Recover => match self.unsaved.recover(workspace, &mut *self.journal) {
                Ok(()) => self.list(workspace),
                Err(message) => self.editor.tell(&message),
            },
            Response::Quit => return self.leave(now, workspace),
        }
        Next::At(now)
    }

    fn commanding(workspace: &Workspace) -> Activity {
        let programs_saved = workspace.cassette.programs_saved();
        Activity::Commanding { programs_saved, program: workspace.program() }
    }

    fn after_run(&mut self, now: Duration, ending: &Ending, workspace: &mut Workspace) -> Next {
        let message = match ending {
            Ending::Report(report) => {
                // The line at fault is the one that the user will want to edit.
                if report.code() != '0' && report.line() != 0 {
                    workspace.current_line = report.line();
                }
                if report.code() == 'C'
                    && let Some(hint) =
                        zxbasic_lint::machine_hint(&workspace.program(), report.line())
                {
                    self.seat.notify(now, hint);
                }
                report.to_string()
            }
            Ending::Limit => "Stopped by --max-statements".into(),
            _ => ending.lack().map_or(GREETING.into(), sentence),
        };
        self.desk.glance_at(ending);
        if !self.desk.is_open() {
            workspace.machine.clear_lower_screen();
            self.is_playing = false;
        }
        self.backdrop = workspace.machine.picture();
        self.editor.set_graphics(&workspace.machine.graphics());
        self.say(&message);
        self.turn_to(Activity::Editing, now)
    }

    fn list(&mut self, workspace: &mut Workspace) {
        workspace.end_pause();
        self.desk.close();
        self.is_playing = false;
        workspace.machine.show_listing(workspace.current_line);
        self.backdrop = workspace.machine.picture();
    }

    fn leave(&mut self, now: Duration, workspace: &Workspace) -> Next {
        if self.stays {
            self.say("This machine stays switched on");
            return Next::At(now);
        }
        let warning = self.refused_text.as_ref().map(|_| UNTAKEN);
        if let Some(warning) = warning.or_else(|| workspace.unsaved_program().map(|_| UNSAVED))
            && !std::mem::replace(&mut self.is_warned, true)
        {
            self.editor.tell(warning);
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
