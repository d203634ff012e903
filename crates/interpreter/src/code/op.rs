//! The instructions that lines are compiled to.

use zxbasic_number::{Division, Error, Number, zx81};

use crate::report::Fault;
use crate::tally::{Link, Tally};
use crate::variables::{Id, Letter, Register as R};

/// A result goes to the first register named. Ops on arrays and strings assume that their
/// variable exists: where the compiler cannot be sure, it puts a [`Service::Need`] first.
#[derive(Clone, Copy, Debug)]
#[repr(u8)] // A tag of its own, so that dispatch is one table look-up.
pub(crate) enum Op {
    Copy(R, R),
    Add(R, R, R),
    Subtract(R, R, R),
    Multiply(R, R, R),
    Divide(R, R, R),
    Power(R, R, R),
    Negate(R, R),
    Abs(R, R),
    Int(R, R),
    Apply(R, R, Function),
    Random(R),
    Not(R, R),
    And(R, R, R),
    Or(R, R, R),
    Equal(R, R, Choice),
    Greater(R, R, Choice),
    /// Gives report B unless the number rounds to 0 to 65535.
    CheckWord(R),

    Element {
        to: R,
        array: Letter,
        index: R,
    },
    SetElement {
        array: Letter,
        index: R,
        from: R,
    },
    Cell {
        to: R,
        array: Letter,
        row: R,
        column: R,
    },
    SetCell {
        array: Letter,
        row: R,
        column: R,
        from: R,
    },
    /// Takes one more subscript into `offset`, for `At` or `SetAt`.
    Narrow {
        offset: R,
        array: Letter,
        dimension: u8,
        is_last: bool,
        index: R,
    },
    At {
        to: R,
        array: Letter,
        offset: R,
    },
    SetAt {
        array: Letter,
        offset: R,
        from: R,
    },

    CopyString(R, R),
    Join(R, R, R),
    /// `AND` with a string on its left.
    Keep(R, R, R),
    Character {
        to: R,
        from: R,
        index: R,
    },
    Substring {
        to: R,
        from: R,
        first: R,
        last: R,
    },
    Length(R, R),
    Code(R, R),
    Chr(R, R),
    Same(R, R, Choice),
    After(R, R, Choice),
    Assign(Letter, R),
    /// A window is a part of a string variable: two number registers, its start and its length.
    OpenWindow(R, Letter),
    NarrowWindow {
        window: R,
        string: Letter,
        position: u8,
        is_last: bool,
        index: R,
    },
    SliceWindow {
        window: R,
        first: R,
        last: R,
    },
    ReadWindow {
        to: R,
        string: Letter,
        window: R,
    },
    WriteWindow {
        string: Letter,
        window: R,
        from: R,
    },
    ClearWorkspace,

    Jump(Link),
    /// A branch jumps if the truth of its test is the one given.
    If(bool, R, Link),
    IfEqual(bool, R, R, Link),
    IfGreater(bool, R, R, Link),
    IfSame(bool, R, R, Link),
    /// `mark` is this op's own, here and below.
    GoTo {
        line: R,
        mark: Tally,
    },
    /// Stacks a return, by its place in `Code::resumes`.
    PushReturn(u16),
    GoSub(u16, Link),
    Return {
        mark: Tally,
    },
    /// Steps over the jump that follows it, to the op `first`, if the loop is to be entered.
    For {
        control: Letter,
        from: R,
        limit: R,
        step: R,
        body: u16,
        first: u16,
    },
    Next {
        control: Letter,
        mark: Tally,
    },

    /// Sets a number parameter, and the hidden bytes in the `DEF FN` at `address`.
    SetParameter {
        to: R,
        from: R,
        address: u16,
    },
    /// Jumps to a function from a site in `Code::sites`.
    Call(u16, Link),
    /// Ends a function, a `VAL` or a `DATA` item.
    Yield {
        value: R,
        mark: Tally,
    },

    /// `READ`, into the result of a site.
    Read(u16),
    Peek(R, R),
    Poke(R, R),
    Service(Service),
}

/// What a comparison gives. It need not be 1 or 0, so one op can do for `x AND a>b`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Choice {
    pub(crate) to: R,
    pub(crate) if_true: R,
    pub(crate) if_false: R,
}

