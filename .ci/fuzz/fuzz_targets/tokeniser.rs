//! Any bytes as a text listing.
#![no_main]

use zxbasic_fuzz::{check_round_trip, split_dialect};
use zxbasic_syntax::text;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (dialect, bytes) = split_dialect(input);
    if let Ok(source) = text::read(bytes, dialect, None) {
        check_round_trip(source.listing());
    }
    if let Ok(typed) = str::from_utf8(bytes) {
        let _ = text::read_line(dialect, typed);
    }
});
