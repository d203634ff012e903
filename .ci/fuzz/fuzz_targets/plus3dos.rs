//! Any bytes as a +3DOS file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zxbasic_fuzz::examine_disk(&zxbasic_tape::plus3dos::read(bytes, b"name"));
});
