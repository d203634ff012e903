//! Where a person would wind a tape to, when it has several files of one name and kind.
//!
//! They load in the order saved, as from any tape. But whoever has just saved `b()` and asks for
//! `b()` again does not mean the `a()` that lies before it.

use std::collections::VecDeque;
use std::mem::discriminant;

use zxbasic_interpreter::BlockWanted;
use zxbasic_tape::{Contents, Header};

use crate::Block;

/// The files that were saved one after another since the tape was last played.
#[derive(Default)]
pub(super) struct Series {
    /// Each with the name of its tape.
    headers: Vec<(String, Header)>,
    is_over: bool,
}

impl Series {
    pub(super) fn add(&mut self, tape: &str, header: Header) {
        // To save the same thing again is to record over it.
        if std::mem::take(&mut self.is_over) || self.on(tape).any(|it| is_same_thing(it, &header)) {
            self.headers.clear();
        }
        self.headers.push((tape.to_owned(), header));
    }

    pub(super) fn end(&mut self) {
        self.is_over = true;
    }

    /// The blocks of `tape` that a command should hear.
    pub(super) fn wind(
        &self,
        tape: &str,
        mut blocks: VecDeque<Block>,
        wanted: &BlockWanted,
    ) -> VecDeque<Block> {
        // A program is followed by its parts, and is the first of its kind.
        let Some(wanted_header) = wanted.described.filter(|it| !it.is_program()) else {
            return blocks;
        };
        let files = files(blocks.make_contiguous());
        let is_rival = |header: &Option<Header>| {
            header.is_some_and(|it| it.is_named(&wanted.name) && is_same_kind(&it, &wanted_header))
        };
        let is_own = |header: &Header| is_same_thing(header, &wanted_header);
        let own = files.iter().position(|(it, _)| is_rival(it) && it.as_ref().is_some_and(is_own));
        let means_series = match (wanted.is_verify, wanted_header.contents) {
            (true, _) => own.is_none() && self.on(tape).any(|it| is_same_kind(it, &wanted_header)),
            (false, Contents::Bytes { .. }) => false,
            // An array may be loaded under any name, so there the order counts for more.
            (false, _) => self.on(tape).any(is_own),
        };
        match own {
            _ if means_series => {
                let found = |saved| files.iter().find(|(header, _)| header.as_ref() == Some(saved));
                self.on(tape).filter_map(found).flat_map(|(_, file)| file.to_vec()).collect()
            }
            Some(own) if files[..own].iter().any(|(header, _)| is_rival(header)) => {
                let rest = files[own + 1..].iter().filter(|(header, _)| !is_rival(header));
                [&files[own]].into_iter().chain(rest).flat_map(|(_, file)| file.to_vec()).collect()
            }
            _ => blocks,
        }
    }

    fn on<'a>(&'a self, tape: &'a str) -> impl Iterator<Item = &'a Header> {
        self.headers.iter().filter(move |(name, _)| name == tape).map(|(_, header)| header)
    }
}

/// Each header with the blocks up to the next.
fn files(blocks: &[Block]) -> Vec<(Option<Header>, &[Block])> {
    let files = blocks.chunk_by(|_, next| Header::parse(&next.bytes).is_none());
    files.map(|file| (Header::parse(&file[0].bytes), file)).collect()
}

pub(super) fn is_same_kind(one: &Header, other: &Header) -> bool {
    discriminant(&one.contents) == discriminant(&other.contents)
}

/// Whether both are the program, the same array, or the bytes at the same address.
pub(super) fn is_same_thing(one: &Header, other: &Header) -> bool {
    one.contents == other.contents
        || matches!(
            (one.contents, other.contents),
            (Contents::Program { .. }, Contents::Program { .. })
        )
}
