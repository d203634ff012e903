//! The small changes that may undo a slip, each with the cost of that slip.

use std::ops::Range;

use super::looks::{self, STRAY, STUMBLE, Word};
use super::usage::Usage;
use crate::text::spacing::Draft;
use crate::{Dialect, Keyword};

/// The cost of a lost quote or bracket.
const LOST_PAIR: f32 = 5.0;
/// The cost of a straight quote that has become a curly one.
const CURLED: f32 = 1.0;
/// The cost of any other lost sign.
const LOST_SIGN: f32 = 11.0;
const LOST_KEYWORD: f32 = 13.0;
/// The cost of a character that is extra. A text is likelier without any one of them, so it is high.
const EXTRA: f32 = 20.0;
/// How many bytes before a fault its slip is looked for.
const REACH: usize = 160;

pub(super) struct Guess {
    pub(super) range: Range<usize>,
    pub(super) new: String,
    pub(super) bits: f32,
}

impl Guess {
    pub(super) fn applied_to(&self, text: &str) -> String {
        [&text[..self.range.start], &self.new, &text[self.range.end..]].concat()
    }
}

/// The guesses about one piece of text.
pub(super) struct Guesses<'a> {
    dialect: Dialect,
    text: &'a str,
    /// For each byte, whether it is inside a string or a remark.
    is_literal: Vec<bool>,
    /// For each byte, whether it is past the start of an escape.
    is_in_escape: Vec<bool>,
    /// Names such as `DRAW_BOARD`, which other BASICs have and no guess may touch.
    joined_names: Vec<Range<usize>>,
    quotes: usize,
    pub(super) all: Vec<Guess>,
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "$|!§@".contains(character)
}

/// The names that have an underscore inside them, but for a keyword such as `GO_TO`.
fn joined_names(text: &str, dialect: Dialect) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let words = text.split_inclusive(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    words.filter_map(move |piece| {
        let word = piece.trim_end_matches(|it: char| !it.is_ascii_alphanumeric());
        let range = start..start + word.len();
        start += piece.len();
        let spaced = || word.replace('_', " ").to_ascii_uppercase();
        (word.starts_with(char::is_alphabetic)
            && word.contains('_')
            && Keyword::from_spelling(dialect, &spaced()).is_none())
        .then_some(range)
    })
}

impl<'a> Guesses<'a> {
    pub(super) fn new(text: &'a str, draft: &Draft) -> Self {
        let (mut is_literal, mut quotes) = (vec![false; text.len() + 1], 0);
        let mut is_in_escape = is_literal.clone();
        let typed = draft.typing.ascii.iter().zip(&draft.typing.origins).enumerate();
        for (index, (&ascii, origin)) in typed {
            let is_in_remark = draft.tokenised.is_in_remark(index);
            let is_quote = ascii == b'"' && !is_in_remark;
            quotes += usize::from(is_quote);
            is_in_escape[(origin.start + 1).min(origin.end)..origin.end].fill(true);
            is_literal[origin.start..origin.end].fill(is_in_remark || quotes % 2 == 1 && !is_quote);
        }
        let dialect = draft.tokenised.line.dialect();
        Self {
            dialect,
            joined_names: joined_names(text, dialect).filter(|it| !is_literal[it.start]).collect(),
            text,
            is_literal,
            is_in_escape,
            quotes,
            all: Vec::new(),
        }
    }

    pub(super) fn lacks_quote(&self) -> bool {
        self.quotes % 2 == 1
    }

    fn add(&mut self, range: Range<usize>, new: impl Into<String>, bits: f32) {
        let next = self.joined_names.partition_point(|name| name.end <= range.start);
        if self.joined_names.get(next).is_none_or(|name| range.end <= name.start) {
            self.all.push(Guess { range, new: new.into(), bits });
        }
    }

    /// The characters in a range that are not inside a literal.
    fn code(&self, range: Range<usize>) -> Vec<(Range<usize>, char)> {
        let start = self.text.floor_char_boundary(range.start);
        let all = self.text[start..]
            .char_indices()
            .map(|(at, it)| (start + at..start + at + it.len_utf8(), it));
        all.take_while(|it| it.0.start < range.end)
            .filter(|it| !self.is_literal[it.0.start])
            .collect()
    }

