//! How a program is written, learnt from its sound statements, and how well a line fits in.
//!
//! Each symbol is foretold from the few before it. Where the program has nothing like it, the
//! habits in `typical.bas` count.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use libm::{exp2, log2};

use super::symbols::{self, Class, Symbol, key};
use crate::text::tokenise;
use crate::tree::Type;
use crate::{Dialect, Keyword, Line};

static TYPICAL: LazyLock<Usage> = LazyLock::new(|| {
    let mut usage = Usage::default();
    for line in include_str!("typical.bas").lines() {
        let symbols = symbols::of(&tokenise(Dialect::Spectrum, 0, line));
        in_context(&symbols).for_each(|(symbol, clues)| usage.learn_habit(symbol, &clues));
    }
    usage
});

/// What a string is unlikely to hold, unless a lost quote let it swallow some of its line.
const SIGNS_OF_CODE: &str = ";AT |;TAB |; INK |; PAPER | THEN | LET |: LET |: PRINT| GO TO | GO SUB |: GO \
|: NEXT |: IF |: FOR |: PAUSE |: INPUT |: RETURN|: STOP|: BEEP |$;|$=|$(|$+|$<|CHR$";

/// How often each thing has followed each context.
#[derive(Clone, Default)]
struct Counts {
    pairs: HashMap<(u64, u64), f32>,
    /// How many things in all, and how many different ones.
    contexts: HashMap<u64, (f32, f32)>,
}

impl Counts {
    /// Ever narrower contexts: the first clue, the first two, and so on.
    fn contexts(clues: &[u64]) -> impl Iterator<Item = u64> {
        clues.iter().scan(0, |context, clue| {
            *context = key((*context, clue));
            Some(*context)
        })
    }

    fn learn(&mut self, clues: &[u64], next: u64) {
        for context in Self::contexts(clues) {
            let count = self.pairs.entry((context, next)).or_default();
            let (all, different) = self.contexts.entry(context).or_default();
            *different += f32::from(*count == 0.0);
            (*count, *all) = (*count + 1.0, *all + 1.0);
        }
    }

    /// Witten and Bell's estimate: the more kinds have followed a context, the likelier is a new one.
    fn chance(&self, clues: &[u64], next: u64, unseen: f64) -> f64 {
        const CAUTION: f64 = 2.0;
        let known = Self::contexts(clues).map_while(|it| Some((it, self.contexts.get(&it)?)));
        known.fold(unseen, |wider, (context, &(all, different))| {
            let count = self.pairs.get(&(context, next)).copied().unwrap_or(0.0);
            let novelty = CAUTION * f64::from(different);
            (f64::from(count) + novelty * wider) / (f64::from(all) + novelty)
        })
    }
}

/// What comes before a symbol.
struct Clues {
    classes: [u64; 6],
    symbols: [u64; 4],
    previous: Class,
}

/// Each symbol with its clues.
fn in_context(symbols: &[Symbol]) -> impl Iterator<Item = (&Symbol, Clues)> {
    let (mut classes, mut keys) = ([Class::End; 4], [0; 4]);
    // The command, and what each open bracket follows.
    let mut openers = Vec::new();
    symbols.iter().map(move |symbol| {
        let [a, b, c, d] = classes.map(key);
        let opener = key((openers.last(), openers.len() > 1));
        let clues = Clues { classes: [0, a, opener, b, c, d], symbols: keys, previous: classes[0] };
        match symbol.class {
            Class::Sign(b'(') => openers.push(classes[0]),
            Class::Sign(b')') => drop(openers.pop()),
            _ if openers.is_empty() => openers.push(symbol.class),
            _ => {}
        }
        classes = [symbol.class, classes[0], classes[1], classes[2]];
        keys = [symbol.key(), keys[0], keys[1], keys[2]];
        if matches!(symbol.class, Class::End | Class::Keyword(Keyword::Then)) {
            (classes, keys) = ([Class::End; 4], [0; 4]);
            openers.clear();
        }
        (symbol, clues)
    })
}

/// Each character of a symbol, and then its end, with the clues to it.
fn letters(symbol: &Symbol) -> impl Iterator<Item = ([u64; 3], u64)> {
    let kind = u64::from(symbol.class == Class::Number);
    let codes = symbol.text.bytes().map(|it| u64::from(it.to_ascii_lowercase())).chain([256]);
    codes.scan([kind, 256, 256], |clues, code| {
        Some((std::mem::replace(clues, [clues[0], code, clues[1]]), code))
    })
}

#[derive(Clone, Default)]
pub(super) struct Usage {
    classes: Counts,
    symbols: Counts,
    /// Which name, number or string comes, given that one does.
    members: Counts,
    letters: Counts,
    spaces: Counts,
    line_numbers: HashSet<String>,
    /// The key of each name, and whether it was in capitals.
    spellings: HashSet<(u64, bool)>,
    /// By how many the `FOR`s of each variable outnumber its `NEXT`s.
    open_loops: HashMap<String, i32>,
    /// The names of simple numbers.
    pub(super) names: BTreeSet<String>,
    /// By how many the names in capitals outnumber the others.
    capitals: i32,
}

impl Usage {
    /// Learns from the statements of these lines that are sound and have no `suspect` name.
    pub(super) fn new(lines: &[Line], is_suspect: impl Fn(&Symbol) -> bool) -> Self {
        let mut usage = TYPICAL.clone();
        for line in lines {
            usage.line_numbers.insert(line.number().to_string());
            let (symbols, errors) = (symbols::of(line), &line.tree().errors);
            let ends = |it: &Symbol| matches!(it.class, Class::End | Class::Keyword(Keyword::Then));
            for statement in symbols.split_inclusive(ends) {
                let span = statement[0].span.start..=statement[statement.len() - 1].span.start;
                if !errors.iter().any(|error| span.contains(&error.span.start)) {
                    let known = in_context(statement).filter(|(symbol, _)| !is_suspect(symbol));
                    known.for_each(|(symbol, clues)| usage.learn(symbol, &clues));
                }
            }
        }
        usage
    }

