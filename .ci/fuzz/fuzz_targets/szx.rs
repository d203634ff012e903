//! Any bytes as an `.szx` snapshot.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(snapshot) = zxbasic_tape::szx::read(bytes) {
        zxbasic_fuzz::examine_snapshot(&snapshot);
    }
});
