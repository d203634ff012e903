//! Any bytes as a CSW file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    zxbasic_fuzz::examine_tape(&zxbasic_tape::csw::read(bytes));
});
