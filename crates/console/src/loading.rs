//! Putting a document's program into a machine.

use zxbasic_document::{Cause, Document, Error};
use zxbasic_interpreter::{Keyboard, Machine};
use zxbasic_syntax::Listing;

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

/// Whether its machine has room for a program and its variables.
pub fn fits(listing: &Listing) -> bool {
    Machine::new(listing.program.dialect(), Keyboard::Scripted).load(listing).is_ok()
}

/// A [`LayOut`](zxbasic_document::LayOut), for writing a snapshot.
pub fn lay_out(listing: &Listing, memory: Option<&[u8]>) -> Option<Vec<u8>> {
    let mut machine = Machine::new(listing.program.dialect(), Keyboard::Scripted);
    memory.inspect(|memory| machine.restore(memory));
    machine.load(listing).ok().map(|()| machine.memory())
}
