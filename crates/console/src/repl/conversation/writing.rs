//! Help with writing many lines: numbers that are offered, and the user's own editor.

use std::time::Duration;

use zxbasic_syntax::{Line, text};

use super::Conversation;
use crate::host::Output;
use crate::repl::workspace::Workspace;

impl Conversation {
    /// A line that is there already is offered whole, so that it is not replaced unseen.
    pub(super) fn offer_line(&mut self, number: u16, step: u16, workspace: &Workspace) {
        if number > Line::HIGHEST_NUMBER {
            return self.editor.tell("There are no more line numbers");
        }
        let program = workspace.program();
        let line = program.lines().iter().find(|line| line.number() == number);
        self.editor.offer(&line.map_or(format!("{number} "), ToString::to_string));
        self.auto_step = Some(step);
    }

    pub(super) fn send_to_editor(&mut self, workspace: &Workspace) {
        let program = workspace.program();
        let mut text = text::write(&program.clone().into());
        match &self.refused_text {
            Some((refused, before)) if *before == program => text.clone_from(refused),
            // Both have changes that the other lacks.
            Some((refused, _)) => text.extend(refused.lines().map(|row| format!("#> {row}\n"))),
            None => {}
        }
        self.seat.put(Output::Edit(text));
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
                self.review_program(now, workspace);
                self.review = None;
                if let Err(message) = self.journal.keep_draft(Some(&text)) {
                    self.seat.notify(now, message);
                }
                self.refused_text = Some((text, workspace.program()));
                self.say(&format!("{fault}. Nothing is changed. EDIT ALL has your text."));
            }
        }
    }
}
