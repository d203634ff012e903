//! Names that are never set, and look like a name that is, a number or a keyword.

use std::collections::HashMap;
use std::ops::Range;

use super::guesses::Guesses;
use super::ranking::{self, Repair};
use super::reader::Reader;
use super::slips::{Found, MOST_WORK, WORK_OF_GUESS, statement_round};
use super::symbols::{self, Symbol};
use super::usage::Usage;
use super::{Typo, TypoKind, looks};
use crate::text::Source;

use crate::tree::Span;

/// How many uses of such names are looked at in one listing.
const MOST_USES: usize = 1000;
/// A name in a longer statement is left alone.
const LONGEST_STATEMENT: usize = 1024;
/// Most guesses at a name are sound, and so are weighed as well as read.
const WEIGHT_OF_GUESS: usize = 8;

pub(super) fn find(source: &Source, unset: &[(usize, Span)]) -> Vec<Typo> {
    if unset.is_empty() {
        return Vec::new();
    }
    let lines = source.listing.program.lines();
    let symbols: Vec<_> = lines.iter().map(symbols::of).collect();
    let name_at = |(line, span): &(usize, Span)| {
        symbols.get(*line)?.iter().find(|it| it.is_name() && span.contains(&it.span.start))
    };
    let mut uses: HashMap<_, _> =
        unset.iter().filter_map(name_at).map(|it| (it.key(), 0)).collect();
    let mut suspects = Vec::new();
    for (index, line) in symbols.iter().enumerate() {
        // A function and its parameters are no variables, whatever their letters.
        for name in line.iter().filter(|it| it.is_name() && !is_of_function(line, it)) {
            if let Some(count) = uses.get_mut(&name.key()) {
                *count += 1;
                suspects.push((index, name));
            }
        }
    }
    let usage = Usage::new(lines, |it| uses.contains_key(&it.key()));
    let mut speller = Speller { reader: Reader::of(source), usage, work: 0 };
    let typo = |(index, name): (usize, &Symbol)| {
        let row = &source.passages[index].row;
        speller.spend(2 * row.parts.iter().map(Range::len).sum::<usize>())?;
        let range = source.tokenised(index)?.text_range(&name.span);
        let part =
            row.parts.iter().find(|part| part.start <= range.start && range.end <= part.end)?;
        let range = range.start - part.start..range.end - part.start;
        let found =
            speller.respell(&source.text.as_str()[part.clone()], range, uses[&name.key()])?;
        found.placed(&source.text, std::slice::from_ref(part), source.written(row.number))
    };
    suspects.into_iter().take(MOST_USES).filter_map(typo).collect()
}

fn is_of_function(line: &[Symbol], name: &Symbol) -> bool {
    use crate::Keyword::{DefFn, Fn};
    use symbols::Class::{End, Keyword, Sign};
    let before = &line[..line.partition_point(|it| it.span.start < name.span.start)];
    let start = before.iter().rposition(|it| it.class == End).map_or(0, |end| end + 1);
    let mut head = line[start..].iter().take_while(|it| it.class != Sign(b'='));
    before.last().is_some_and(|it| it.class == Keyword(Fn))
        || line[start].class == Keyword(DefFn) && head.any(|it| it.key() == name.key())
}

struct Speller<'a> {
    reader: Reader<'a>,
    usage: Usage,
    work: usize,
}

impl Speller<'_> {
    /// `None` once too many bytes have been read.
    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.work = self.work.saturating_add(bytes);
        (self.work < MOST_WORK).then_some(())
    }

    /// What may be meant by the name at `name`, which the program has `uses` times.
    fn respell(&mut self, statements: &str, name: Range<usize>, uses: usize) -> Option<Found> {
        let starts = self.reader.read(statements).statement_starts();
        let piece = Some(statement_round(statements, &starts, name.start))
            .filter(|it| it.len() <= LONGEST_STATEMENT && name.end <= it.end)?;
        let old = &statements[piece.clone()];
        let within = name.start - piece.start..name.end - piece.start;
        let mut guesses = Guesses::new(old, &self.reader.read(old));
        guesses.for_name(within.clone(), &self.usage);
        self.spend(guesses.all.len() * WEIGHT_OF_GUESS * (old.len() + WORK_OF_GUESS))?;
        let as_read = Reader { is_crunched: true, ..self.reader }.read(old);
        let strangers = self.usage.strangers(&symbols::of(&as_read.tokenised.line));
        let repairs = guesses.all.iter().filter_map(|guess| {
            let text = guess.applied_to(old);
            let draft = self.reader.read(&text);
            let repair = draft
                .faults()
                .is_empty()
                .then(|| Repair::new(text, &draft, guess.bits, &self.usage));
            repair.filter(|it| it.strangers < strangers)
        });
        let mut repairs = ranking::in_order(repairs.collect());
        // How often the program has each name is no reason to choose between two that look alike.
        repairs.sort_by_key(|it| it.slip_bits > looks::CLOSE);
        ranking::keep_rivals(&mut repairs, |best, it| {
            best.slip_bits > looks::CLOSE || it.slip_bits <= looks::CLOSE
        });
        let best = repairs.first()?;
        let is_telling = self.is_telling(&old[within], &best.change(old).1, best.slip_bits, uses);
        let in_line = |repair: &Repair| {
            let (range, new) = repair.change(old);
            (piece.start + range.start..piece.start + range.end, new)
        };
        let changes: Vec<_> = repairs.iter().map(in_line).collect();
        let is_shown = is_telling || name.len() > 1 || "OolIi".contains(&statements[name.clone()]);
        let is_certain = is_telling && changes.len() == 1;
        is_shown.then_some(Found { kind: TypoKind::Name, fault: name, changes, is_certain })
    }

    /// Whether a likeness is too close to be chance. A short name may just have lost its `LET`.
    fn is_telling(&self, seen: &str, meant: &str, bits: f32, uses: usize) -> bool {
        let is_out_of_case = self.usage.prefers_lower_case() && !seen.contains(char::is_lowercase);
        let letters = |word: &str| word.replace(|it: char| it.is_ascii_digit(), "").to_lowercase();
        let has_prefix = |long: &str, short: &str| {
            long.get(1..) == Some(short) && self.usage.names.contains(&meant.to_lowercase())
        };
        match seen.trim_end_matches('$').len() {
            1 if matches!(seen, "O" | "l") => bits <= looks::CLOSE,
            1 => bits <= looks::CLOSE && (is_out_of_case || seen == "I" && uses == 1),
            2 => bits <= 2.0 * looks::CLOSE && (bits <= looks::CLOSE || is_out_of_case),
            // `score1` and `score2` are two things, and so are `count` and `xcount`.
            _ => {
                letters(seen) != letters(meant)
                    && !(has_prefix(seen, meant) || has_prefix(meant, seen))
            }
        }
    }
}
