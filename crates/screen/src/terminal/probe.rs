//! Asks the terminal what it can do.
//!
//! All the questions go at once, and the last is one that every terminal answers, so the wait is a
//! single round trip. crossterm's own query takes two seconds to give up, and asks about keys only.

use std::io;

use crate::view::{DisplayMode, KITTY_QUERY, Protocol, Window};

/// Sets the kitty keyboard flags that a run needs, reads them back, and undoes that. A terminal may
/// speak the protocol and yet not have them all.
const KEYBOARD_QUERY: &str = "\x1b[>15u\x1b[?u\x1b[<1u";
const REPORTS_RELEASES: usize = 2;
const CELL_SIZE_QUERY: &str = "\x1b[16t";
const ATTRIBUTES_QUERY: &str = "\x1b[c";
/// Assumed of a terminal that does not tell.
const USUAL_CELL: (usize, usize) = (8, 16);
/// A bound on what a terminal claims, and so on the memory that drawing takes.
const LARGEST_WINDOW: (usize, usize) = (1000, 500);
const LARGEST_CELL: usize = 128;

#[derive(Debug, Default, PartialEq, Eq)]
pub(super) struct Answers {
    /// Whether the last question was answered.
    complete: bool,
    kitty_graphics: bool,
    sixel: bool,
    pub(super) key_releases: bool,
    cell: Option<(usize, usize)>,
    /// What the user typed meanwhile.
    pub(super) typed: String,
}

impl Answers {
    /// The terminal must be raw, and nothing else may be reading it.
    pub(super) fn ask(about_graphics: bool) -> io::Result<Self> {
        // tmux and screen would take kitty's query for a new title.
        let graphics = if about_graphics && !in_multiplexer() { KITTY_QUERY } else { "" };
        exchange(&[graphics, KEYBOARD_QUERY, CELL_SIZE_QUERY, ATTRIBUTES_QUERY].concat())
    }

    fn parse(bytes: &[u8]) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let mut parts = text.split('\x1b');
        let mut answers =
            Self { typed: parts.next().unwrap_or_default().into(), ..Self::default() };
        for part in parts {
            if let Some(reply) = part.strip_prefix("_G") {
                answers.kitty_graphics = reply.ends_with(";OK");
            } else if let Some(sequence) = part.strip_prefix('[') {
                if let Some(last) = sequence.find(|sign| matches!(sign, '@'..='~')) {
                    answers.take(&sequence[..last], sequence.as_bytes()[last]);
                    answers.typed += &sequence[last + 1..];
                }
            } else if let Some(after_reply) = part.strip_prefix('\\') {
                answers.typed += after_reply;
            } else {
                answers.typed.extend(["\x1b", part]);
            }
        }
        answers
    }

    fn take(&mut self, parameters: &str, command: u8) {
        let numbers: Vec<usize> =
            parameters.trim_start_matches('?').split(';').flat_map(str::parse).collect();
        match (parameters.starts_with('?'), command, &numbers[..]) {
            (true, b'u', [flags]) => self.key_releases = flags & REPORTS_RELEASES != 0,
            (true, b'c', [_, features @ ..]) => {
                (self.complete, self.sixel) = (true, features.contains(&4))
            }
            (false, b't', &[6, height, width]) => self.cell = Some((width, height)),
            _ => {}
        }
    }

    pub(super) fn reports_releases(&self) -> bool {
        self.key_releases || cfg!(windows)
    }

    /// How to send pixels, if they are wanted and possible.
    pub(super) fn protocol(&self, mode: DisplayMode) -> Option<Protocol> {
        let term = super::variable("TERM");
        match mode {
            DisplayMode::Text => None,
            _ if self.kitty_graphics => Some(Protocol::Kitty),
            // A multiplexer claims sixel whether or not the terminal outside it has it.
            DisplayMode::Auto => (self.sixel && !in_multiplexer() && self.cell().is_some())
                .then_some(Protocol::Sixel),
            DisplayMode::Pixels if self.complete => self.sixel.then_some(Protocol::Sixel),
            DisplayMode::Pixels if term.contains("kitty") || term.contains("ghostty") => {
                Some(Protocol::Kitty)
            }
            DisplayMode::Pixels => Some(Protocol::Sixel),
        }
    }

    /// The window as it is now.
    pub(super) fn window(&self) -> Window {
        let size =
            crossterm::terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        Window {
            columns: usize::from(columns).min(LARGEST_WINDOW.0),
            rows: usize::from(rows).min(LARGEST_WINDOW.1),
            cell: self.cell().unwrap_or(USUAL_CELL),
        }
    }

    /// The kernel's figure follows changes of font, so it is preferred to the terminal's answer.
    fn cell(&self) -> Option<(usize, usize)> {
        let measured = crossterm::terminal::window_size().ok().and_then(|size| {
            Some((
                size.width.checked_div(size.columns)?.into(),
                size.height.checked_div(size.rows)?.into(),
            ))
        });
        let is_sane = |&(width, height): &(usize, usize)| {
            width.min(height) > 1 && width.max(height) <= LARGEST_CELL
        };
        measured.into_iter().chain(self.cell).find(is_sane)
    }
}

