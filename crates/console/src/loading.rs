//! Putting a document's program into a machine.

use zxbasic_document::{Cause, Document, Error};
use zxbasic_interpreter::Machine;

/// Loads the program and its variables, and of a snapshot, the memory that they depend on. This
/// fails if the machine has no room for them.
pub fn load(machine: &mut Machine, document: &Document) -> Result<(), Error> {
    let listing = document.listing();
    let loaded = match document.memory() {
        None => machine.load(listing),
        Some(memory) => {
            machine.restore(memory);
            if document.is_substituted() { machine.set_program(&listing.program) } else { Ok(()) }
        }
    };
    loaded.map_err(|_| Error::new(document.name(), Cause::no_room(listing)))
}
