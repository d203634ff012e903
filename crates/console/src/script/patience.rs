//! No statement passes while `INPUT` takes keys, so an endless stream could hold it for ever.

use zxbasic_interpreter::Machine;
use zxbasic_syntax::characters::ENTER;

use crate::host::Error;

/// Twenty screens of text.
const MOST_KEYS: u32 = 1 << 14;
/// Each ENTER has the whole answer parsed again.
const MOST_ENTERS: u32 = 500;

/// Counts the keys that one statement has taken.
#[derive(Default)]
pub(super) struct Patience {
    statement: u64,
    keys: u32,
    enters: u32,
}

impl Patience {
    /// Fails if `key` is one too many.
    pub(super) fn count(&mut self, key: u8, machine: &Machine) -> Result<(), Error> {
        if self.statement != machine.statements() {
            *self = Self { statement: machine.statements(), ..Self::default() };
        }
        if self.keys == MOST_KEYS || self.enters == MOST_ENTERS {
            return Err(Error::NoAnswer { line: machine.position().0, keys: self.keys });
        }
        self.keys += 1;
        self.enters += u32::from(key == ENTER);
        Ok(())
    }
}