fn in_multiplexer() -> bool {
    let term = super::variable("TERM");
    let is_set = |name| !super::variable(name).is_empty();
    term.starts_with("screen")
        || term.starts_with("tmux")
        || ["ZELLIJ", "TMUX", "STY"].into_iter().any(is_set)
}

#[cfg(unix)]
fn exchange(questions: &str) -> io::Result<Answers> {
    use std::io::Write;
    use std::time::{Duration, Instant};

    // A real terminal may be slow to start, or far away, but it will answer. A bare pseudo-terminal
    // never does.
    let signs = ["KITTY_WINDOW_ID", "SSH_TTY", "TERM_PROGRAM", "WINDOWID", "XTERM_VERSION"];
    let is_real = signs.iter().any(|name| !super::variable(name).is_empty());
    let patience = Duration::from_millis(if is_real { 2000 } else { 400 });

    io::stdout().write_all(questions.as_bytes())?;
    io::stdout().flush()?;
    let deadline = Instant::now() + patience;
    let mut bytes = Vec::new();
    loop {
        let answers = Answers::parse(&bytes);
        let Some(left) =
            deadline.checked_duration_since(Instant::now()).filter(|_| !answers.complete)
        else {
            return Ok(answers);
        };
        let mut buffer = [0; 4096];
        let count = super::input::read_within(left, &mut buffer)?;
        bytes.extend(&buffer[..count]);
    }
}

/// The Windows console delivers records rather than bytes, and always reports releases.
#[cfg(not(unix))]
fn exchange(_questions: &str) -> io::Result<Answers> {
    Ok(Answers::parse(b""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn answers_are_told_from_typing() {
        let answers = Answers::parse(b"a\x1b_Gi=31;OK\x1b\\b\x1b[?15u\x1b[6;18;9t\r\x1b[?62;c\x1b");
        let expected = Answers {
            complete: true,
            kitty_graphics: true,
            sixel: false,
            key_releases: true,
            cell: Some((9, 18)),
            typed: "ab\r\x1b".into(),
        };
        assert_eq!(answers, expected);
        assert_eq!(answers.protocol(DisplayMode::Auto), Some(Protocol::Kitty));
        assert_eq!(answers.protocol(DisplayMode::Text), None);
    }

    #[test]
    fn releases_are_expected_only_if_their_flag_took() {
        let releases = |reply: &[u8]| Answers::parse(reply).key_releases;
        assert!(releases(b"\x1b[?3u") && !releases(b"\x1b[?1u") && !releases(b"\x1b[?0u"));
    }

    #[test]
    fn sixel_is_feature_four() {
        let protocol = |reply: &[u8]| Answers::parse(reply).protocol(DisplayMode::Pixels);
        assert_eq!(protocol(b"\x1b[?63;1;2;4;6c"), Some(Protocol::Sixel));
        assert_eq!(protocol(b"\x1b[?4;2;44c"), None);
        assert!(!Answers::parse(b"\x1b[?63;1").complete);
    }
}
