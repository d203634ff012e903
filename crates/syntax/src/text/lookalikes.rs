//! Tells a comment that was meant as a directive from an ordinary one.

use crate::{Dialect, Keyword};

/// Directives of other tools, and ours in other spellings.
const FOREIGN: [&str; 17] = [
    "auto",
    "auto-start",
    "autoline",
    "autorun",
    "autostart",
    "bank",
    "bankfile",
    "define",
    "endif",
    "ifdef",
    "ifndef",
    "import",
    "incbin",
    "include",
    "pragma",
    "require",
    "undef",
];

/// What to say of `#name value`, which was not obeyed, if it looks as if it was meant to be.
pub(super) fn complaint(name: &str, value: &str) -> Option<&'static str> {
    if is_malformed(name, value) {
        return Some("this directive's value makes no sense, so the line is ignored");
    }
    is_unknown(name, value)
        .then_some("this looks like a directive that zxbasic does not know, so the line is ignored")
}

fn is_malformed(name: &str, value: &str) -> bool {
    let has_digits = value.starts_with(|c: char| c.is_ascii_digit());
    match name {
        "escapes:" => has_at_most(1, value),
        "autostart" | "autoline" => has_digits || has_at_most(1, value),
        "false-length" | "hidden" | "tail" | "variables" | "parameters" => has_digits,
        "Var" => value.contains(':') && value.contains('='),
        "!basic-start" | "!basic-vars" => true,
        _ => false,
    }
}

fn is_unknown(name: &str, value: &str) -> bool {
    let (name, value) = name.split_once('=').filter(|_| value.is_empty()).unwrap_or((name, value));
    if let Some(word) = name.strip_prefix('!') {
        return is_word(word) && (has_at_most(1, value) || word.contains('-') || word == "dfile");
    }
    if FOREIGN.iter().any(|known| known.eq_ignore_ascii_case(name.trim_end_matches(':'))) {
        let is_prose = !has_at_most(2, value) || value.starts_with("the ");
        return !is_prose || is_argument(value) || value.contains('=');
    }
    // A statement that is commented out has an argument too.
    let is_keyword = |&dialect: &Dialect| Keyword::from_spelling(dialect, name).is_some();
    is_word(name) && is_argument(value) && !Dialect::ALL.iter().any(is_keyword)
}

fn has_at_most(words: usize, value: &str) -> bool {
    value.split_whitespace().nth(words).is_none()
}

fn is_word(name: &str) -> bool {
    (2..=24).contains(&name.len())
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| matches!(c, 'a'..='z' | '0'..='9' | '-' | '_'))
}

/// Numbers, a label or a quoted name.
fn is_argument(value: &str) -> bool {
    let is_number = value.starts_with(|c: char| c.is_ascii_digit() || c == '$')
        && value.chars().all(|c| c.is_ascii_hexdigit() || ", x$".contains(c));
    is_number
        || value.starts_with('@') && has_at_most(1, value)
        || value.starts_with(['"', '<']) && value.ends_with(['"', '>'])
}
