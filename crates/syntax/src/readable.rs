//! Codes as a person would read them, with no thought of reading them back.

use std::fmt::Write as _;

use crate::dialect::CharacterSet;
use crate::{Dialect, Keyword, character_set};

/// Any codes as text that is safe to show: keywords are spelt out and control codes are escaped.
pub fn to_text(dialect: Dialect, codes: &[u8]) -> String {
    let mut text = String::new();
    for &code in codes {
        match (character_set::to_char(dialect, code), Keyword::from_code(dialect, code)) {
            (Some(character), _) => text.push(character),
            (None, Some(keyword)) => {
                let before =
                    if has_space_before(keyword) && !text.is_empty() && !text.ends_with(' ') {
                        " "
                    } else {
                        ""
                    };
                text.extend([
                    before,
                    keyword.spelling(dialect),
                    if has_space_after(keyword) { " " } else { "" },
                ]);
            }
            (None, None) => push_code(dialect, code, &mut text),
        }
    }
    text
}

fn is_word(keyword: Keyword) -> bool {
    keyword.full_spelling().starts_with(char::is_alphabetic)
}

pub(crate) fn has_space_before(keyword: Keyword) -> bool {
    (Keyword::Or..Keyword::Stick).contains(&keyword) && is_word(keyword)
}

pub(crate) fn has_space_after(keyword: Keyword) -> bool {
    use Keyword::{Close, Free, Open, Pi};
    keyword > Pi && is_word(keyword) && !matches!(keyword, Open | Close | Free)
}

/// Appends the escape that gives a code by its number.
pub(crate) fn push_code(dialect: Dialect, code: u8, text: &mut String) {
    _ = match dialect.character_set() {
        CharacterSet::Spectrum => write!(text, r"\{{{code}}}"),
        CharacterSet::Zx81 => write!(text, r"\{code:02X}"),
    };
}
