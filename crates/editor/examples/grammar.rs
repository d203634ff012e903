//! Prints the TextMate grammar that colours a listing before the language server has read it.

use std::cmp::Reverse;

use serde_json::json;
use zxbasic_syntax::{Dialect, Keyword};

/// A pattern for those of the keywords that are words.
fn pattern(is_wanted: impl Fn(Keyword) -> bool) -> String {
    // A later machine's keywords are names on the 48K, so those are left to the server.
    let bases = Dialect::ALL.iter().copied().filter(|&dialect| dialect.base() == dialect);
    let spellings = bases.flat_map(|dialect| {
        Keyword::all(dialect).filter(|&it| is_wanted(it)).map(move |it| it.spelling(dialect))
    });
    let mut words: Vec<_> =
        spellings.filter(|word| word.starts_with(char::is_alphabetic)).collect();
    words.sort_by_key(|&word| (Reverse(word.len()), word));
    words.dedup();
    let words = words.join("|").replace('$', r"\$").replace(' ', " ?");
    format!("(?i)(?<![a-z])(?:{words})(?![a-z$])")
}

fn main() {
    let escape = json!({"name": "constant.character.escape.zxbasic", "match": r"\\(?:\{[^}]*\}|[ .':]{2}|.)"});
    let grammar = json!({
        "name": "Sinclair BASIC",
        "scopeName": "source.zxbasic",
        "patterns": [
            {"name": "comment.line.number-sign.zxbasic", "match": r"^\s*#.*"},
            {"name": "entity.name.namespace.zxbasic", "match": r"^\s*\d+|@[\w.]+"},
            {
                "match": format!("({})(.*)", pattern(|keyword| keyword == Keyword::Rem)),
                "captures": {"1": {"name": "keyword.control.zxbasic"}, "2": {"name": "comment.line.zxbasic"}},
            },
            {"name": "string.quoted.double.zxbasic", "begin": "\"", "end": "\"|$", "patterns": [escape]},
            {"name": "support.function.zxbasic", "match": pattern(Keyword::is_function)},
            {"name": "keyword.control.zxbasic", "match": pattern(|keyword| !keyword.is_function())},
            {"name": "variable.other.zxbasic", "match": r"[A-Za-z][A-Za-z0-9]*\$?"},
            {"name": "constant.numeric.zxbasic", "match": r"(?:\d+\.?\d*|\.\d+)(?:[Ee][-+]?\d+)?"},
            escape,
        ],
    });
    println!("{grammar:#}");
}
