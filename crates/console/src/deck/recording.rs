//! Where on a tape a saved file goes.
//!
//! Programs often save their parts under one name, as in `SAVE "game": SAVE "game" CODE 65368,168`,
//! so a file replaces only its own earlier version, and all else on the tape stays.

use zxbasic_tape::{File, Header, Tape};

use super::winding::{is_same_kind, is_same_thing};

/// `tape` with a saved file's blocks on it. `is_recent` says whether this run saved a file.
pub(super) fn with_file(
    tape: &Tape,
    blocks: &[Vec<u8>],
    is_recent: impl Fn(&Header) -> bool,
) -> Tape {
    let end = tape.blocks().len();
    let Some(new) = blocks.first().and_then(|block| Header::parse(block)) else {
        return tape.spliced(end..end, blocks.to_vec());
    };
    let find = |is_it: &dyn Fn(&Header) -> bool| {
        tape.files()
            .find(|file| file.header().is_some_and(|old| is_it(&old)))
            .as_ref()
            .map(File::span)
    };
    let earlier_version = find(&|old| old.name() == new.name() && is_same_thing(old, &new));
    let place = earlier_version.unwrap_or_else(|| match new.is_program() {
        // The first program is the one that the tape's name stands for, and it loads the rest.
        true => find(&Header::is_program).unwrap_or(0..0),
        // A plain `LOAD "x" CODE` takes the first, which must not be one from another day.
        false => {
            let rival = find(&|old| {
                let is_alike = is_same_kind(old, &new) && old.is_screen() == new.is_screen();
                old.name() == new.name() && is_alike && !is_recent(old)
            });
            rival.map_or(end..end, |rival| rival.start..rival.start)
        }
    });
    tape.spliced(place, blocks.to_vec())
}
