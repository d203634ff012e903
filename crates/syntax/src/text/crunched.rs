//! Finds keywords where spaces do not mark them out: in `FORi=1TO9`, but not in `LET format1=2`.
//!
//! Every way to cut the line into keywords, names and numbers has a cost, and the cheapest wins.
//! Only what may come next in BASIC is tried, and names that the program sets are cheap.

use std::collections::HashSet;

use super::keywords::{Found, string_end};
use super::typing::OPAQUE;
use crate::{Dialect, Keyword};

/// The long names that a program gives values to, in lower case and without spaces.
pub(super) type Names = HashSet<Vec<u8>>;

const KEYWORD_COST: u32 = 10;
const LETTER_COST: u32 = 20;
const UNKNOWN_NAME_COST: u32 = 60;
/// More than any line can cost without nonsense.
const NONSENSE_COST: u32 = 100 * LONGEST_LINE as u32;
const LONGEST_LINE: usize = 2048;
const LONGEST_KEYWORD: usize = 9;
const LONGEST_NAME: usize = 40;

#[derive(Clone, Copy, PartialEq)]
enum Expect {
    Command,
    /// A name to give a value to.
    Target,
    /// A sign, but no keyword.
    AfterTarget,
    Operand,
    Operator,
    /// An operator, but no bracket.
    OperatorAfterLongName,
}

#[derive(Clone, Copy, PartialEq)]
struct State {
    expect: Expect,
    command: Keyword,
}

impl State {
    fn cost_of_ending(self) -> u32 {
        let lacks_then = self.command == Keyword::If && self.expect != Expect::Command;
        if lacks_then || self.expect == Expect::Target { NONSENSE_COST } else { 0 }
    }
}

/// The cheapest known way to reach a place in the line in some state.
#[derive(Clone, Copy)]
struct Step {
    state: State,
    cost: u32,
    /// The place and the index of the step before.
    from: (usize, usize),
    keyword: Option<Keyword>,
}

struct Search<'a> {
    dialect: Dialect,
    ascii: &'a [u8],
    names: &'a Names,
    steps: Vec<Vec<Step>>,
    /// The step being continued.
    current: (usize, usize),
    brackets: usize,
}

/// The keywords of a line, and whether all the rest is names, literals and signs in their places.
pub(super) fn in_line(dialect: Dialect, ascii: &[u8], names: &Names) -> (Vec<Found>, bool) {
    search(dialect, ascii, names, Expect::Command)
}

pub(super) fn in_expression(dialect: Dialect, ascii: &[u8]) -> Vec<Found> {
    search(dialect, ascii, &Names::new(), Expect::Operand).0
}

fn search(dialect: Dialect, ascii: &[u8], names: &Names, expect: Expect) -> (Vec<Found>, bool) {
    if ascii.len() > LONGEST_LINE {
        return (Vec::new(), false);
    }
    let mut steps = vec![Vec::new(); ascii.len() + 1];
    steps[0].push(Step {
        state: State { expect, command: Keyword::Let },
        cost: 0,
        from: (0, 0),
        keyword: None,
    });
    let mut search = Search { dialect, ascii, names, steps, current: (0, 0), brackets: 0 };
    let mut is_quoted = false;
    for (at, &character) in ascii.iter().enumerate() {
        let least = search.steps[at].iter().map(|step| step.cost).min().unwrap_or(0);
        for index in 0..search.steps[at].len() {
            let Step { state, cost, .. } = search.steps[at][index];
            if cost < least + NONSENSE_COST / 2 {
                search.current = (at, index);
                search.continue_from(at, state);
            }
        }
        is_quoted ^= character == b'"';
        match character {
            b'(' if !is_quoted => search.brackets += 1,
            b')' if !is_quoted => search.brackets = search.brackets.saturating_sub(1),
            _ => {}
        }
    }
    search.cheapest()
}

