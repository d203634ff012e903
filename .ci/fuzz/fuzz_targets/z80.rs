//! Any bytes as a `.z80` snapshot.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(snapshot) = zxbasic_tape::z80::read(bytes) {
        zxbasic_fuzz::examine_snapshot(&snapshot);
    }
});
