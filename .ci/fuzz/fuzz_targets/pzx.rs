//! Any bytes as a PZX file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zxbasic_fuzz::examine_tape(&zxbasic_tape::pzx::read(bytes));
});
