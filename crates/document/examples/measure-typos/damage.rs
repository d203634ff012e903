//! What printers, scanners and typists do to a line.

use fastrand::Rng;
use zxbasic_syntax::{Dialect, Keyword};

type Wrap = fn(&str) -> Vec<String>;

pub(crate) const WRAPS: [(&str, Wrap); 8] = [
    ("cut at 32", |line| cut(line, 32, "")),
    ("cut at 32, trimmed", |line| trimmed(cut(&as_listed(line), 32, ""))),
    ("cut at 40, indented, trimmed", |line| trimmed(cut(line, 40, "     "))),
    ("after spaces, 40", |line| after_spaces(line, 40)),
    ("at words, 32", |line| at_words(line, 32, "", true)),
    ("at words, 40, indented", |line| at_words(line, 40, "    ", true)),
    ("at words, 40, long words whole", |line| at_words(line, 40, "", false)),
    ("at words, 72", |line| at_words(line, 72, "", false)),
];

const LOOK_ALIKES: [&str; 5] = ["O0", "lI1", "S5$", "B8", ";:,"];

fn as_listed(line: &str) -> String {
    " ".repeat(4_usize.saturating_sub(line.bytes().take_while(u8::is_ascii_digit).count())) + line
}

fn trimmed(rows: Vec<String>) -> Vec<String> {
    rows.iter().map(|row| row.trim_end().to_owned()).collect()
}

fn cut(line: &str, width: usize, indent: &str) -> Vec<String> {
    let all: Vec<_> = line.chars().collect();
    let (first, rest) = all.split_at(width.min(all.len()));
    let rest =
        rest.chunks(width - indent.len()).map(|it| indent.to_owned() + &String::from_iter(it));
    [String::from_iter(first)].into_iter().chain(rest).collect()
}

/// Keeps every space, as `fold -s` does.
fn after_spaces(line: &str, width: usize) -> Vec<String> {
    let (mut rows, mut rest) = (Vec::new(), line);
    while let Some((most, _)) = rest.char_indices().nth(width) {
        let (row, after) = rest.split_at(rest[..most].rfind(' ').map_or(most, |space| space + 1));
        rows.push(row.to_owned());
        rest = after;
    }
    rows.push(rest.to_owned());
    rows
}

/// Drops all the spaces at each break, as a mail program does.
fn at_words(line: &str, width: usize, indent: &str, cuts_words: bool) -> Vec<String> {
    let (mut rows, mut row) = (Vec::new(), String::new());
    let length = |text: &str| text.chars().count();
    for word in line.split(' ') {
        let is_cut = cuts_words && length(word) > width - indent.len();
        let is_full = length(&row) + if is_cut { 1 } else { length(word) } > width;
        if is_full && !word.is_empty() && !row.trim().is_empty() {
            rows.push(std::mem::replace(&mut row, indent.to_owned()));
        }
        for character in word.chars() {
            if is_cut && length(&row) == width {
                rows.push(std::mem::replace(&mut row, indent.to_owned()));
            }
            row.push(character);
        }
        row.push(' ');
    }
    rows.push(row);
    trimmed(rows)
}

/// The line with one slip of a kind chosen at random, if it has a place for that.
pub(crate) fn slip(line: &str, random: &mut Rng) -> Option<(&'static str, String)> {
    let code = line.find("REM").map_or(line, |at| &line[..at + 3]);
    let is_outside = |at: usize| code[..at].matches('"').count().is_multiple_of(2);
    let number = line.bytes().take_while(u8::is_ascii_digit).count();
    let group = |it: char| LOOK_ALIKES.into_iter().find(|group| group.contains(it));
    let is_in_keyword = |at: usize| {
        let start = code[..at].trim_end_matches(|it: char| it.is_ascii_uppercase()).len();
        let mut words = code[start..]
            .split_inclusive('$')
            .flat_map(|it| it.split(|it: char| !it.is_ascii_uppercase() && it != '$'));
        let word = words.next().unwrap_or_default();
        let is_keyword = |&it: &Dialect| Keyword::from_spelling(it, word).is_some();
        ["GO", "SUB", "DEF"].contains(&word) || Dialect::ALL.iter().any(is_keyword)
    };
    let kinds = [
        "look-alike",
        "look-alike",
        "look-alike",
        "wrong letter",
        "lost letter",
        "extra letter",
        "lost quote",
        "lost bracket",
        "line number",
    ];
    let kind = random.choice(kinds)?;
    let suits = |&(at, it): &(usize, char)| match kind {
        "lost quote" => it == '"',
        _ if !is_outside(at) => false,
        "look-alike" => at >= number && group(it).is_some(),
        "line number" => at < number && group(it).is_some(),
        "lost bracket" => "()".contains(it),
        _ => it.is_ascii_uppercase() && is_in_keyword(at),
    };
    let places: Vec<_> = code.char_indices().filter(suits).collect();
    let (at, old) = random.choice(places)?;
    let new = match kind {
        "look-alike" | "line number" => {
            random.choice(Vec::from_iter(group(old)?.chars().filter(|&it| it != old)))?.to_string()
        }
        "wrong letter" => random.uppercase().to_string(),
        "extra letter" => format!("{old}{}", random.uppercase()),
        _ => String::new(),
    };
    Some((kind, [&line[..at], &new, &line[at + 1..]].concat()))
}
