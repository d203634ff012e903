//! Compiled code, and all that lives exactly as long as it does.
//!
//! Lines are compiled when they are first reached, against the variables as they stand. When that
//! no longer fits, the code is thrown away whole, and what runs next is compiled again.

mod op;

use foldhash::HashMap;
use zxbasic_number::Number;
use zxbasic_syntax::Line;
use zxbasic_syntax::tree::Type;

pub(crate) use op::{Choice, Function, Op, Place, Service};

use crate::position::{Location, Position};
use crate::request::Request;
use crate::table::Table;
use crate::tally::{Link, Resume, Tally};
use crate::variables::{Letter, Register};

/// Ops and constants are numbered in 16 bits. Past these counts the code is thrown away at the
/// next chance, which leaves room to finish any statement.
const CROWDED_OPS: usize = 40_000;
const CROWDED_TEXT_BYTES: usize = 100_000;
const CROWDED_CONSTANTS: u16 = 20_000;

#[derive(Clone, Default)]
pub(crate) struct Code {
    pub(crate) ops: Vec<Op>,
    /// One for each op.
    pub(crate) marks: Vec<Mark>,
    /// One for each statement that is counted, but for a `THEN GO TO` that is one with its `IF`.
    pub(crate) starts: Vec<Start>,
    /// The highest tally of any mark: the most that can run between two jumps.
    pub(crate) longest_run: (u64, u64),
    /// The start of each compiled statement, by its line's address plus its number.
    pub(crate) entries: Table<Link>,
    /// The addresses of the lines that have been compiled from their start.
    pub(crate) lines: Vec<u16>,
    /// Where `GO TO` has gone, by the number that it was given.
    pub(crate) targets: Table<Link>,
    pub(crate) resumes: Vec<Resume>,
    pub(crate) sites: Vec<Site>,
    pub(crate) requests: Vec<Request>,
    pub(crate) functions: Vec<Definition>,
    /// The `DATA` item that follows each address.
    pub(crate) data: Table<Datum>,
    /// What `VAL` has been given.
    pub(crate) texts: HashMap<Box<[u8]>, Vec<CompiledText>>,
    pub(crate) text_bytes: usize,
    pub(crate) constants: HashMap<Number, Register>,
    /// Number registers taken by constants and parameters.
    pub(crate) registers_used: u16,
}

/// The type wanted, the function whose parameters it sees, and the code.
type CompiledText = (Type, Option<u16>, Unit);

/// What is known of an op, besides what it does.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub(crate) tally: Tally,
    pub(crate) position: Position,
    pub(crate) destination: Option<Destination>,
}

/// Where a statement begins.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    /// Its first op or, if it has none, the next.
    pub(crate) op: u16,
    /// The tally of the code before it.
    pub(crate) tally: Tally,
    pub(crate) position: Position,
}

/// Where a jump goes, for as long as it is not linked to code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    /// Found by the ROM's search from the start of the program.
    Location(Location),
    /// The same, for a `THEN GO TO` that has been made one with its `IF`.
    ThenGoTo(u16),
    /// The line at this address, which follows on without a search.
    NextLine(u16),
    /// What follows the `NEXT` of this letter, for a loop that is not entered.
    AfterNext(u8),
    /// The body of a `DEF FN`, by its place in `Code::functions`.
    Function(u16),
}

/// A point in an expression where other code runs, or where a stray value may be left.
#[derive(Clone)]
pub(crate) struct Site {
    /// The op after it.
    pub(crate) back: Link,
    pub(crate) result: Operand,
    /// The temporaries that are in use.
    pub(crate) held: Box<[Held]>,
    /// What the ROM would have on its stacks here.
    pub(crate) stack_bytes: i32,
    /// The function whose parameters the code that runs can see.
    pub(crate) function: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operand {
    pub(crate) register: Register,
    pub(crate) ty: Type,
}

#[derive(Clone, Copy)]
pub(crate) struct Held {
    pub(crate) operand: Operand,
    /// Whether the ROM has it on the calculator stack, where a stray value can displace it.
    pub(crate) is_stacked: bool,
}

/// An expression that is compiled apart from any statement.
#[derive(Clone, Copy)]
pub(crate) enum Unit {
    /// It needs no code, and takes the ROM this many T-states.
    Value(Operand, u32),
    Code(Link),
}

#[derive(Clone, Copy)]
pub(crate) struct Datum {
    pub(crate) unit: Unit,
    pub(crate) ty: Type,
    /// The address of the separator after it.
    pub(crate) end: u16,
    /// The time that the ROM takes to find it.
    pub(crate) search: u32,
}

/// A `DEF FN` that has been called.
#[derive(Clone)]
pub(crate) struct Definition {
    pub(crate) name: (Letter, Type),
    /// A line whose statement at `index` is the definition.
    pub(crate) line: Line,
    pub(crate) index: usize,
    pub(crate) parameters: Vec<Parameter>,
    /// The address of the first of them.
    pub(crate) address: u16,
    /// The time that the ROM takes to find it.
    pub(crate) search: u32,
    pub(crate) body: Option<Link>,
}

#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    pub(crate) letter: Letter,
    pub(crate) operand: Operand,
    /// The address of its hidden bytes, or 0 if it has none.
    pub(crate) address: u16,
}

impl Code {
    pub(crate) fn clear(&mut self) {
        self.ops.clear();
        self.marks.clear();
        self.starts.clear();
        self.longest_run = (0, 0);
        self.entries.clear();
        self.lines.clear();
        self.targets.clear();
        self.resumes.clear();
        self.sites.clear();
        self.requests.clear();
        self.functions.clear();
        self.data.clear();
        self.texts.clear();
        self.text_bytes = 0;
        self.constants.clear();
        self.registers_used = 0;
    }

    pub(crate) fn is_crowded(&self) -> bool {
        self.ops.len() > CROWDED_OPS
            || self.text_bytes > CROWDED_TEXT_BYTES
            || self.registers_used > CROWDED_CONSTANTS
    }

    pub(crate) fn is_half_full(&self) -> bool {
        self.ops.len() > CROWDED_OPS / 2
    }

    /// The statement that begins last before the op at `at` runs, or so many `earlier`.
    pub(crate) fn start_before(&self, at: usize, earlier: usize) -> Option<&Start> {
        let end = self.starts.partition_point(|start| usize::from(start.op) <= at);
        self.starts.get(end.checked_sub(earlier + 1)?)
    }

    pub(crate) fn entry(&self, line_address: u16, statement: u8) -> Option<Link> {
        self.entries.get(line_address.wrapping_add(statement.into())).copied()
    }
}
