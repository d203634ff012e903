//! Any bytes as a scanned listing.
#![no_main]

use zxbasic_document::{Document, Input, Options};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (dialect, bytes) = zxbasic_fuzz::split_dialect(input);
    let mut options = Options::default();
    options.machine = (bytes.len() < input.len()).then_some(dialect);
    let opened = Input::new("a.bas", bytes).and_then(|input| Document::open(input, &options));
    if let Ok(mut document) = opened {
        let _ = document.check();
        let _ = document.mend_typos(&options, |_| Some(0)).rows();
    }
});
