//! Any bytes as a ZX81's `.p81` file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zxbasic_fuzz::examine_tape(&zxbasic_tape::p81::read(bytes));
});
