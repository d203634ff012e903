//! Searches for the cheapest change that makes a faulty statement sound.

use std::collections::HashSet;
use std::ops::Range;

use super::guesses::Guesses;
use super::ranking::{self, CLEAR_LEAD, Repair};
use super::reader::Reader;
use super::usage::Usage;
use super::{Suggestion, Typo, TypoKind, looks};
use crate::Program;
use crate::text::Source;
use crate::text::decoded::Text;
use crate::text::outline::{digits, trim_start};
use crate::text::spacing::Draft;
use crate::text::tokeniser::Tokenised;
use crate::text::typing::Style;

/// How many slips one statement may have.
const MOST_SLIPS: usize = 5;
/// How many half-mended statements are followed up at each step.
const BEAM: usize = 3;
/// The cost of a fault that a repair leaves in the next statement.
const FAULT_LEFT: f32 = 16.0;
/// A longer piece of a line is not searched.
const LONGEST_PIECE: usize = 8192;
/// How many bytes are read in trying guesses for one listing, which takes a few seconds.
pub(super) const MOST_WORK: usize = 40 << 20;
/// What trying a guess takes besides its bytes.
pub(super) const WORK_OF_GUESS: usize = 64;

pub(super) fn find(source: &Source, is_left_out: &dyn Fn(usize) -> bool) -> Vec<Typo> {
    let mut faulty: Vec<_> =
        source.passages.iter().filter(|it| !it.line.slips().is_empty()).collect();
    faulty.retain(|it| !is_left_out(source.text.line_at(it.row.digits.start).0 + 1));
    if faulty.is_empty() || source.is_sound() {
        return Vec::new();
    }
    faulty.sort_by_key(|it| it.row.digits.start);
    let usage = Usage::new(source.listing.program.lines(), |_| false);
    let reader = Reader::of(source);
    let mut search = Search { reader, usage: &usage, work: 0 };
    let mut typos = Vec::new();
    for passage in faulty {
        let parts = &passage.row.parts;
        let statements: String = parts.iter().map(|it| &source.text.as_str()[it.clone()]).collect();
        // A name such as `len` is no fault, though it takes a second reading to see that.
        search.reader.is_crunched =
            reader.is_crunched || reader.faults(&statements).len() > passage.line.slips().len();
        let found = search.line(&statements).into_iter();
        typos.extend(
            found.filter_map(|it| {
                it.placed(&source.text, parts, source.written(passage.row.number))
            }),
        );
    }
    typos
}

/// The slips in a line that was typed at a prompt, where this program is in memory.
pub fn typos_in_line(program: &Program, typed: &str) -> Vec<Typo> {
    let (style, usage) = (Style::native(program.dialect()), Usage::new(program.lines(), |_| false));
    let content = trim_start(typed);
    let statements = typed.len() - content.len() + digits(content)..typed.len();
    let number = content[..digits(content)].parse().ok();
    let reader = Reader { style: &style, is_crunched: false };
    let found = Search { reader, usage: &usage, work: 0 }.line(&typed[statements.clone()]);
    let (text, parts) = (Text::typed(typed), [statements]);
    found.into_iter().filter_map(|it| it.placed(&text, &parts, number)).collect()
}

/// A typo whose ranges are those of a line's statements.
pub(super) struct Found {
    pub(super) kind: TypoKind,
    pub(super) fault: Range<usize>,
    pub(super) changes: Vec<(Range<usize>, String)>,
    pub(super) is_certain: bool,
}

impl Found {
    /// The same in the text that has the statements in these parts, unless a change spans two.
    pub(super) fn placed(
        self,
        text: &Text,
        parts: &[Range<usize>],
        number: Option<u16>,
    ) -> Option<Typo> {
        let in_file = |range: &Range<usize>| {
            let mut before = 0;
            parts.iter().find_map(|part| {
                let start = range.start.checked_sub(before);
                before += part.len();
                let start = part.start + start.filter(|_| range.end <= before)?;
                Some(start..start + range.len())
            })
        };
        let suggestion = |(range, new)| Some(Suggestion::new(text, in_file(&range)?, new));
        let suggestions = self.changes.into_iter().map(suggestion).collect::<Option<Vec<_>>>()?;
        let place = text.place(in_file(&self.fault).unwrap_or(suggestions.first()?.range.clone()));
        Some(Typo { kind: self.kind, number, place, suggestions, is_certain: self.is_certain })
    }
}

