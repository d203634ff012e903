//! Any bytes as an `.mdr` cartridge.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zxbasic_fuzz::examine_disk(&zxbasic_tape::mdr::read(bytes));
});
