//! Chooses the handler for each step. The commonest runs of ops have one handler for the run.
//!
//! The later ops keep their own steps, so a jump may land on one and a fault is still its own.

use super::handlers::{Handler, chain, cycle, series};
use super::in_place::in_place;
use super::shortcuts::{self, Kind, Shortcut};
use super::thread::Step;

/// The most ops that one handler runs.
pub(super) const LONGEST_FUSION: usize = 3;

/// The handler for the step at `at`.
pub(super) fn handler(steps: &[Step], at: usize) -> Handler {
    let kind = |at: usize| steps.get(at).map_or(Kind::Rare, |step| step.kind.get());
    let kinds = std::array::from_fn(|ahead| kind(at + ahead));
    // Between a `FOR` and its body is the jump for when it is not entered.
    let begins_loop = kind(at.wrapping_sub(2)) == Kind::For;
    let whole_loop = if begins_loop { cycles(kinds) } else { None };
    let chained = || if is_chained(&steps[at..]) { chains(kinds) } else { None };
    whole_loop
        .or_else(chained)
        .or_else(|| assignments(kinds))
        .or_else(|| fusions(kinds))
        .unwrap_or_else(|| kinds[0].handler())
}

fn assignments(kinds: [Kind; LONGEST_FUSION]) -> Option<Handler> {
    match kinds {
        [Kind::Join, Kind::Assign, ..] => Some(in_place::<shortcuts::Join>),
        [Kind::Character, Kind::Assign, ..] => Some(in_place::<shortcuts::Character>),
        _ => None,
    }
}

/// Whether the result of the first step is the left operand of the second.
fn is_chained(steps: &[Step]) -> bool {
    let [first, second, ..] = steps else { return false };
    first.op.result() == { second.op }.left_mut().copied()
}

/// Makes a function that gives a handler for any of the first kinds followed by any of the second.
macro_rules! chains {
    ($($first:ident)+ => $($second:ident)+) => {
        fn chains([first, second, ..]: [Kind; LONGEST_FUSION]) -> Option<Handler> {
            fn after<First: Shortcut>(second: Kind) -> Option<Handler> {
                match second {
                    $(Kind::$second => Some(chain::<First, shortcuts::$second>),)+
                    _ => None,
                }
            }
            match first {
                $(Kind::$first => after::<shortcuts::$first>(second),)+
                _ => None,
            }
        }
    };
}

// The operators that give a float, and those that take it on.
chains! {
    MixedAdd FloatAdd MixedSubtract FloatSubtract MixedMultiply FloatMultiply Divide =>
    MixedAdd FloatAdd MixedSubtract FloatSubtract MixedMultiply FloatMultiply Divide Int
}

/// The type that is the series of some kinds.
macro_rules! series_of {
    () => { () };
    ($first:ident $($rest:ident)*) => { (shortcuts::$first, series_of!($($rest)*)) };
}

/// Makes a function that gives a handler for the first row that some kinds begin with.
macro_rules! table {
    ($name:ident of $handler:ident: $($($kind:ident)+,)*) => {
        fn $name(kinds: [Kind; LONGEST_FUSION]) -> Option<Handler> {
            match kinds {
                $([$(Kind::$kind,)+ ..] => Some($handler::<series_of!($($kind)+)>),)*
                _ => None,
            }
        }
    };
}

// These tables come from counting the ops that 152 published programs run, and taking the mean of
// each run's shares. Before a `NEXT`, the ways to store in an array count as one.

// Whole loops with a share of 0.04% or more.
table! { cycles of cycle:
    Next, Poke Next, SetElement Next, SetCell Next,
    Add Poke Next, Character IfSame Next, Read Assign Next,
}

// Threes with 0.15% and pairs with 0.07%, which reach 0.5% in three programs and in two.
table! { fusions of series:
    Add Element Add, Add Peek Poke, Add Poke Next, Assign IfSame IfSame, ClearWorkspace Poke Next,
    Divide Int Multiply, Element Add Element, Equal Equal If, Greater Greater Greater,
    Greater Greater If, Greater Subtract ClearWorkspace, IfSame IfSame IfSame,
    MixedMultiply Int Add, NarrowWindow NarrowWindow ReadWindow, NarrowWindow ReadWindow IfSame,
    OpenWindow NarrowWindow NarrowWindow, OpenWindow NarrowWindow ReadWindow, Peek Poke Add,
    Poke Add Next, Random MixedMultiply Int, Random MixedMultiply MixedAdd,
    Read Copy ClearWorkspace, Same Greater Add, Same Greater Subtract, Same Same If,
    Subtract Multiply Add, Subtract Multiply Subtract, Subtract Subtract Multiply,

    Add Add, Add Apply, Add Chr, Add ClearWorkspace, Add Copy, Add Divide, Add Element, Add Equal,
    Add Greater, Add IfEqual, Add IfGreater, Add Length, Add Multiply, Add Narrow, Add NarrowWindow,
    Add Next, Add Peek, Add Poke, Add Random, Add Return, Add SetAt, Add Subtract, Apply Divide,
    Apply FloatMultiply, Apply MixedMultiply, Assign IfGreater, Assign IfSame, Assign Next,
    Assign Same, Cell Cell, Cell Greater, Character Code, Character IfSame, Character Same,
    Chr Same, ClearWorkspace Add, ClearWorkspace If, ClearWorkspace IfSame, ClearWorkspace Jump,
    ClearWorkspace Next, ClearWorkspace Poke, Copy Add, Copy ClearWorkspace, Copy Copy, Copy Jump,
    Copy Next, Copy Read, Divide Apply, Divide FloatAdd, Divide Int, Divide Negate, Element Add,
    Element Element, Element IfEqual, Element IfGreater, Element SetAt, Equal Add, Equal Equal,
    Equal For, Equal Greater, Equal If, Equal Multiply, Equal Subtract, FloatAdd Apply,
    FloatMultiply MixedAdd, Greater Add, Greater ClearWorkspace, Greater Greater, Greater If,
    Greater Multiply, Greater Subtract, IfEqual Add, IfEqual Subtract, IfGreater Copy,
    IfSame IfSame, IfSame Jump, IfSame Next, Int Add, Int Divide, Int IfEqual, Int Multiply,
    Int Random, Join Join, Length IfGreater, Length Subtract, MixedAdd Int,
    MixedAdd MixedIfGreater, MixedMultiply Apply, MixedMultiply Int, MixedMultiply MixedAdd,
    MixedMultiply Random, Multiply Add, Multiply Element, Multiply IfEqual, Multiply Random,
    Multiply Subtract, Narrow Add, Narrow At, Narrow Narrow, NarrowOnly Element,
    NarrowWindow NarrowWindow, NarrowWindow ReadWindow, Negate Divide, Negate GoSub, Next Jump,
    Next Next, OpenWindow NarrowWindow, Or If, Peek Add, Peek Poke, Poke Add, Poke Multiply,
    Poke Next, Poke Poke, Random MixedMultiply, Read Assign, Read Copy, ReadWindow IfSame, Same Add,
    Same ClearWorkspace, Same Greater, Same If, Same Same, Same Subtract, SetAt ClearWorkspace,
    SetAt Next, SetCell Next, SetElement Next, Subtract Add, Subtract ClearWorkspace,
    Subtract Divide, Subtract Equal, Subtract GoSub, Subtract Greater, Subtract IfEqual,
    Subtract Multiply, Subtract Negate, Subtract Poke, Subtract Subtract,
}
