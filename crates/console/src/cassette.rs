//! What a machine's tape commands talk to.

use zxbasic_interpreter::{BlockWanted, Machine, Saved, Stop};
use zxbasic_tape::Header;

use crate::host::Error;

/// Serves a machine's tape commands.
pub trait Tape {
    /// The next block for `LOAD`, `MERGE` or `VERIFY`. `None` gives report R.
    fn next_block(&mut self, wanted: &BlockWanted) -> Option<Block>;
    /// Keeps what `SAVE` made. `false` gives report F.
    fn save(&mut self, file: &Saved) -> bool;
    /// What the user should be told since the last call, such as why a file was not written.
    fn take_messages(&mut self) -> Vec<String>;
    /// Whether what is saved outlasts the run.
    fn is_lasting(&self) -> bool {
        true
    }
}

impl Tape for Box<dyn Tape> {
    fn next_block(&mut self, wanted: &BlockWanted) -> Option<Block> {
        (**self).next_block(wanted)
    }

    fn save(&mut self, file: &Saved) -> bool {
        (**self).save(file)
    }

    fn take_messages(&mut self) -> Vec<String> {
        (**self).take_messages()
    }

    fn is_lasting(&self) -> bool {
        (**self).is_lasting()
    }
}

/// A block from a [`Tape`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// The block with its flag and parity bytes.
    pub bytes: Vec<u8>,
    /// Whether it was chosen by its file's name, so that a header matches whatever it says.
    pub any_name: bool,
}

/// A [`Tape`] that is plugged into a machine.
pub struct Cassette {
    tape: Box<dyn Tape>,
    programs_saved: u64,
    pub(crate) blocks_played: u64,
}

impl Cassette {
    /// Plugs `tape` in.
    pub fn new(tape: impl Tape + 'static) -> Self {
        Self { tape: Box::new(tape), programs_saved: 0, blocks_played: 0 }
    }

    /// How many times `SAVE` has written the program.
    pub fn programs_saved(&self) -> u64 {
        self.programs_saved
    }

    /// Answers any stop that is not about keys, time or the end, which are the caller's to deal
    /// with first. Gives what the user should be told.
    pub(crate) fn serve(
        &mut self,
        stop: Stop,
        machine: &mut Machine,
    ) -> Result<Vec<String>, Error> {
        match stop {
            Stop::BlockWanted(wanted) => match self.tape.next_block(&wanted) {
                Some(block) => {
                    self.blocks_played += 1;
                    machine.play_block(Some(&block.bytes), block.any_name);
                }
                None => machine.play_block(None, false),
            },
            Stop::Save(file) => {
                let written = self.tape.save(&file);
                self.programs_saved +=
                    u64::from(written && self.tape.is_lasting() && is_program(&file));
                machine.finish_save(written);
            }
            stop => return Err(Error::UnknownStop(format!("{stop:?}"))),
        }
        Ok(self.tape.take_messages())
    }
}

/// A file with no header is a ZX81's, which saves only programs.
fn is_program(file: &Saved) -> bool {
    match &file.blocks[..] {
        [header, _] => Header::parse(header).is_some_and(|header| header.is_program()),
        _ => true,
    }
}
