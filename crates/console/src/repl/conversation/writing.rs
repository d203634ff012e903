//! Help with writing many lines: numbers that are offered, and the user's own editor.

use std::time::Duration;

use zxbasic_syntax::text;

use super::Conversation;
use crate::host::Output;
use crate::repl::workspace::Workspace;

const LAST_LINE: u16 = 9999;

impl Conversation {
    /// A line that is there already is offered whole, so that it is not replaced unseen.
    pub(super) fn offer_line(&mut self, number: u16, step: u16, workspace: &Workspace) {
        if number > LAST_LINE {
            return self.editor.tell("There are no more line numbers");
        }
        let program = workspace.program();
        let line = program.lines().iter().find(|line| line.number() == number);
        self.editor.offer(&line.map_or(format!("{number} "), ToString::to_string));
        self.auto_step = Some(step);
    }

    pub(super) fn send_to_editor(&mut self, workspace: &Workspace) {
        let written = || text::write(&workspace.program().into());
        self.seat.put(Output::Edit(self.refused_text.clone().unwrap_or_else(written)));
    }

    pub(super) fn take_from_editor(
        &mut self,
        now: Duration,
        edited: Result<String, String>,
        workspace: &mut Workspace,
    ) {
        (self.review, self.are_panes_stale) = (Some(now), true);
        let text = match edited {
            Ok(text) => text,
            Err(reason) => return self.say(&format!("{reason}. Nothing is changed.")),
        };
        match workspace.take_text(&text) {
            Ok(doubt) => {
                self.refused_text = None;
                self.list(workspace);
                doubt.iter().for_each(|doubt| self.say(doubt));
            }
            Err(fault) => {
                self.refused_text = Some(text);
                self.say(&format!("{fault}. Nothing is changed. EDIT ALL has your text."));
            }
        }
    }
}
