//! Any bytes as a `.trd` disk.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zxbasic_fuzz::examine_disk(&zxbasic_tape::trd::read(bytes));
});
