//! Any bytes as a TAP file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = zxbasic_tape::Format::recognise(bytes);
    zxbasic_fuzz::examine_tape(&zxbasic_tape::tap::read(bytes));
});