    /// The runs of letters and digits that start in a range.
    fn words(&self, range: Range<usize>) -> Vec<Range<usize>> {
        let starts = self
            .code(range)
            .into_iter()
            .filter(|(at, it)| is_in_word(*it) && !self.text[..at.start].ends_with(is_in_word));
        let end = |start: usize| {
            self.text[start..].find(|it| !is_in_word(it)).map_or(self.text.len(), |it| start + it)
        };
        starts.map(|(at, _)| at.start..end(at.start)).collect()
    }

    /// Whether a place is not in the middle of a word or a number.
    fn is_boundary(&self, at: usize) -> bool {
        let is_joined = |it: char| it.is_alphanumeric() || it == '$';
        let is_in_word = || {
            self.text[..at].ends_with(char::is_alphanumeric)
                && !self.is_in_escape[at - 1]
                && self.text[at..].starts_with(is_joined)
        };
        // As in `LOAD "picCODE`.
        let starts_keyword =
            || ["CODE", "SCREEN$"].iter().any(|it| self.text[at..].starts_with(it));
        self.text.is_char_boundary(at)
            && !self.is_in_escape[at]
            && (!is_in_word() || starts_keyword())
    }

    /// All that may cure a fault in the statement that has this range.
    pub(super) fn for_fault(&mut self, statement: Range<usize>, fault: &Range<usize>) {
        let start = statement.start.saturating_sub(2).max(fault.start.saturating_sub(REACH));
        let end = statement.end.min(fault.end.min(fault.start + REACH) + 16);
        self.characters(start..end);

        self.keywords(start..end);
        self.numbers(start..end);
        self.curly_quotes(start..end);
        if self.lacks_quote() {
            self.quotes(fault);
        } else {
            self.brackets(statement.clone(), start..(fault.end + REACH).min(statement.end));
        }
        self.signs(start..end, fault);
        self.lost_keywords(statement, fault.start);
    }

    /// All that a name may have been meant as.
    pub(super) fn for_name(&mut self, name: Range<usize>, usage: &Usage) {
        self.characters(name.clone());
        // The reader takes `PRINTT a` for a name that starts with T.
        let glued = self.text[..name.start].trim_end_matches(is_in_word).len();
        self.keywords(glued..name.end);
        self.numbers(name.clone());
        let spelt = &self.text[name.clone()];
        let (seen, is_in_capitals) = (Word::new(spelt), !usage.prefers_lower_case());
        for known in usage.names.iter().filter(|it| it.len().max(spelt.len()) > 2) {
            if let Some(bits) = seen.cost_as(known) {
                self.add(name.clone(), in_case(known, is_in_capitals), bits);
            }
        }
    }

    fn characters(&mut self, range: Range<usize>) {
        for (at, seen) in self.code(range) {
            // Any other letter is worth having only as part of a keyword.
            let is_useful = |meant: char, bits| !meant.is_alphabetic() || bits < looks::FAINTEST;
            for (meant, bits) in looks::alike(seen) {
                if is_useful(meant, bits) && !"[]{}|!~_@&%?`".contains(meant) {
                    self.add(at.clone(), meant, bits);
                }
            }
        }
    }

    fn numbers(&mut self, range: Range<usize>) {
        for word in self.words(range) {
            if let Some((digits, bits)) =
                looks::number(&self.text[word.clone()]).filter(|it| it.1 > 0.0)
            {
                self.add(word, digits, bits);
            }
        }
    }

    fn keywords(&mut self, range: Range<usize>) {
        let words = self.words(range.start..range.end + 4);
        for (index, word) in words.iter().enumerate().filter(|it| it.1.start < range.end) {
            self.respell(word.clone());
            // As in `GO TP`, `PR INT` and `PR.NT`.
            if let Some(next) = words.get(index + 1).filter(|next| next.start == word.end + 1) {
                self.respell(word.start..next.end);
            }
            // As in `GOTP100` and `1T0`.
            let spelt = &self.text[word.clone()];
            let is_digit = |it: char| it.is_ascii_digit();
            let (head, tail) =
                (spelt.trim_end_matches(is_digit), spelt.trim_start_matches(is_digit));
            if head.len() < spelt.len() {
                self.respell(word.start..word.start + head.len());
            }
            if tail.len() < spelt.len() {
                self.respell(word.end - tail.len()..word.end);
            }
        }
    }

