//! Any bytes as a `.zip`, down to the files inside it.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zxbasic_fuzz::examine_file("a.zip", bytes);
});
