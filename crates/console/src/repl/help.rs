//! The pages that `HELP` shows.

use zxbasic_syntax::{Dialect, Keyword};

use crate::editor::Page;

/// The REPL's own commands: syntax, summary and example.
const COMMANDS: [[&str; 3]; 6] = [
    ["HELP [word]", "Explains a keyword or a command.", "HELP PRINT"],
    [
        "EDIT [line]",
        "Brings a line down to be changed: by default the one marked in the listing.",
        "EDIT 10",
    ],
    ["VARS", "Shows the variables and their values.", "VARS"],
    [
        "RENUMBER [start[,step]]",
        "Renumbers the lines and the jumps to them: by default from 10, in tens.",
        "RENUMBER 100,5",
    ],
    [
        "RECOVER",
        "Brings back a program that was not saved when NEW or LOAD replaced it, or when its terminal closed.",
        "RECOVER",
    ],
    ["QUIT", "Leaves. So does Ctrl-D on an empty line.", "QUIT"],
];

const KEYS: &str = "\
Left Right  a character
  with Ctrl a word
Home End    or Ctrl-A, Ctrl-E
Up Down     earlier lines
Ctrl-R      search them for the
            text typed so far
Tab         complete a keyword
PgUp PgDn   move in the listing
Enter alone show the listing
Ctrl-W      cut a word
Ctrl-U K    cut to start, end
Ctrl-Y      paste what was cut
Ctrl-G      graphics: 1-8 ▝▘▀▗▐▚▜
            Shift: inverse
            A-U: the UDGs
Esc         clear, or BREAK
F2          screenshot";

/// The page on `topic`, or a sentence saying that there is none.
pub(super) fn page(dialect: Dialect, topic: &str) -> Result<Page, String> {
    let topic = topic.to_uppercase();
    match &*topic {
        "" => return Ok(overview()),
        "KEYS" => return Ok(Page::titled("Keys").text(KEYS).clone()),
        "KEYWORDS" => {
            return Ok(Page::titled("Keywords").code(&spellings(dialect).join(", ")).clone());
        }
        _ => {}
    }
    if let Some([syntax, summary, example]) =
        COMMANDS.iter().find(|[syntax, ..]| syntax.split(' ').next() == Some(&topic))
    {
        return Ok(explanation(&topic, syntax, summary, example));
    }
    let keyword = ["", "$", " #"]
        .iter()
        .find_map(|end| Keyword::from_spelling(dialect, &format!("{topic}{end}")));
    match keyword {
        Some(keyword) => {
            let help = keyword.help_on(dialect);
            Ok(explanation(keyword.spelling(dialect), help.syntax, help.summary, help.example))
        }
        None => Err(format!("{topic} is not a keyword. HELP KEYWORDS lists them")),
    }
}

/// The keywords, in alphabetical order.
pub(super) fn spellings(dialect: Dialect) -> Vec<&'static str> {
    let mut spellings: Vec<_> =
        Keyword::all(dialect).map(|keyword| keyword.spelling(dialect)).collect();
    spellings.sort_unstable();
    spellings
}

fn overview() -> Page {
    let mut page = Page::titled(concat!("zxbasic ", env!("CARGO_PKG_VERSION")));
    page.text("\nA line with a number is stored; one without is run. Try:\n")
        .code("10 PRINT \"HELLO\"\nRUN\nSAVE \"hello\"\nLOAD \"hello\"")
        .text("\nBesides BASIC there are:\n");
    for [syntax, ..] in COMMANDS {
        page.code(syntax);
    }
    page.text("\nSee also:").code("HELP KEYWORDS, HELP KEYS");
    page
}

fn explanation(title: &str, syntax: &str, summary: &str, example: &str) -> Page {
    let mut page = Page::titled(title);
    page.text("").code(syntax).text("").text(summary).text("\nExample:").code(example);
    page
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::repl::extra;

    #[test]
    fn every_word_has_a_page_with_an_example() {
        for dialect in [Dialect::Spectrum, Dialect::Zx81] {
            for word in spellings(dialect).into_iter().chain(extra::WORDS) {
                let text = page(dialect, &word.to_lowercase()).unwrap().to_string();
                assert!(text.starts_with(word) && text.contains("Example:\n"), "{text}");
            }
        }
        assert!(page(Dialect::Zx81, "beep").is_err());
    }
}
