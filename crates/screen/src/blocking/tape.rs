//! A caller's own tape.

use zxbasic_interpreter::{BlockWanted, Saved};

/// Serves a machine's tape commands.
pub trait Tape {
    /// The next block for `LOAD`, `MERGE` or `VERIFY`. `None` gives report R.
    fn next_block(&mut self, wanted: &BlockWanted) -> Option<Block>;
    /// Keeps what `SAVE` made. `false` gives report F.
    fn save(&mut self, file: &Saved) -> bool;
    /// What the user should be told since the last call, such as why a file was not written.
    fn take_messages(&mut self) -> Vec<String>;
}

/// A block from a [`Tape`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The block with its flag and parity bytes.
    pub bytes: Vec<u8>,
    /// Whether it was chosen by its file's name, so that a header matches whatever it says.
    pub any_name: bool,
}

/// A [`Tape`] as the console knows one.
pub(super) struct Adapted<T>(pub(super) T);

impl<T: Tape> zxbasic_console::Tape for Adapted<T> {
    fn next_block(&mut self, wanted: &BlockWanted) -> Option<zxbasic_console::Block> {
        let Block { bytes, any_name } = self.0.next_block(wanted)?;
        Some(zxbasic_console::Block { bytes, any_name })
    }

    fn save(&mut self, file: &Saved) -> bool {
        self.0.save(file)
    }

    fn take_messages(&mut self) -> Vec<String> {
        self.0.take_messages()
    }
}