/// An op that needs more than the registers, and so is run outside the executor's inner loop.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Service {
    Fail(Fault),
    /// Gives report 2 unless the variable exists.
    Need(Id),
    /// Gives report 3 if the letter is an array of strings.
    NeedOneString(Letter),
    /// Gives `fault` if a subscript at `position` must pick a row, and so cannot be a slice.
    NeedSliceable {
        string: Letter,
        position: u8,
        fault: Fault,
    },
    /// Gives report 4 if so many `GO SUB`s are waiting to return.
    NeedFewerReturns(u8),
    /// The TS2068's division. The shortcuts know only Sinclair's.
    DivideRounded(R, R, R),
    /// Points DEST at a variable, or at the element or the window of it that `part` holds.
    SetDest {
        variable: Id,
        part: Option<R>,
    },
    /// Makes a window one onto memory, whose start is an address.
    Locate {
        window: R,
        place: Place,
    },
    /// Writes such a window into the hidden bytes of a parameter.
    Describe {
        window: R,
        hidden: u16,
    },
    FetchString {
        to: R,
        window: R,
    },
    StoreString {
        window: R,
        from: R,
    },
    FetchNumber {
        to: R,
        address: u16,
    },
    StoreNumber {
        address: u16,
        from: R,
    },
    Define(R, R),
    DefineLoop(Letter),
    Remove(Id),
    /// Checks the latest of the bounds, which are in `count` registers from `first`.
    CheckBound {
        array: Id,
        first: R,
        count: u8,
    },
    Dimension {
        array: Id,
        first: R,
        count: u8,
    },
    /// `VAL`, `VAL$` or the answer to `INPUT`.
    Evaluate {
        text: R,
        site: u16,
    },
    /// Moves past the `DATA` item that ends at this address.
    PassDatum(u16),
    Restore(R),
    Randomize(R),
    /// Ends a statement that may have changed the program, its variables or where it goes next.
    Settle,
    /// Asks the model for something in `Code::requests`. One that may leave a stray value has a site.
    Request {
        request: u16,
        site: Option<u16>,
    },
}

/// Where in memory a string lies.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    /// In the variable that the window is already onto.
    Variable(Letter),
    /// Where the hidden bytes at this address say.
    Described(u16),
    /// Nowhere, until this value is copied to the workspace.
    Workspace(R),
}

/// A function from numbers to numbers that takes too long for its dispatch to matter.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Function {
    Sin,
    Cos,
    Tan(Division),
    Asn(Division),
    Acs(Division),
    Atn(Division),
    Ln,
    Exp,
    Sqr,
    Sgn,
    // The rest are for a model that has only floats.
    Float,
    Floor,
    /// The nearest integer, with its sign, as a small one.
    Whole,
    /// The same for what may not be negative.
    Word,
}

impl Function {
    #[inline(never)]
    pub(crate) fn of(self, x: Number) -> Result<Number, Error> {
        match self {
            Self::Sin => x.sin(),
            Self::Cos => x.cos(),
            Self::Tan(division) => division.tan(x),
            Self::Asn(division) => division.asn(x),
            Self::Acs(division) => division.acs(x),
            Self::Atn(division) => division.atn(x),
            Self::Ln => x.ln(),
            Self::Exp => x.exp(),
            Self::Sqr => x.sqr(),
            Self::Sgn => Ok(x.sgn()),
            Self::Float => Ok(x.to_float()),
            Self::Floor => Ok(zx81::int(x)),
            Self::Whole if x.is_negative() => Self::Word.of(x.abs()).map(Number::negated),
            Self::Whole | Self::Word => zx81::to_u16(x).map(Number::from),
        }
    }
}

impl Op {
    /// Where one of the four operations puts its result.
    #[inline(always)]
    pub(crate) fn result(self) -> Option<R> {
        match self {
            Self::Add(to, ..)
            | Self::Subtract(to, ..)
            | Self::Multiply(to, ..)
            | Self::Divide(to, ..) => Some(to),
            _ => None,
        }
    }

    /// The first operand of one of those, or of `INT`.
    #[inline(always)]
    pub(crate) fn left_mut(&mut self) -> Option<&mut R> {
        match self {
            Self::Add(_, left, _)
            | Self::Subtract(_, left, _)
            | Self::Multiply(_, left, _)
            | Self::Divide(_, left, _)
            | Self::Int(_, left) => Some(left),
            _ => None,
        }
    }

    pub(crate) fn link_mut(&mut self) -> Option<&mut Link> {
        match self {
            Self::Jump(link)
            | Self::If(.., link)
            | Self::IfEqual(.., link)
            | Self::IfGreater(.., link)
            | Self::IfSame(.., link)
            | Self::GoSub(_, link)
            | Self::Call(_, link) => Some(link),
            _ => None,
        }
    }
}

impl From<Service> for Op {
    fn from(service: Service) -> Self {
        Self::Service(service)
    }
}

const _: () = assert!(size_of::<Op>() == 16);