    fn learn_habit(&mut self, symbol: &Symbol, clues: &Clues) {
        self.classes.learn(&clues.classes, key(symbol.class));
        self.spaces.learn(&[0, clues.classes[1]], symbol.is_spaced.into());
        if matches!(symbol.class, Class::Number | Class::String | Class::Remark) {
            letters(symbol).for_each(|(clues, code)| self.letters.learn(&clues, code));
        }
    }

    fn learn(&mut self, symbol: &Symbol, clues: &Clues) {
        self.learn_habit(symbol, clues);
        self.symbols.learn(&clues.symbols, symbol.key());
        self.members.learn(&[key(symbol.class)], symbol.key());
        if symbol.is_name() {
            self.spellings.insert((symbol.key(), symbol.is_in_capitals));
            self.capitals += if symbol.is_in_capitals { 1 } else { -1 };
        }
        if symbol.class == Class::Name(Type::Number) {
            self.names.insert(symbol.text.clone());
        }
        if let Class::Keyword(keyword @ (Keyword::For | Keyword::Next)) = clues.previous {
            let open = self.open_loops.entry(symbol.text.clone()).or_default();
            *open += if keyword == Keyword::For { 1 } else { -1 };
        }
    }

    pub(super) fn prefers_lower_case(&self) -> bool {
        self.capitals < 0
    }

    /// How many of these symbols are names that the program does not have.
    pub(super) fn strangers(&self, symbols: &[Symbol]) -> usize {
        let is_known = |name: &Symbol| {
            [true, false].iter().any(|&case| self.spellings.contains(&(name.key(), case)))
        };
        symbols.iter().filter(|it| it.is_name() && !is_known(it)).count()
    }

    /// The cost of these symbols.
    pub(super) fn bits(&self, symbols: &[Symbol]) -> f32 {
        const CLASSES: f64 = 100.0;
        let costs = in_context(symbols).map(|(symbol, clues)| {
            let class = self.classes.chance(&clues.classes, key(symbol.class), 1.0 / CLASSES);
            let member = self.bits_in_class(symbol, &clues);
            let space = self.spaces.chance(&[0, clues.classes[1]], symbol.is_spaced.into(), 0.5);
            // A long literal's chance is too small for a float.
            let (spelling, rest) = (member.min(500.0), (member - 500.0).max(0.0));
            let afresh = class * exp2(-spelling);
            let chance = self.symbols.chance(&clues.symbols, symbol.key(), afresh);
            (rest - log2(chance * space)) as f32 + self.oddness(symbol, &clues)
        });
        costs.sum::<f32>() + symbols.windows(4).map(needless_brackets).sum::<f32>()
    }

    /// The cost of a symbol, given its class.
    fn bits_in_class(&self, symbol: &Symbol, clues: &Clues) -> f64 {
        use Keyword::{GoSub, GoTo, Restore};
        let spelt = || -> f64 {
            letters(symbol)
                .map(|(clues, code)| -log2(self.letters.chance(&clues, code, 1.0 / 96.0)))
                .sum()
        };
        let afresh = match (symbol.class, clues.previous) {
            (Class::Number, Class::Keyword(GoTo | GoSub | Restore))
                if self.line_numbers.contains(&symbol.text) =>
            {
                return log2(self.line_numbers.len() as f64);
            }
            (Class::Number, Class::Keyword(GoTo | GoSub)) => return spelt() + 4.0,
            (Class::Number | Class::String | Class::Remark, _) => spelt(),
            _ if symbol.is_name() => 4.0 + 5.0 * symbol.text.len() as f64,
            _ => return 0.0,
        };
        if afresh > 500.0 {
            return afresh;
        }
        -log2(self.members.chance(&[key(symbol.class)], symbol.key(), exp2(-afresh)))
    }

    /// What counts against a symbol besides, for reasons that reach beyond its neighbours.
    fn oddness(&self, symbol: &Symbol, clues: &Clues) -> f32 {
        let open = self.open_loops.get(&symbol.text).copied().unwrap_or(0);
        let loops = match clues.previous {
            Class::Keyword(Keyword::For) if open < 0 => -6.0,
            Class::Keyword(Keyword::Next) if open > 0 => -6.0,
            _ => 0.0,
        };
        match symbol.class {
            Class::String | Class::Remark => {
                let is_unbalanced =
                    symbol.text.matches('(').count() != symbol.text.matches(')').count();
                6.0 * signs_of_code(symbol) as f32 + 3.0 * f32::from(is_unbalanced)
            }
            _ if symbol.is_name()
                && !self.spellings.contains(&(symbol.key(), symbol.is_in_capitals)) =>
            {
                loops + 2.0 + 2.0 * f32::from(symbol.is_in_capitals == self.prefers_lower_case())
            }
            _ => loops,
        }
    }
}

/// The cost of brackets round a lone name or number, if the last three symbols are those.
fn needless_brackets(symbols: &[Symbol]) -> f32 {
    match [0, 1, 2, 3].map(|at| symbols[at].class) {
        [Class::Sign(_), Class::Sign(b'('), _, Class::Sign(b')')] => 14.0,
        [Class::Keyword(_), Class::Sign(b'('), Class::Number, Class::Sign(b')')] => 5.0,
        _ => 0.0,
    }
}

pub(super) fn signs_of_code(literal: &Symbol) -> usize {
    SIGNS_OF_CODE.split('|').filter(|it| literal.text.contains(it)).count()
}
