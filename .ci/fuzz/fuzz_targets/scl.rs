//! Any bytes as an `.scl` disk.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zxbasic_fuzz::examine_disk(&zxbasic_tape::scl::read(bytes));
});
