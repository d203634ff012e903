//! The pages that `HELP` shows.

use zxbasic_syntax::{Dialect, Keyword};

use crate::editor::Page;

/// The REPL's own commands: syntax, summary and example.
const COMMANDS: [[&str; 3]; 11] = [
    ["HELP [word]", "Explains a keyword or a command.", "HELP PRINT"],
    [
        "EDIT [line|ALL]",
        "Brings a line down to be changed: by default the one marked in the listing. ALL opens the program in $EDITOR.",
        "EDIT 10",
    ],
    [
        "AUTO [start[,step]]",
        "Offers each line's number. Enter on a number alone stops it.",
        "AUTO 100,5",
    ],
    [
        "FIND text",
        "Lists the lines that have the text, whatever its case and spaces.",
        "FIND score",
    ],
    [
        "DELETE first TO last",
        "Deletes those lines. Either end may be left out.",
        "DELETE 100 TO 200",
    ],
    ["UNDO", "Takes back the last change to the program, up to 100 times.", "UNDO"],
    ["CHECK", "Finds the program's faults without running it.", "CHECK"],
    ["VARS", "Shows the variables and their values.", "VARS"],
    [
        "RENUMBER [start[,step]]",
        "Renumbers the lines and the jumps to them: by default from 10, in tens. RENUMBER 100 TO 200,500,5 does it to just those lines.",
        "RENUMBER 100,5",
    ],
    [
        "RECOVER",
        "Brings back a program that was not saved when NEW or LOAD replaced it, or when its terminal closed.",
        "RECOVER",
    ],
    ["QUIT", "Leaves. So does Ctrl-D on an empty line.", "QUIT"],
];

/// The debugger's, likewise.
const DEBUGGER_COMMANDS: [[&str; 3]; 11] = [
    [
        "BREAK [line[:n] [IF test]]",
        "Stops before a line, or its statement n. Alone, it lists the breakpoints and watches.",
        "BREAK 120 IF lives=0",
    ],
    ["UNBREAK [line[:n]]", "Removes a breakpoint, or all of them.", "UNBREAK 120"],
    [
        "WATCH value",
        "Stops when a variable, an array, an expression or the byte at an address changes.",
        "WATCH score",
    ],
    ["UNWATCH [value]", "Removes a watch, or all of them.", "UNWATCH score"],
    [
        "STEP [n|OVER|OUT]",
        "Runs one statement, or n. OVER takes a GO SUB as one, and OUT finishes the subroutine.",
        "STEP OVER",
    ],
    [
        "BACK [n|value]",
        "Goes back one statement, or n, or to the one that last changed a value.",
        "BACK score",
    ],
    ["REWIND", "Goes back to the previous breakpoint or watched change, or the start.", "REWIND"],
    [
        "FORGET",
        "After going back, drops what came next, so that other keys can be tried.",
        "FORGET",
    ],
    ["WHERE", "Shows the statement, the GO SUBs and the open FOR loops.", "WHERE"],
    ["? value", "Shows a value, and changes nothing.", "? CODE k$"],
    ["PROFILE", "Shows where the last run spent the real machine's time.", "PROFILE"],
];

const DEBUGGING: &str = "\
F5 pauses a run and goes on.
F6 back, F7 step, F8 over, F9 out
Enter alone does it again.
While paused, PRINT, LET and LIST leave the screen alone, and CONTINUE goes on. Other BASIC comes after a BREAK.";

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
F2          screenshot
F5          the debugger";

/// The page on `topic`, or a sentence saying that there is none.
pub(super) fn page(dialect: Dialect, topic: &str) -> Result<Page, String> {
    let topic = topic.to_uppercase();
    match &*topic {
        "" => return Ok(overview()),
        "KEYS" => return Ok(Page::titled("Keys").text(KEYS).clone()),
        "DEBUG" | "DEBUGGER" => return Ok(debugging()),
        "KEYWORDS" => {
            return Ok(Page::titled("Keywords").code(&spellings(dialect).join(", ")).clone());
        }
        _ => {}
    }
    let mut commands = COMMANDS.iter().chain(&DEBUGGER_COMMANDS);
    let command = commands.find(|[syntax, ..]| syntax.split(' ').next() == Some(&topic));
    let keyword_of = |dialect| {
        ["", "$", " #"]
            .iter()
            .find_map(|end| Keyword::from_spelling(dialect, &format!("{topic}{end}")))
    };
    match (keyword_of(dialect), command) {
        (Some(keyword), _) => {
            let help = keyword.help_on(dialect);
            let mut page =
                explanation(keyword.spelling(dialect), help.syntax, help.summary, help.example);
            // STEP is both, and so is the TS2068's DELETE.
            if let Some([syntax, summary, _]) = command {
                page.text("\nAs a command:").code(syntax).text(summary);
            }
            Ok(page)
        }
        (_, Some([syntax, summary, example])) => Ok(explanation(&topic, syntax, summary, example)),
        _ if let Some(other) = Dialect::ALL.iter().find(|&&other| keyword_of(other).is_some()) => {
            Err(format!(
                "{topic} is a keyword of the {}: choose that machine (in a shell, --machine {})",
                other.name(),
                other.id()
            ))
        }
        _ => Err(format!("{topic} is not a keyword. HELP KEYWORDS lists them")),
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
    page.text("\nSee also:").code("HELP KEYWORDS, HELP KEYS,\nHELP DEBUG");
    page
}

fn debugging() -> Page {
    let mut page = Page::titled("Debugging");
    page.text(DEBUGGING);
    for [syntax, summary, _] in DEBUGGER_COMMANDS {
        page.text("").code(syntax).text(summary);
    }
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
    use crate::repl::{debugging, extra};

    #[test]
    fn every_word_has_a_page_with_an_example() {
        for &dialect in Dialect::ALL {
            for word in spellings(dialect).into_iter().chain(extra::WORDS).chain(debugging::WORDS) {
                let text = page(dialect, &word.to_lowercase()).unwrap().to_string();
                assert!(text.starts_with(word) && text.contains("Example:\n"), "{text}");
            }
        }
        assert!(page(Dialect::Zx81, "beep").is_err());
    }
}
