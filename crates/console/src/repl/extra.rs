//! The commands that only the REPL has. No BASIC statement starts with a plain word, so they take
//! no name from programs.

pub(super) const WORDS: [&str; 6] = ["EDIT", "HELP", "QUIT", "RECOVER", "RENUMBER", "VARS"];

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Extra<'a> {
    /// Brings a line down to be edited: this one, or else the current one.
    Edit(Option<u16>),
    Help(&'a str),
    Quit,
    Recover,
    Renumber {
        start: u16,
        step: u16,
    },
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
pub(super) fn parse(text: &str) -> Option<Result<Extra<'_>, &'static str>> {
    let (word, rest) = first_word(text);
    // `help=1` lacks its LET, and is better told so.
    if rest.contains('=') && word != "HELP" || rest.starts_with('=') {
        return None;
    }
    let numbers: Option<Vec<u16>> =
        rest.split_terminator(',').map(|number| number.trim().parse().ok()).collect();
    Some(match (&*word, numbers.as_deref()) {
        ("HELP", _) => Ok(Extra::Help(rest)),
        ("EDIT", Some(&[])) => Ok(Extra::Edit(None)),
        ("EDIT", Some(&[line])) => Ok(Extra::Edit(Some(line))),
        ("EDIT", _) => Err("EDIT takes a line number"),
        ("RENUMBER", Some(&[])) => Ok(Extra::Renumber { start: 10, step: 10 }),
        ("RENUMBER", Some(&[start])) => Ok(Extra::Renumber { start, step: 10 }),
        ("RENUMBER", Some(&[start, step])) => Ok(Extra::Renumber { start, step }),
        ("RENUMBER", _) => Err("RENUMBER takes a start and a step, as in RENUMBER 100,5"),
        ("VARS", Some(&[])) => Ok(Extra::Vars),
        ("QUIT" | "EXIT", Some(&[])) => Ok(Extra::Quit),
        ("RECOVER", Some(&[])) => Ok(Extra::Recover),
        ("VARS" | "QUIT" | "RECOVER", _) => Err(NOTHING_MAY_FOLLOW),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_are_read_in_any_case() {
        assert_eq!(parse(" edit20 "), Some(Ok(Extra::Edit(Some(20)))));
        assert_eq!(parse("Help go to"), Some(Ok(Extra::Help("go to"))));
        assert_eq!(parse("HELP <="), Some(Ok(Extra::Help("<="))));
        assert_eq!(parse("RENUMBER 100, 5"), Some(Ok(Extra::Renumber { start: 100, step: 5 })));
        assert!(matches!(parse("EDIT 99999"), Some(Err(_))));
    }

    #[test]
    fn the_words_are_still_free_as_names() {
        for text in ["LET quit=1", "10 PRINT help", "helper", "vars=2", "help=1", ""] {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