    fn respell(&mut self, range: Range<usize>) {
        let spelt = &self.text[range.clone()];
        if !(1..=12).contains(&spelt.len()) {
            return;
        }
        let count = |is_of_case: fn(&u8) -> bool| spelt.bytes().filter(is_of_case).count();
        let has_capitals =
            self.text.as_bytes().windows(2).any(|it| it.iter().all(u8::is_ascii_uppercase));
        let is_in_capitals = count(u8::is_ascii_uppercase) >= count(u8::is_ascii_lowercase)
            || has_capitals && spelt.len() < 3;
        let seen = Word::new(spelt);
        for keyword in Keyword::all(self.dialect) {
            let (own, full) = (keyword.spelling(self.dialect), keyword.full_spelling());
            let own = own.trim_end_matches([' ', '#']);
            let closed_up = own.contains(' ').then(|| own.replace(' ', ""));
            let spellings = [
                Some(own),
                closed_up.as_deref(),
                Some(full).filter(|it| !it.starts_with(own) || *it == "RANDOMIZE" && own != full),
            ];
            let costs =
                spellings.into_iter().flatten().filter_map(|it| Some((it, seen.cost_as(it)?)));
            if let Some((meant, bits)) = costs.min_by(|a, b| a.1.total_cmp(&b.1))
                && bits > 0.0
                && own.starts_with(char::is_alphabetic)
            {
                self.add(range.clone(), in_case(meant, is_in_capitals), bits);
            }
        }
    }

    fn quotes(&mut self, fault: &Range<usize>) {
        let places = fault.start.saturating_sub(4 * REACH)..=self.text.len().min(fault.end + 8);
        for at in
            places.chain([self.text.len()]).filter(|&at| self.is_boundary(at)).collect::<Vec<_>>()
        {
            // Of a run of one character, only the ends are worth trying.
            let run = self.text.as_bytes().get(at.wrapping_sub(1)..=at);
            if run.is_none_or(|pair| pair[0] != pair[1]) {
                self.add(at..at, '"', LOST_PAIR + self.crowding(at));
            }
            let rest = &self.text[at..];
            let stand_ins = [
                ("''", 3.0),
                ("'", 5.0),
                ("’", 5.0),
                ("‘", 5.0),
                ("*", 8.0),
                ("°", 8.0),
                ("`", 8.0),
            ];
            for (seen, bits) in stand_ins.into_iter().filter(|it| rest.starts_with(it.0)) {
                self.add(at..at + seen.len(), '"', bits);
            }
            // A scanner takes two apostrophes for a quote, and misses a space between two quotes.
            if rest.starts_with('"') {
                self.add(at..at + 1, "''", looks::FAINTEST);
            }
            if rest.starts_with("\"\"\"") {
                self.add(at + 1..at + 2, ' ', looks::CLOSE);
            }
            if rest.starts_with("\"\"") {
                self.add(at..at + 1, "", STUMBLE + 2.0);
            }
        }
    }

    /// A scanner curls some quotes and not others, so that one which ends a string may be read as
    /// part of it. It also sees one quote as both kinds.
    fn curly_quotes(&mut self, range: Range<usize>) {
        let (text, start) = (self.text, self.text.floor_char_boundary(range.start));
        let curly =
            text[start..text.floor_char_boundary(range.end).max(start)].match_indices(['“', '”']);
        for at in curly.map(|(at, quote)| start + at..start + at + quote.len()) {
            if text[..at.start].ends_with('"') || text[at.end..].starts_with('"') {
                self.add(at.clone(), "", looks::CLOSE);
            }
            self.add(at, '"', CURLED);
        }
    }

