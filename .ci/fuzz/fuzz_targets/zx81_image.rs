//! Any bytes as a ZX81's `.p` file.
#![no_main]

use zxbasic_interpreter::{Dialect, Keyboard, Machine};
use zxbasic_tape::zx81;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(image) = zx81::read(bytes) {
        let _ = zx81::write(&image.listing());
        let mut machine = Machine::new(Dialect::Zx81, Keyboard::Scripted);
        machine.restore(image.bytes());
        zxbasic_fuzz::exercise(&mut machine, 50);
    }
});
