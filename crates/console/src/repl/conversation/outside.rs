//! What a face may ask that has an editor, a command line and buttons of its own.

use std::time::Duration;

use zxbasic_syntax::Program;

use super::{Activity, Conversation};
use crate::repl::workspace::Workspace;
use crate::speed::Speed;

impl Conversation {
    pub(crate) fn stay(&mut self) {
        self.stays = true;
    }

    pub(crate) fn set_speed(&mut self, now: Duration, speed: Speed, workspace: &Workspace) {
        self.seat.set_speed(now, speed, &workspace.machine);
    }

    pub(crate) fn set_program(
        &mut self,
        program: &Program,
        workspace: &mut Workspace,
    ) -> Result<(), &'static str> {
        self.are_panes_stale = true;
        workspace.change(|old| old.clone_from(program))
    }

    /// A line that is refused is not left in the machine's own editor.
    pub(crate) fn enter_from_outside(
        &mut self,
        now: Duration,
        typed: &str,
        workspace: &mut Workspace,
    ) -> Result<(), String> {
        self.open_editor(workspace);
        self.editor.start_afresh();
        self.seat.stop_waiting();
        self.turn_to(Activity::Editing, now);
        self.enter(now, typed, workspace);
        let refusal = self.editor.has_fault().then(|| self.editor.prompt().note).flatten();
        refusal.inspect(|_| self.editor.start_afresh()).map_or(Ok(()), Err)
    }
}
