//! Matches symbols against the grammar.
//!
//! The grammar does not see which name, number or string a symbol is, so `LET a=1` and `LET b=2`
//! have one shape. A program has few shapes, and each is matched once.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use pest::Parser as _;
use pest::iterators::Pairs;

use super::scan::{Symbol, SymbolKind};

#[derive(pest_derive::Parser)]
#[grammar = "parse/basic.pest"]
struct Grammar;

/// The shapes are forgotten once they have this many symbols in all.
const MOST_REMEMBERED: usize = 1 << 16;

/// One match of a rule. Its descendants come straight after it.
pub(super) struct Match {
    pub(super) rule: Rule,
    pub(super) symbols: Range<usize>,
    pub(super) descendants: usize,
}

#[derive(Default)]
struct Shapes {
    /// A key is the rule, then the [`class`] of each symbol.
    known: HashMap<Vec<u8>, Rc<[Match]>>,
    size: usize,
    key: Vec<u8>,
}

thread_local!(static SHAPES: RefCell<Shapes> = RefCell::default());

/// The matches that `rule` makes of the symbols. The grammar takes anything, so this is `None`
/// only if pest finds the stack nearly used up.
pub(super) fn of(rule: Rule, symbols: &[Symbol]) -> Option<Rc<[Match]>> {
    SHAPES.with_borrow_mut(|Shapes { known, size, key }| {
        key.clear();
        key.push(rule as u8);
        key.extend(symbols.iter().map(|symbol| class(symbol.kind)));
        if let Some(shape) = known.get(key) {
            return Some(Rc::clone(shape));
        }
        if *size > MOST_REMEMBERED {
            known.clear();
            *size = 0;
        }
        let shape = match_grammar(rule, symbols)?;
        *size += key.len();
        known.insert(key.clone(), Rc::clone(&shape));
        Some(shape)
    })
}

/// All that the grammar sees of a symbol: ASCII, or above that for a keyword.
fn class(kind: SymbolKind) -> u8 {
    match kind {
        SymbolKind::Keyword(keyword) => 128 + keyword as u8,
        SymbolKind::Sign(b'%') | SymbolKind::Slot | SymbolKind::Fault(_) => b'?',
        SymbolKind::Sign(ascii) => ascii,
        SymbolKind::Name(_) => b'a',
        SymbolKind::Number(_) | SymbolKind::TypedNumber(_) => b'%',
        SymbolKind::String => b'"',
    }
}

fn match_grammar(rule: Rule, symbols: &[Symbol]) -> Option<Rc<[Match]>> {
    let mut text = String::with_capacity(symbols.len() + 32);
    // For each byte of the text, and for its end, the index of the symbol there.
    let mut owners = Vec::with_capacity(text.capacity());
    for (index, symbol) in symbols.iter().enumerate() {
        match symbol.kind {
            SymbolKind::Keyword(keyword) => text.extend([keyword.full_spelling(), " "]),
            kind => text.push(char::from(class(kind))),
        }
        owners.resize(text.len(), index);
    }
    owners.push(symbols.len());
    let mut matches = Vec::with_capacity(2 * symbols.len());
    flatten(Grammar::parse(rule, &text).ok()?, &owners, &mut matches);
    Some(matches.into())
}

fn flatten(pairs: Pairs<Rule>, owners: &[usize], matches: &mut Vec<Match>) {
    for pair in pairs {
        let (index, text) = (matches.len(), pair.as_span());
        matches.push(Match {
            rule: pair.as_rule(),
            symbols: owners[text.start()]..owners[text.end()],
            descendants: 0,
        });
        flatten(pair.into_inner(), owners, matches);
        matches[index].descendants = matches.len() - index - 1;
    }
}