struct Search<'a> {
    reader: Reader<'a>,
    usage: &'a Usage,
    work: usize,
}

/// A piece of text that is not yet sound.
struct Attempt {
    text: String,
    bits: f32,
    /// How far from the end its first fault is.
    rest: usize,
}

impl Search<'_> {
    /// Takes the faults from left to right, each with the likeliest repair made to those before.
    fn line(&mut self, statements: &str) -> Vec<Found> {
        let (mut text, mut all) = (statements.to_owned(), Vec::new());
        // How many bytes at the end have not been changed, and how many not searched.
        let (mut unchanged, mut unsearched) = (text.len(), text.len() + 1);
        while self.work < MOST_WORK {
            self.work += text.len();
            let draft = self.reader.read(&text);
            let is_new = |it: &Range<usize>| text.len() - it.start < unsearched;
            let Some(fault) = draft.faults().into_iter().find(is_new) else { break };
            let piece = piece_round(&text, &draft, &fault);
            let old = &text[piece.clone()];
            let mut repairs =
                if old.len() > LONGEST_PIECE { Vec::new() } else { self.repairs(old) };
            // A search that was cut short may have missed the best.
            if self.work >= MOST_WORK {
                break;
            }
            ranking::keep_rivals(&mut repairs, |best, it| it.bits < best.bits + CLEAR_LEAD);
            unsearched = text.len() - fault.start;
            let Some(best) = repairs.first() else {
                // Without its quote, what follows is read inside out.
                if Guesses::new(&text, &draft).lacks_quote() {
                    break;
                }
                continue;
            };
            let original = |at: usize| statements.len().checked_sub(text.len() - at);
            let in_line = |repair: &Repair| {
                let (range, new) = repair.change(old);
                let start =
                    Some(piece.start + range.start).filter(|start| text.len() - start <= unchanged);
                let start = original(start?)?;
                Some((start..start + range.len(), new))
            };
            let Some(changes) = repairs.iter().map(in_line).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let is_plain = best.slip_bits <= looks::CLOSE + 1.0 && best.strangers == 0;
            if !is_plain && is_meant(&text, &draft, &fault) {
                continue;
            }
            let start = original(fault.start).unwrap_or(0);
            unchanged = statements.len() - changes[0].0.end;
            unsearched = unsearched.min(unchanged + 1);
            let is_certain =
                changes.len() == 1 && !(best.quotes_code && changes[0].1.contains('"'));
            all.push(Found {
                kind: TypoKind::Slip,
                fault: start..start + fault.len(),
                changes,
                is_certain,
            });
            text.replace_range(piece, &best.text);
        }
        all
    }

    /// The ways to cure the first fault of a piece, the likeliest first.
    fn repairs(&mut self, piece: &str) -> Vec<Repair> {
        let faults = self.reader.faults(piece).len();
        let (mut repairs, mut tried) = (Vec::<Repair>::new(), HashSet::new());
        let mut attempts = vec![Attempt { text: piece.to_owned(), bits: 0.0, rest: piece.len() }];
        for _ in 0..MOST_SLIPS {
            let mut further = Vec::new();
            for attempt in &attempts {
                self.try_guesses(attempt, faults, &mut tried, &mut repairs, &mut further);
            }
            let cheapest = repairs
                .iter()
                .filter(|it| !it.quotes_code)
                .map(|it| it.slip_bits)
                .fold(f32::MAX, f32::min);
            further.retain(|it| it.bits + looks::CLOSE < cheapest);
            // Getting further is worth a little.
            let promise = |it: &Attempt| it.bits + it.rest as f32 / 8.0;
            further.sort_by(|a, b| promise(a).total_cmp(&promise(b)));
            further.truncate(BEAM);
            attempts = further;
        }
        ranking::in_order(repairs)
    }

    fn try_guesses(
        &mut self,
        attempt: &Attempt,
        faults: usize,
        tried: &mut HashSet<String>,
        repairs: &mut Vec<Repair>,
        further: &mut Vec<Attempt>,
    ) {
        let (old, draft) = (&attempt.text, self.reader.read(&attempt.text));
        let Some(fault) = draft.faults().into_iter().next() else { return };
        let mut guesses = Guesses::new(old, &draft);
        guesses.for_fault(statement_round(old, &draft.statement_starts(), fault.start), &fault);
        guesses.all.sort_by(|a, b| a.bits.total_cmp(&b.bits));
        // Several slips in one statement come from a scanner, and so look like what was meant.
        let most_bits = if attempt.bits > 0.0 { looks::STRAY } else { f32::MAX };
        for guess in guesses.all.iter().take_while(|it| it.bits <= most_bits) {
            let text = guess.applied_to(old);
            if self.work >= MOST_WORK || !tried.insert(text.clone()) {
                continue;
            }
            self.work += (text.len() + WORK_OF_GUESS) * if self.reader.is_crunched { 8 } else { 1 };
            let (draft, bits) = (self.reader.read(&text), attempt.bits + guess.bits);
            let left = draft.faults();
            // Places are counted from the end, where a change does not move them.
            let passed = old.len() - fault.start.max(guess.range.end);
            let is_passed = |next: &Range<usize>| {
                text.len() - statement_round(&text, &draft.statement_starts(), next.start).start
                    < passed
            };
            match left.first() {
                Some(next) if left.len() >= faults || !is_passed(next) => {
                    let rest = text.len() - next.start;
                    // Only with its LET does `bS="y"` show its other slip.
                    let is_likely = guess.bits <= looks::FAINTEST || guess.new == "LET ";
                    if rest < passed && is_likely {
                        further.push(Attempt { text, bits, rest });
                    }
                }
                _ => {
                    let mut repair = Repair::new(text, &draft, bits, self.usage);
                    // A form that only a disk interface takes is as unlikely as a fault.
                    repair.bits += FAULT_LEFT * draft.tokenised.errors().len() as f32;
                    repairs.push(repair);
                }
            }
        }
    }
}