    /// What counts against a quote here: no lister leaves spaces at the end of a line, or puts a
    /// keyword's space inside its string.
    fn crowding(&self, at: usize) -> f32 {
        let (before, after) = self.text.split_at(at);
        let word = before.rsplit(|it| !is_in_word(it)).next().unwrap_or_default();
        let follows_keyword =
            Keyword::from_spelling(self.dialect, word).is_some() && !self.is_literal[at];
        let is_odd = after.starts_with(' ') && (follows_keyword || after.trim().is_empty());
        if is_odd { 10.0 + after.len().min(32) as f32 * f32::from(!follows_keyword) } else { 0.0 }
    }

    fn brackets(&mut self, statement: Range<usize>, range: Range<usize>) {
        let code = self.code(statement);
        let count = |bracket| code.iter().filter(|it| it.1 == bracket).count();
        let lost = match count('(').cmp(&count(')')) {
            std::cmp::Ordering::Less => '(',
            std::cmp::Ordering::Equal => return,
            std::cmp::Ordering::Greater => ')',
        };
        for at in range.start..=range.end {
            let is_in_literal = self.is_literal[at] || at > 0 && self.is_literal[at - 1];
            if !self.text.is_char_boundary(at) || is_in_literal {
                continue;
            }
            // The lister's spaces stand outside brackets, but for those round TO.
            let (before, after) = (&self.text[..at], &self.text[at..]);
            let is_misplaced = match lost {
                '(' => after.starts_with(' ') && !after.starts_with(" TO"),
                _ => {
                    before.ends_with(' ') && !before.ends_with("TO ")
                        || after.starts_with(' ') && before.ends_with("TO")
                }
            };
            if !is_misplaced {
                self.add(at..at, lost, LOST_PAIR);
            }
        }
    }

    /// A sign that is lost, or a character that is extra or out of place, close to the fault.
    fn signs(&mut self, range: Range<usize>, fault: &Range<usize>) {
        let near = fault.start.saturating_sub(3)..fault.end.min(fault.start + 8) + 1;
        for (at, seen) in self.code(range) {
            let is_doubled = self.text[at.end..].starts_with(seen);
            if is_doubled && seen != ' ' {
                self.add(at.clone(), "", if "()".contains(seen) { EXTRA } else { STRAY });
            }
            if !near.contains(&at.start) {
                continue;
            }
            let is_speck = ".,'`‘’_~|-".contains(seen);
            self.add(at.clone(), "", if is_speck || seen == ' ' { STRAY + 2.0 } else { EXTRA });
            for sign in [",", ";", ":", "=", "$", "*", "+", " "] {
                self.add(at.start..at.start, sign, LOST_SIGN);
            }
            if let Some(next) = self.text[at.end..].chars().next().filter(|it| {
                !(self.is_literal[at.end] || it.is_alphanumeric() && seen.is_alphanumeric())
            }) {
                self.add(at.start..at.end + next.len_utf8(), format!("{next}{seen}"), STRAY + 2.0);
            }
        }
        // A string's name without its `$` shows only where a string is wanted.
        for word in self.words(fault.start.saturating_sub(REACH)..fault.end + 1) {
            if word.len() == 1 {
                self.add(word.end..word.end, '$', LOST_SIGN);
            }
        }
    }

    fn lost_keywords(&mut self, statement: Range<usize>, fault: usize) {
        let go_to = format!("{} ", Keyword::GoTo.spelling(self.dialect));
        if statement.start == fault && self.text[..fault].trim_end().ends_with("THEN") {
            self.add(fault..fault, go_to, LOST_KEYWORD);
        }
        let target = self.text[fault..].split(['=', '(']).next().unwrap_or_default();
        // With an `=` put in as well, any lone word would make an assignment.
        let is_assignment = || self.text[statement.clone()].contains('=');
        if statement.start < fault {
            self.add(fault..fault, "THEN ", LOST_KEYWORD);
        } else if !target.trim_end().contains(' ') && is_assignment() {
            self.add(fault..fault, "LET ", LOST_KEYWORD);
        }
    }
}

fn in_case(word: &str, is_in_capitals: bool) -> String {
    if is_in_capitals { word.to_ascii_uppercase() } else { word.to_ascii_lowercase() }
}
