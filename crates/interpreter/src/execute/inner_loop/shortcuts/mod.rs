//! The common cases of the common ops.
//!
//! A shortcut does all that its op does, or else gives `None` and has done nothing. Most never fail
//! and call nothing, so that their handlers need no stack frame.

mod parts;

use zxbasic_number::Number;
use zxbasic_number::quick::{self, Floats};

use super::Runner;
use super::handlers::{Handler, in_full, leave, series, widen};
use super::ops::{Flow, Turn, after_paying, count};
use crate::code::Op;
use crate::state::RETURN_BYTES;
use crate::variables::Register;

pub(super) trait Shortcut {
    /// What is tried if it gives `None`.
    const OTHERWISE: Handler;

    fn take(runner: &mut Runner, op: &Op) -> Option<Flow>;
}

/// Makes of each row a [`Kind`], and a type of the same name that is its [`Shortcut`]. A row is for
/// the ops that match it and, if it gives a count, have had so many floats as operands at once.
macro_rules! shortcuts {
    ($r:ident; $(
        $name:ident: $op:pat $(, $floats:literal, else $otherwise:expr)? => $body:expr;
    )*) => {
        /// An operator's kinds for more floats come after those for fewer.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(super) enum Kind {
            $($name,)*
            Service,
            Rare,
        }

        impl Kind {
            #[expect(unused_variables, reason = "the patterns name the operands")]
            pub(super) fn of(op: &Op, floats: usize) -> Self {
                match *op {
                    $($op $(if floats == $floats)? => Self::$name,)*
                    Op::Service(_) => Self::Service,
                    _ => Self::Rare,
                }
            }

            /// The handler for one op of this kind.
            pub(super) fn handler(self) -> Handler {
                match self {
                    $(Self::$name => series::<($name, ())>,)*
                    Self::Service => leave,
                    Self::Rare => in_full,
                }
            }
        }

        $(
            pub(super) struct $name;

            impl Shortcut for $name {
                const OTHERWISE: Handler = [$($otherwise,)? in_full as Handler][0];

                #[inline(always)]
                fn take($r: &mut Runner, op: &Op) -> Option<Flow> {
                    let $op = *op else { return None };
                    $body
                }
            }
        )*
    };
}