/// Whether a fault is a label, or a word or sign of another BASIC, and so is what its author wrote.
fn is_meant(text: &str, draft: &Draft, fault: &Range<usize>) -> bool {
    let Tokenised { line, .. } = &draft.tokenised;
    let mut errors = line.slips().into_iter();
    text[fault.start..].strip_prefix('@').is_some_and(|it| it.starts_with(char::is_alphabetic))
        || errors.any(|it| draft.tokenised.text_range(&it.span) == *fault && it.is_foreign(line))
}

/// The statement that a place is in, up to the start of the next.
pub(super) fn statement_round(text: &str, starts: &[usize], at: usize) -> Range<usize> {
    let next = starts.partition_point(|&start| start <= at);
    starts[next.saturating_sub(1)].min(text.floor_char_boundary(at))
        ..starts.get(next).copied().unwrap_or(text.len())
}

/// The statement of a fault with one on each side, since a slip may be in what parts them. A lost
/// quote tells on all the rest.
fn piece_round(text: &str, draft: &Draft, fault: &Range<usize>) -> Range<usize> {
    let starts = draft.statement_starts();
    let own = statement_round(text, &starts, fault.start);
    let before = statement_round(text, &starts, own.start.saturating_sub(1));
    let is_sound =
        !draft.faults().iter().any(|it| it.start < own.start && it.start >= before.start);
    let is_cut = own.end < text.len() && !Guesses::new(text, draft).lacks_quote();
    let end = if is_cut { statement_round(text, &starts, own.end).end } else { text.len() };
    if is_sound { before.start..end } else { own.start..end }
}
