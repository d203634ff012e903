//! Text of the host's own, such as help, set on the machine's screen.

use std::fmt;

use zxbasic_interpreter::Picture;

use crate::pixels::drawing::{BLACK_ON_WHITE, BRIGHT, blank_picture, write_row};
use crate::pixels::reading::{COLUMNS, ROWS};

const WHITE_ON_BLACK: u8 = BRIGHT | 7;
const BLUE_ON_WHITE: u8 = BLACK_ON_WHITE | 1;
const PAGE_ROWS: usize = ROWS - 2;

/// Paragraphs to show a screenful at a time. `Display` gives them as plain text.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Page(Vec<(String, u8)>);

impl Page {
    /// A page that starts with a title bar.
    pub fn titled(title: &str) -> Self {
        Self(vec![(title.into(), WHITE_ON_BLACK)])
    }

    /// Adds prose. Line breaks are kept, and an empty text is a blank row.
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.0.push((text.into(), BLACK_ON_WHITE));
        self
    }

    /// Adds something that could be typed.
    pub fn code(&mut self, text: &str) -> &mut Self {
        self.0.push((text.into(), BLUE_ON_WHITE));
        self
    }

    /// The screenfuls, of which there is at least one.
    pub(crate) fn screens(&self) -> Vec<Picture> {
        let rows = self
            .0
            .iter()
            .flat_map(|(text, colours)| wrapped(text).into_iter().map(|row| (row, *colours)));
        let mut screens = vec![blank_picture()];
        for (index, (text, colours)) in rows.enumerate() {
            screens.resize_with(index / PAGE_ROWS + 1, blank_picture);
            write_row(&mut screens[index / PAGE_ROWS], index % PAGE_ROWS, &text, colours);
        }
        screens
    }
}

impl fmt::Display for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paragraphs: Vec<&str> = self.0.iter().map(|(text, _)| text.as_str()).collect();
        f.write_str(&paragraphs.join("\n"))
    }
}

/// `text` in rows of the screen's width. The machine has no backtick, so it becomes a quote.
pub(super) fn wrapped(text: &str) -> Vec<String> {
    let options =
        textwrap::Options::new(COLUMNS).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(&text.replace('`', "'"), options).into_iter().map(String::from).collect()
}
