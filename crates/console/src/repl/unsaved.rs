//! Keeping a program that has been edited and not saved, so that nothing takes it unawares.

use zxbasic_syntax::{Listing, Program, text};

use super::workspace::{NO_ROOM, Workspace};
use crate::host::Journal;

/// The journal's copy of the program, and what `NEW` or `LOAD` last swept away.
#[derive(Default)]
pub(super) struct Unsaved {
    kept: Option<Program>,
    displaced: Option<Program>,
}

impl Unsaved {
    /// Brings the journal's copy up to date. An error is a sentence for the user.
    pub(super) fn keep(
        &mut self,
        workspace: &Workspace,
        journal: &mut dyn Journal,
    ) -> Result<(), String> {
        let program = workspace.unsaved_program();
        if program == self.kept {
            return Ok(());
        }
        self.kept.clone_from(&program);
        journal.keep_draft(program.map(|program| text::write(&program.into())).as_deref())
    }

    /// The user has been warned, and is leaving all the same.
    pub(super) fn give_up(&mut self, journal: &mut dyn Journal) {
        // A copy that cannot be removed is only offered again.
        _ = journal.keep_draft(None);
    }

    pub(super) fn note_displaced(&mut self, program: Program) {
        self.displaced = Some(program);
    }

    /// Puts the program that was lost last in the machine.
    pub(super) fn recover(
        &mut self,
        workspace: &mut Workspace,
        journal: &mut dyn Journal,
    ) -> Result<(), String> {
        if workspace.unsaved_program().is_some() {
            return Err("This program is not saved either. SAVE it, or type NEW, first".into());
        }
        let dialect = workspace.machine.dialect();
        let abandoned = || {
            let text = journal.take_up_draft().ok_or("There is no program to recover")?;
            let source = text::read(text.as_bytes(), dialect, None);
            Ok::<_, String>(source.map_err(|error| error.to_string())?.into_listing().program)
        };
        let program = self.displaced.take().map_or_else(abandoned, Ok)?;
        workspace.machine.load(&Listing::from(program)).map_err(|_| NO_ROOM)?;
        workspace.is_edited = true;
        workspace.mark_first_line();
        Ok(())
    }
}
