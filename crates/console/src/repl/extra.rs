//! The commands that only the REPL has. No BASIC statement starts with a plain word, so they take
//! no name from programs.

use std::ops::RangeInclusive;

use zxbasic_syntax::{Dialect, text};

pub(super) const WORDS: [&str; 11] = [
    "AUTO", "CHECK", "DELETE", "EDIT", "FIND", "HELP", "QUIT", "RECOVER", "RENUMBER", "UNDO",
    "VARS",
];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Extra<'a> {
    /// Offers line numbers: from `start`, or else after the last line.
    Auto {
        start: Option<u16>,
        step: u16,
    },
    Check,
    Delete(RangeInclusive<u16>),
    /// Brings a line down to be edited: this one, or else the current one.
    Edit(Option<u16>),
    EditAll,
    Find(&'a str),
    Help(&'a str),
    Quit,
    Recover,
    Renumber {
        part: Option<RangeInclusive<u16>>,
        start: u16,
        step: u16,
    },
    Undo,
    Vars,
}

pub(super) const NOTHING_MAY_FOLLOW: &str = "Nothing may follow this command";

/// The first word, in capitals, and the rest.
pub(super) fn first_word(text: &str) -> (String, &str) {
    let text = text.trim();
    let (word, rest) =
        text.split_at(text.find(|sign: char| !sign.is_ascii_alphabetic()).unwrap_or(text.len()));
    (word.to_ascii_uppercase(), rest.trim())
}

/// `None` if `text` is not one of these commands; an error says how it should have been typed.
pub(super) fn parse(dialect: Dialect, text: &str) -> Option<Result<Extra<'_>, &'static str>> {
    let (word, rest) = first_word(text);
    // `help=1` lacks its LET, and is better told so.
    if rest.contains('=') && !matches!(&*word, "HELP" | "FIND") || rest.starts_with('=') {
        return None;
    }
    let numbers: Option<Vec<u16>> =
        rest.split_terminator(',').map(|number| number.trim().parse().ok()).collect();
    Some(match (&*word, numbers.as_deref()) {
        ("HELP", _) => Ok(Extra::Help(rest)),
        ("AUTO", Some(&[])) => Ok(Extra::Auto { start: None, step: 10 }),
        ("AUTO", Some(&[start @ (1..)])) => Ok(Extra::Auto { start: Some(start), step: 10 }),
        ("AUTO", Some(&[start @ (1..), step @ (1..)])) => {
            Ok(Extra::Auto { start: Some(start), step })
        }
        ("AUTO", _) => Err("AUTO takes a start and a step, as in AUTO 100,5"),
        ("CHECK", Some(&[])) => Ok(Extra::Check),
        // The TS2068 has a DELETE of its own.
        ("DELETE", _) if text::read_line(dialect, text).is_ok() => return None,
        ("DELETE", _) => {
            range(rest).map(Extra::Delete).ok_or("DELETE takes lines, as in DELETE 100 TO 200")
        }
        ("FIND", _) if rest.is_empty() => Err("FIND takes some text, as in FIND score"),
        ("FIND", _) => Ok(Extra::Find(rest)),
        ("UNDO", Some(&[])) => Ok(Extra::Undo),
        ("EDIT", _) if rest.eq_ignore_ascii_case("ALL") => Ok(Extra::EditAll),
        ("EDIT", Some(&[])) => Ok(Extra::Edit(None)),
        ("EDIT", Some(&[line])) => Ok(Extra::Edit(Some(line))),
        ("EDIT", _) => Err("EDIT takes a line number, or ALL"),
        ("RENUMBER", Some(&[])) => Ok(Extra::Renumber { part: None, start: 10, step: 10 }),
        ("RENUMBER", Some(&[start])) => Ok(Extra::Renumber { part: None, start, step: 10 }),
        ("RENUMBER", Some(&[start, step])) => Ok(Extra::Renumber { part: None, start, step }),
        ("RENUMBER", None) if let Some(extra) = partial_renumbering(rest) => Ok(extra),
        ("RENUMBER", _) => Err("RENUMBER takes a start and a step, as in RENUMBER 100,5"),
        ("VARS", Some(&[])) => Ok(Extra::Vars),
        ("QUIT" | "EXIT", Some(&[])) => Ok(Extra::Quit),
        ("RECOVER", Some(&[])) => Ok(Extra::Recover),
        ("CHECK" | "UNDO" | "VARS" | "QUIT" | "RECOVER", _) => Err(NOTHING_MAY_FOLLOW),
        _ => return None,
    })
}

/// `10 TO 50`, `10-50` or `10,50`, of which either end may be left out; or one number.
fn range(text: &str) -> Option<RangeInclusive<u16>> {
    let text = text.to_ascii_uppercase().replace("TO", "-");
    let (first, last) = text.split_once(['-', ',']).unwrap_or((&text, &text));
    let (first, last) = (first.trim(), last.trim());
    let end = |text: &str, open: u16| if text.is_empty() { Some(open) } else { text.parse().ok() };
    let range = end(first, 0)?..=end(last, u16::MAX)?;
    ((first, last) != ("", "")).then_some(range)
}

/// `100 TO 200`, then perhaps a start and a step. The lines start where they did by default.
fn partial_renumbering(text: &str) -> Option<Extra<'_>> {
    let mut fields = text.split(',');
    let part = range(fields.next()?)?;
    let mut number =
        |default: u16| fields.next().map_or(Some(default), |it| it.trim().parse().ok());
    let (start, step) = (number(if *part.start() == 0 { 10 } else { *part.start() })?, number(10)?);
    fields.next().is_none().then_some(Extra::Renumber { part: Some(part), start, step })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Option<Result<Extra<'_>, &'static str>> {
        super::parse(Dialect::Spectrum, text)
    }

    #[test]
    fn a_range_has_three_spellings_and_may_be_open() {
        for text in ["DELETE 10 TO 50", "delete 10-50", "DELETE 10, 50"] {
            assert_eq!(parse(text), Some(Ok(Extra::Delete(10..=50))), "{text}");
        }
        assert_eq!(parse("DELETE TO 50"), Some(Ok(Extra::Delete(0..=50))));
        for text in ["DELETE", "DELETE -", "DELETE x", "AUTO 10,0", "RENUMBER 1 TO 2,3,4,5"] {
            assert!(matches!(parse(text), Some(Err(_))), "{text}");
        }
        assert_eq!(super::parse(Dialect::Ts2068, "DELETE 10,50"), None);
    }

    #[test]
    fn commands_are_read_in_any_case() {
        assert_eq!(parse(" edit20 "), Some(Ok(Extra::Edit(Some(20)))));
        assert_eq!(parse("Help go to"), Some(Ok(Extra::Help("go to"))));
        assert_eq!(parse("HELP <="), Some(Ok(Extra::Help("<="))));
        assert_eq!(
            parse("RENUMBER 100, 5"),
            Some(Ok(Extra::Renumber { part: None, start: 100, step: 5 }))
        );
        assert!(matches!(parse("EDIT 99999"), Some(Err(_))));
    }

    #[test]
    fn the_words_are_still_free_as_names() {
        for text in ["LET quit=1", "10 PRINT help", "helper", "vars=2", "help=1", "find=1", ""] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
