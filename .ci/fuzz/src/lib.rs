//! What the fuzz targets share.

pub mod editor;

use zxbasic_document::{Input, Options};
use zxbasic_interpreter::{CLOCK_HZ, Keyboard, Machine, Stop};
use zxbasic_syntax::{Dialect, Listing, text};
use zxbasic_tape::{Disk, Snapshot, Tape};

const KEYS: &[u8] = b"1\ry\r2*3\r\"\x0c\r";

/// Takes the choice of machine from the first byte.
pub fn split_dialect(input: &[u8]) -> (Dialect, &[u8]) {
    match input {
        [0x81, rest @ ..] => (Dialect::Zx81, rest),
        _ => (Dialect::Spectrum, input),
    }
}

/// Our text must give back exactly what it was written from.
pub fn check_round_trip(listing: &Listing) {
    let written = text::write(listing);
    let read = text::read(written.as_bytes(), listing.program.dialect(), None).expect("it is text");
    assert_eq!(read.listing().program.to_bytes(), listing.program.to_bytes(), "{written}");
    assert_eq!(read.listing().variables, listing.variables, "{written}");
}

/// Looks at all that the command looks at in a tape.
pub fn examine_tape(tape: &Tape) {
    tape.damage().iter().for_each(|damage| drop(damage.to_string()));
    for file in tape.files() {
        let _ = (file.header(), file.damage());
        if let Some(listing) = file.listing() {
            let _ = tape.replacing(&file, &listing);
        }
    }
    let _ = (zxbasic_tape::tap::write(tape), zxbasic_tape::tzx::write(tape));
}

/// A disk's files are used as a tape's are.
pub fn examine_disk(disk: &Disk) {
    examine_tape(&disk.to_tape());
}

/// Opens every program in a file, whatever that turns out to be.
pub fn examine_file(name: &str, bytes: &[u8]) {
    let Ok(contents) = Input::new(name, bytes).and_then(|input| input.contents()) else { return };
    for entry in &contents.entries {
        let _ = (entry.blocks(), entry.salvage(&Options::default()));
    }
}

/// Lists a snapshot and starts its program.
pub fn examine_snapshot(snapshot: &Snapshot) {
    let _ = snapshot.listing();
    let mut machine = Machine::new(Dialect::Spectrum, Keyboard::Scripted);
    machine.restore(snapshot.ram());
    exercise(&mut machine, 20);
}

/// Runs a machine, with a tape that gives back what it saves, then looks at all of it.
pub fn exercise(machine: &mut Machine, statements: u64) {
    machine.set_statement_limit(Some(statements));
    machine.attach_printer(true);
    KEYS.iter().for_each(|&key| machine.script_key(key));
    machine.end_script();
    machine.start(0);
    let mut blocks = Vec::new();
    for _ in 0..40 {
        match machine.run(CLOCK_HZ / 10) {
            Stop::Save(saved) => {
                blocks = saved.blocks.into_iter().rev().collect();
                machine.finish_save(true);
            }
            Stop::BlockWanted(_) => machine.play_block(blocks.pop().as_deref(), true),
            Stop::Ended(_) => break,
            _ => drop(machine.take_events()),
        }
    }
    machine.break_in();
    machine.run(CLOCK_HZ);
    let _ = (machine.picture(), machine.memory(), machine.variables(), machine.listing());
    machine.show_listing(10);
}