shortcuts! { r;
    // An operator begins as the kind for small integers.
    Add: Op::Add(to, a, b), 0, else widen => r.set(to, r.apply(quick::small_sum, a, b)?);
    Subtract: Op::Subtract(to, a, b), 0, else widen =>
        r.set(to, r.apply(quick::small_difference, a, b)?);
    Multiply: Op::Multiply(to, a, b), 0, else widen =>
        r.set(to, r.apply(quick::small_product, a, b)?);
    Equal: Op::Equal(a, b, ref choice), 0, else widen =>
        r.pick(r.apply(quick::small_order, a, b)?.is_eq(), choice);
    Greater: Op::Greater(a, b, ref choice), 0, else widen =>
        r.pick(r.apply(quick::small_order, a, b)?.is_gt(), choice);
    IfEqual: Op::IfEqual(truth, a, b, ref link), 0, else widen =>
        r.pay_if(r.apply(quick::small_order, a, b)?.is_eq() == truth, link);
    IfGreater: Op::IfGreater(truth, a, b, ref link), 0, else widen =>
        r.pay_if(r.apply(quick::small_order, a, b)?.is_gt() == truth, link);

    MixedAdd: Op::Add(to, a, b), 1, else alone::<Add>() =>
        r.set_sum(to, r.apply(Floats::mixed, a, b)?.sum()?);
    MixedSubtract: Op::Subtract(to, a, b), 1, else alone::<Subtract>() =>
        r.set_sum(to, r.apply(Floats::mixed, a, b)?.difference()?);
    MixedMultiply: Op::Multiply(to, a, b), 1, else alone::<Multiply>() =>
        r.set_product(to, r.apply(quick::mixed_product, a, b)?);
    MixedEqual: Op::Equal(a, b, ref choice), 1, else alone::<Equal>() =>
        r.pick(r.apply(Floats::mixed, a, b)?.order()?.is_eq(), choice);
    MixedGreater: Op::Greater(a, b, ref choice), 1, else alone::<Greater>() =>
        r.pick(r.apply(Floats::mixed, a, b)?.order()?.is_gt(), choice);
    MixedIfEqual: Op::IfEqual(truth, a, b, ref link), 1, else alone::<IfEqual>() =>
        r.pay_if(r.apply(Floats::mixed, a, b)?.order()?.is_eq() == truth, link);
    MixedIfGreater: Op::IfGreater(truth, a, b, ref link), 1, else alone::<IfGreater>() =>
        r.pay_if(r.apply(Floats::mixed, a, b)?.order()?.is_gt() == truth, link);

    FloatAdd: Op::Add(to, a, b), 2, else alone::<MixedAdd>() =>
        r.set_sum(to, r.apply(Floats::both, a, b)?.sum()?);
    FloatSubtract: Op::Subtract(to, a, b), 2, else alone::<MixedSubtract>() =>
        r.set_sum(to, r.apply(Floats::both, a, b)?.difference()?);
    FloatMultiply: Op::Multiply(to, a, b), 2, else alone::<MixedMultiply>() =>
        r.set_product(to, r.apply(quick::float_product, a, b)?);
    FloatEqual: Op::Equal(a, b, ref choice), 2, else alone::<MixedEqual>() =>
        r.pick(r.apply(Floats::both, a, b)?.order()?.is_eq(), choice);
    FloatGreater: Op::Greater(a, b, ref choice), 2, else alone::<MixedGreater>() =>
        r.pick(r.apply(Floats::both, a, b)?.order()?.is_gt(), choice);
    FloatIfEqual: Op::IfEqual(truth, a, b, ref link), 2, else alone::<MixedIfEqual>() =>
        r.pay_if(r.apply(Floats::both, a, b)?.order()?.is_eq() == truth, link);
    FloatIfGreater: Op::IfGreater(truth, a, b, ref link), 2, else alone::<MixedIfGreater>() =>
        r.pay_if(r.apply(Floats::both, a, b)?.order()?.is_gt() == truth, link);

    Copy: Op::Copy(to, from) => r.set(to, r.numbers[from]);
    Divide: Op::Divide(to, a, b) => r.set(to, r.apply(quick::quotient, a, b)?);
    Power: Op::Power(to, a, b) => Some(r.power(to, a, b));
    Negate: Op::Negate(to, x) => r.set(to, quick::negated(r.numbers[x])?);
    Abs: Op::Abs(to, x) => r.set(to, quick::abs(r.numbers[x])?);
    Int: Op::Int(to, x) => r.set(to, quick::int(r.numbers[x])?);
    Not: Op::Not(to, x) => Some(r.not(to, x));
    And: Op::And(to, a, b) => Some(r.and(to, a, b));
    Or: Op::Or(to, a, b) => Some(r.or(to, a, b));
    Random: Op::Random(to) => Some(r.random(to));
    Apply: Op::Apply(to, x, function) => Some(r.function(to, x, function));

    Element: Op::Element { to, array, index } =>
        r.fetch(to, array, r.arrays[array].exact_element(r.numbers[index])?);
    SetElement: Op::SetElement { array, index, from } =>
        r.store(array, r.arrays[array].exact_element(r.numbers[index])?, from);
    Cell: Op::Cell { to, array, row, column } =>
        r.fetch(to, array, r.arrays[array].exact_cell(r.numbers[row], r.numbers[column])?);
    SetCell: Op::SetCell { array, row, column, from } =>
        r.store(array, r.arrays[array].exact_cell(r.numbers[row], r.numbers[column])?, from);
    NarrowOnly: Op::Narrow { offset, array, index, dimension: 0, is_last: true } =>
        r.set_count(offset, r.arrays[array].exact_element(r.numbers[index])?);
    Narrow: Op::Narrow { offset, array, dimension, is_last, index } => {
        let so_far = if dimension == 0 { 0 } else { count(r.numbers[offset]) };
        let next = r.arrays[array].exact_narrow(so_far, dimension, is_last, r.numbers[index])?;
        r.set_count(offset, next)
    };
    At: Op::At { to, array, offset } => r.fetch(to, array, count(r.numbers[offset]));
    SetAt: Op::SetAt { array, offset, from } => r.store(array, count(r.numbers[offset]), from);

    Length: Op::Length(to, text) => r.set_count(to, r.strings.get(text)?.len());
    Code: Op::Code(to, text) => r.set(to, Number::from(*r.strings.get(text)?.first()?));
    Same: Op::Same(a, b, ref choice) => r.pick(r.evidently_same(a, b)?, choice);
    IfSame: Op::IfSame(truth, a, b, ref link) => r.pay_if(r.evidently_same(a, b)? == truth, link);
    Character: Op::Character { to, from, index } =>
        r.strings.pick_character(to, from, r.numbers[index]).map(Ok);
    Assign: Op::Assign(letter, from) => {
        r.account_for_assigning(letter, r.strings.get(from)?.len(), 0)?;
        r.strings.transfer(Register::string(letter), from);
        Some(Ok(()))
    };
    ClearWorkspace: Op::ClearWorkspace => {
        r.room.workspace = 0;
        Some(Ok(()))
    };
    Join: Op::Join(to, a, b) => Some(r.join(to, a, b));
    Chr: Op::Chr(to, code) => Some(r.chr(to, code));
    OpenWindow: Op::OpenWindow(window, string) => Some(r.open_window(window, string));
    NarrowWindow: Op::NarrowWindow { window, string, position, is_last, index } =>
        Some(r.narrow_window(window, string, position, is_last, index));
    ReadWindow: Op::ReadWindow { to, string, window } => Some(r.read_window(to, string, window));

    Jump: Op::Jump(link) => r.pay(link);
    If: Op::If(truth, x, ref link) => r.pay_if(r.numbers[x].is_zero() != truth, link);
    GoTo: Op::GoTo { line, mark } => Some(r.go_to(line, mark));
    GoSub: Op::GoSub(resume, link) => {
        let resume = r.code.resumes.get(usize::from(resume))?;
        r.room.check(RETURN_BYTES as usize).ok()?;
        let returns = &mut r.run.returns;
        let tally = after_paying(r.tally, link).filter(|_| returns.len() < returns.capacity())?;
        returns.push(*resume);
        r.room.stacks += RETURN_BYTES;
        r.tally = tally;
        Some(Err(Turn::To(link.to)))
    };
    Return: Op::Return { mark } => {
        let then = r.pay(r.run.returns.last()?.link.plus(mark))?;
        r.run.returns.pop();
        r.room.stacks -= RETURN_BYTES;
        Some(then)
    };
    For: Op::For { control, from, limit, step, body, first } => {
        let (value, limit, step) = (r.numbers[from], r.numbers[limit], r.numbers[step]);
        r.loops[control].enter(value, limit, step, r.code.resumes.get(usize::from(body))?)?;
        r.numbers[Register::number(control)] = value;
        Some(Err(Turn::To(first)))
    };
    Next: Op::Next { control, mark } => {
        let (register, state) = (Register::number(control), &r.loops[control]);
        let (value, goes_on) = state.quick_step(r.numbers[register])?;
        let then = if goes_on { r.pay(state.body.link.plus(mark))? } else { Ok(()) };
        r.numbers[register] = value;
        Some(then)
    };

    SetParameter: Op::SetParameter { to, from, address } =>
        Some(r.set_parameter(to, from, address));
    Call: Op::Call(site, link) => Some(r.call(site, link));
    Yield: Op::Yield { value, mark } => Some(r.give_back(value, mark));
    Read: Op::Read(site) => Some(r.read(site));
    Peek: Op::Peek(to, address) => Some(r.peek(to, address));
    Poke: Op::Poke(address, value) => Some(r.poke(address, value));
}

const fn alone<S: Shortcut>() -> Handler {
    series::<(S, ())>
}
