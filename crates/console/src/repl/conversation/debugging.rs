//! A person's way through the debugger: its keys, and the turns between running and resting.

use std::time::Duration;

use super::{Activity, Conversation};
use crate::debugger::Travel;
use crate::host::Next;
use crate::key::Key;
use crate::repl::desk::Mode;
use crate::repl::workspace::{Response, Workspace};

/// A journey that is shorter than this is not shown.
const UNSEEN: Duration = Duration::from_millis(300);

impl Conversation {
    pub(crate) fn is_busy(&self) -> bool {
        matches!(
            self.activity,
            Activity::Playing | Activity::Commanding { .. } | Activity::Travelling { .. }
        )
    }

    pub(crate) fn keep_screen_in_front(&mut self) {
        (self.desk.prefers_screen, self.desk.opens_behind) = (true, true);
    }

    /// Brings the panes up to date, and what the workspace knows of them.
    pub(super) fn refresh(&mut self, workspace: &mut Workspace) {
        workspace.is_being_inspected = self.desk.is_open();
        self.seat.panes = self.desk.panes(workspace, self.is_busy());
        self.are_panes_stale = false;
    }

    /// A key that is not the editor's.
    pub(super) fn take_key(&mut self, now: Duration, key: Key, workspace: &mut Workspace) -> Next {
        let command = match key {
            Key::Function(6) => "BACK",
            Key::Function(7) => "STEP",
            Key::Function(8) => "STEP OVER",
            Key::Function(9) => "STEP OUT",
            Key::Function(5) if self.desk.is_open() => workspace.word_to_go_on(),
            _ => {
                match key {
                    Key::Function(5) => self.desk.mode = Mode::Open,
                    Key::Function(4) => self.desk.prefers_screen ^= self.desk.is_open(),
                    Key::Escape if !self.desk.put_page_away() => {
                        return self.shut_desk(now, workspace);
                    }
                    _ => {}
                }
                return self.turn_to(Activity::Editing, now);
            }
        };
        (self.activity, self.desk.mode) = (Activity::Editing, Mode::Open);
        self.obey(now, command, workspace)
    }

    /// Goes to the REPL. A run that is paused gets BREAK.
    fn shut_desk(&mut self, now: Duration, workspace: &mut Workspace) -> Next {
        self.desk.close();
        self.is_playing = false;
        match workspace.debugger.break_in(&mut workspace.machine) {
            Some(ending) => self.after_run(now, &ending, workspace),
            None => self.turn_to(Activity::Editing, now),
        }
    }

    /// The debugger has been told how to move.
    pub(crate) fn set_out(&mut self, now: Duration, workspace: &Workspace) {
        self.desk.mode = Mode::Open;
        if workspace.debugger.is_moving() {
            self.desk.note_move(&workspace.machine);
        }
        self.turn_to(Activity::Travelling { since: now }, now);
    }

    pub(super) fn travel(
        &mut self,
        now: Duration,
        since: Duration,
        workspace: &mut Workspace,
    ) -> Next {
        let Workspace { machine, debugger, .. } = workspace;
        if now >= since + UNSEEN && self.seat.wait_for_journey(now, &self.backdrop) {
            debugger.pause(machine);
        }
        match debugger.travel(now, machine) {
            Travel::Going => Next::At(now),
            Travel::Resting => self.come_to_rest(now, workspace),
            Travel::Live => {
                // With nothing to stop it, the program has the whole window again.
                if !debugger.is_stepping() && debugger.alarms.is_empty() {
                    self.desk.close();
                }
                let activity =
                    if self.is_playing { Activity::Playing } else { Self::commanding(workspace) };
                self.turn_to(activity, now)
            }
        }
    }

    pub(super) fn come_to_rest(&mut self, now: Duration, workspace: &mut Workspace) -> Next {
        self.open_editor(workspace);
        self.desk.mode = Mode::Open;
        self.backdrop = workspace.machine.picture();
        workspace.mark_line_in_hand();
        match workspace.news() {
            Response::Aside(text) => self.desk.show_page(&text),
            _ => workspace.cause().iter().for_each(|cause| self.desk.say(cause)),
        }
        self.turn_to(Activity::Editing, now)
    }

    /// Gives an answer where the user is looking.
    pub(super) fn say(&mut self, text: &str) {
        match self.desk.is_open() {
            true => self.desk.say(text),
            false => self.editor.tell(text),
        }
    }
}
