//! Any text that has lines in it, run as a program, faults and all.
#![no_main]

use zxbasic_fuzz::{exercise, split_dialect};
use zxbasic_interpreter::{Keyboard, Machine};
use zxbasic_syntax::text;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (dialect, bytes) = split_dialect(input);
    let mut machine = Machine::new(dialect, Keyboard::Scripted);
    if let Ok(source) = text::read(bytes, dialect, None)
        && machine.load(source.listing()).is_ok()
    {
        exercise(&mut machine, 1000);
    }
});