impl Search<'_> {
    fn cheapest(&self) -> (Vec<Found>, bool) {
        let mut at = self.ascii.len();
        let mut step =
            self.steps[at].iter().min_by_key(|step| step.cost + step.state.cost_of_ending());
        let makes_sense = step.is_some_and(|step| step.cost < NONSENSE_COST);
        let mut found = Vec::new();
        while let Some(&Step { from, keyword, .. }) = step.filter(|_| at > 0) {
            found.extend(keyword.map(|keyword| Found { keyword, range: from.0..at }));
            (at, step) = (from.0, Some(&self.steps[from.0][from.1]));
        }
        found.reverse();
        (found, makes_sense)
    }

    fn reach(&mut self, end: usize, state: State, cost: u32, keyword: Option<Keyword>) {
        let cost = cost + self.steps[self.current.0][self.current.1].cost;
        let step = Step { state, cost, from: self.current, keyword };
        match self.steps[end].iter_mut().find(|known| known.state == state) {
            Some(known) if known.cost > cost => *known = step,
            Some(_) => {}
            None => self.steps[end].push(step),
        }
    }

    fn continue_from(&mut self, at: usize, state: State) {
        let then = |expect| State { expect, ..state };
        let wants_value = matches!(state.expect, Expect::Operand | Expect::Target);
        let is_list_of_targets =
            matches!(state.command, Keyword::Input | Keyword::Read) && self.brackets == 0;
        if state.command == Keyword::Rem {
            return self.reach(self.ascii.len(), state, 0, None);
        }
        match self.ascii[at] {
            b' ' | OPAQUE => self.reach(at + 1, state, 0, None),
            b'"' => self.reach(
                string_end(self.ascii, at),
                then(Expect::Operator),
                if wants_value { 0 } else { NONSENSE_COST },
                None,
            ),
            b':' => self.reach(
                at + 1,
                State { expect: Expect::Command, command: Keyword::Let },
                state.cost_of_ending(),
                None,
            ),
            b')' => self.reach(at + 1, then(Expect::Operator), 0, None),
            b',' | b';' | b'\'' if is_list_of_targets => {
                self.reach(at + 1, then(Expect::Target), 0, None)
            }
            b'(' if state.expect == Expect::OperatorAfterLongName => {
                self.reach(at + 1, then(Expect::Operand), NONSENSE_COST, None)
            }
            b'0'..=b'9' | b'.' if wants_value => {
                self.reach(self.number_end(at), then(Expect::Operator), 0, None)
            }
            b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'.' | b'$' => {
                self.keywords(at, state);
                if wants_value && self.ascii[at].is_ascii_alphabetic() {
                    self.names(at, state);
                }
                self.reach(at + 1, state, NONSENSE_COST, None);
            }
            _ => {
                let sign = self
                    .ascii
                    .get(at..at + 2)
                    .and_then(|pair| Keyword::from_ascii(self.dialect, pair));
                self.reach(at + 1 + usize::from(sign.is_some()), then(Expect::Operand), 0, sign);
            }
        }
    }

    fn number_end(&self, at: usize) -> usize {
        let digits = |at: usize| {
            at + self.ascii[at..].iter().take_while(|&&c| c.is_ascii_digit() || c == b'.').count()
        };
        let end = digits(at);
        match self.ascii[end..] {
            [b'e' | b'E', b'0'..=b'9', ..] => digits(end + 1),
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => digits(end + 2),
            _ => end,
        }
    }

    fn keywords(&mut self, at: usize, state: State) {
        for end in at + 2..=(at + LONGEST_KEYWORD).min(self.ascii.len()) {
            let spelling = &self.ascii[at..end];
            let has_its_space = |keyword: &Keyword| {
                let space = spelling.iter().position(|&character| character == b' ');
                space.is_none() || space == keyword.full_spelling().find(' ')
            };
            let keyword = Keyword::from_ascii(self.dialect, spelling).filter(has_its_space);
            let Some(keyword) = keyword.filter(|_| !spelling.ends_with(b" ")) else { continue };
            if let Some(next) = self.after(keyword, at, state) {
                self.reach(end, next, self.keyword_cost(keyword, end, state), Some(keyword));
                if keyword == Keyword::Bin {
                    self.reach(
                        end,
                        State { expect: Expect::Operator, ..next },
                        KEYWORD_COST,
                        Some(keyword),
                    );
                }
            }
        }
    }

    fn keyword_cost(&self, keyword: Keyword, end: usize, state: State) -> u32 {
        let next = self.ascii[end..].trim_ascii_start().first().copied().unwrap_or(b':');
        let is_function =
            takes_argument(keyword) && matches!(state.expect, Expect::Operand | Expect::Target);
        // `PRINTATn-1,0` is AT, and `INPUT lines` asks for `lines`.
        let is_unlikely = is_function
            && (b",;:')*/^=<>+".contains(&next) || keyword == Keyword::Atn && next == b'-')
            || state.expect == Expect::Target
                && is_glued(self.ascii, end)
                && self.ascii.get(end + 1) != Some(&b'$');
        if is_unlikely { UNKNOWN_NAME_COST } else { KEYWORD_COST }
    }

    /// The state after a keyword, if it may stand here.
    fn after(
        &self,
        keyword: Keyword,
        at: usize,
        State { expect, command }: State,
    ) -> Option<State> {
        use Keyword as K;
        let is_item = matches!(keyword, K::At | K::Tab) || keyword.is_colour();
        let opens_slice = keyword == K::To
            && matches!(self.ascii[..at].trim_ascii_end().last(), Some(b'(' | b','));
        let is_tape = matches!(command, K::Save | K::Load | K::Verify | K::Merge);
        let expect = match (expect, keyword) {
            (
                Expect::Command,
                K::Let | K::For | K::Next | K::Dim | K::Read | K::Input | K::DefFn,
            ) => {
                return Some(State { expect: Expect::Target, command: keyword });
            }
            (Expect::Command, _) => {
                return keyword
                    .is_command()
                    .then_some(State { expect: Expect::Operand, command: keyword });
            }
            (Expect::Target, K::Line) if command == K::Input => Expect::Target,
            (Expect::Target, _) if command == K::Input && (is_item || takes_argument(keyword)) => {
                Expect::Operand
            }
            (Expect::Target | Expect::AfterTarget, _) => return None,
            (Expect::Operand, K::Rnd | K::Inkey | K::Pi | K::Free) => Expect::Operator,
            (Expect::Operand, K::GoTo | K::Continue | K::Reset) if command == K::OnErr => {
                Expect::Operand
            }
            (Expect::Operand, _) if is_item => {
                matches!(command, K::Print | K::Lprint | K::Input | K::Plot | K::Draw | K::Circle)
                    .then_some(Expect::Operand)?
            }
            (Expect::Operand, _) => (keyword <= K::Bin || keyword == K::Stick || opens_slice)
                .then_some(Expect::Operand)?,
            (_, K::Then) if command == K::If => Expect::Command,
            (_, K::And | K::Or) => Expect::Operand,
            (_, K::To) if command == K::For || self.brackets > 0 => Expect::Operand,
            (_, K::Step) if command == K::For => Expect::Operand,
            (_, K::Line | K::Code | K::Data | K::Screen) if is_tape => Expect::Operand,
            _ => return None,
        };
        Some(State { expect, command })
    }

    fn names(&mut self, at: usize, state: State) {
        let then = |expect| State {
            expect: if state.expect == Expect::Target { Expect::AfterTarget } else { expect },
            ..state
        };
        let is_string = self.ascii.get(at + 1) == Some(&b'$');
        self.reach(at + 1 + usize::from(is_string), then(Expect::Operator), LETTER_COST, None);

        // Without this, the slip `LETT a=1` would set a variable called `t a`.
        let may_have_spaces = at == 0 || !self.ascii[at - 1].is_ascii_alphabetic();
        let in_name = |&&character: &&u8| {
            character.is_ascii_alphanumeric() || character == b' ' && may_have_spaces
        };
        let word = self.ascii[at..].iter().take(LONGEST_NAME).take_while(in_name).count();
        let mut name = Vec::new();
        for end in at + 1..=at + word {
            if self.ascii[end - 1] != b' ' {
                name.push(self.ascii[end - 1].to_ascii_lowercase());
                if let Some(cost) = self.name_cost(&name, &self.ascii[at..end], state) {
                    self.reach(end, then(Expect::OperatorAfterLongName), cost, None);
                }
            }
        }
    }

    fn name_cost(&self, name: &[u8], spelling: &[u8], state: State) -> Option<u32> {
        let letters = name.iter().take_while(|character| character.is_ascii_alphabetic()).count();
        let keyword = Keyword::from_ascii(self.dialect, &name[..letters]);
        let unknown = UNKNOWN_NAME_COST + 3 * name.len() as u32;
        if name.len() == 1 {
            None
        } else if self.names.contains(name) {
            // In `int-INT -1`, only the case tells the name from the keyword.
            let is_capitals = |text: &[u8]| !text.iter().any(u8::is_ascii_lowercase);
            let looks_like_keyword =
                keyword.is_some() && is_capitals(spelling) && !is_capitals(self.ascii);
            Some(if looks_like_keyword { KEYWORD_COST + 1 } else { KEYWORD_COST - 1 })
        } else if state.expect == Expect::Target {
            let is_bare_item = state.command == Keyword::Input && spelling == b"LINE";
            let has_spaces = name.len() < spelling.len();
            (!is_bare_item && (!has_spaces || state.command == Keyword::Let)).then_some(unknown)
        } else {
            let may_be_name =
                keyword.is_none_or(|keyword| keyword.is_command() && letters < name.len());
            (may_be_name && name.len() == spelling.len()).then_some(unknown)
        }
    }
}

fn takes_argument(keyword: Keyword) -> bool {
    (Keyword::ValString..=Keyword::Not).contains(&keyword)
}

/// Whether letters of the same case stand on both sides of `at`.
pub(super) fn is_glued(ascii: &[u8], at: usize) -> bool {
    matches!(
        ascii.get(at.wrapping_sub(1)..=at),
        Some([b'a'..=b'z', b'a'..=b'z'] | [b'A'..=b'Z', b'A'..=b'Z'])
    )
}
