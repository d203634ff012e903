//! What outlasts a REPL: the lines typed, and a program that was not saved.

mod drafts;
mod history;

use std::path::PathBuf;

use etcetera::BaseStrategy;
use zxbasic_console::Journal;
use zxbasic_syntax::Dialect;

use drafts::Drafts;
use history::HistoryFile;

pub(crate) struct StateFolder {
    history: HistoryFile,
    drafts: Option<Drafts>,
}

impl StateFolder {
    /// The system's folder for state, which on Windows is the one for local data.
    pub(crate) fn locate(dialect: Dialect) -> Self {
        let folders = etcetera::choose_base_strategy().ok();
        let state = folders.map(|it| it.state_dir().unwrap_or_else(|| it.cache_dir()));
        let own: Option<PathBuf> = state.map(|folder| folder.join("zxbasic"));
        Self {
            history: HistoryFile::locate(own.as_deref()),
            drafts: own.map(|own| Drafts::new(own.join("unsaved").join(dialect.id()))),
        }
    }
}

impl Journal for StateFolder {
    fn history(&mut self) -> Vec<String> {
        self.history.load()
    }

    fn remember(&mut self, line: &str) -> Result<(), String> {
        self.history.add(line)
    }

    fn keep_draft(&mut self, text: Option<&str>) -> Result<(), String> {
        let Some(drafts) = &mut self.drafts else { return Ok(()) };
        drafts
            .keep(text)
            .map_err(|error| format!("No copy of the unsaved program is kept: {error}"))
    }

    fn has_abandoned_draft(&mut self) -> bool {
        self.drafts.as_ref().is_some_and(Drafts::has_abandoned)
    }

    fn take_up_draft(&mut self) -> Option<String> {
        self.drafts.as_mut()?.take_up()
    }
}
