//! The loop that runs ops. All that it needs is in local variables, and anything slow is left to
//! its caller.

use std::hint::select_unpredictable;
use std::ops::Range;

use zxbasic_number::Number;

use super::calls::{Calls, copy};
use crate::code::{Choice, Code, Datum, Op, Unit};
use crate::costs::Costs;
use crate::position::Location;
use crate::ram::byte_to_poke;
use crate::report::Fault;
use crate::state::{RETURN_BYTES, Run, State};
use crate::tally::{Link, Tally};
use crate::variables::{Numbers, Register, Variables, Window, subscript};

pub(super) struct Stopped {
    pub(super) at: usize,
    pub(super) tally: Tally,
    pub(super) exit: Exit,
}

pub(super) enum Exit {
    /// `at` is past the ops that were allowed.
    Stepped,
    /// The op is not done: it is for the caller to do.
    Service,
    Fault(Fault),
    /// The op is done but for its jump, which is not linked or would overspend.
    Jump {
        link: Link,
        location: Option<Location>,
    },
}

/// Runs the ops in `allowed` from the first, adding fares to `tally` while it stays negative.
#[inline(never)]
pub(super) fn run(
    code: &Code,
    state: &mut State,
    calls: &mut Calls,
    costs: &Costs,
    allowed: Range<usize>,
    mut tally: Tally,
) -> Stopped {
    let (ops, mut at) = (&code.ops[..allowed.end], allowed.start);
    let State { ram, intercepts, variables, run, random, .. } = state;
    let Run { returns, data_pointer, .. } = run;
    let Variables { numbers, strings: s, arrays, loops, room, .. } = variables;
    let n: &mut Numbers = numbers;
    let float_add = Tally::time(costs.float_add.into());
    let float_multiply = Tally::time(costs.float_multiply.into());

    let exit = 'run: loop {
        macro_rules! attempt {
            ($result:expr) => {
                match $result {
                    Ok(value) => value,
                    Err(fault) => break 'run Exit::Fault(fault.into()),
                }
            };
        }
        macro_rules! jump {
            ($link:expr) => {
                jump!($link, None)
            };
            ($link:expr, $location:expr) => {{
                let link: Link = $link;
                if tally + link.fare >= Tally::ZERO {
                    break 'run Exit::Jump { link, location: $location };
                }
                tally += link.fare;
                at = link.to.into();
                continue 'run;
            }};
        }
        macro_rules! jump_if {
            ($condition:expr, $link:expr) => {
                if $condition {
                    jump!($link)
                }
            };
        }
        // Floats take the ROM longer, which cannot be known before the program runs.
        macro_rules! arithmetic {
            ($to:expr, $result:expr, $float_cost:expr) => {{
                let result = attempt!($result);
                n[$to] = result;
                if result.as_small().is_none() {
                    tally += $float_cost;
                }
            }};
        }
        macro_rules! push_return {
            ($resume:expr) => {{
                attempt!(room.push(RETURN_BYTES));
                returns.push(code.resumes[usize::from($resume)]);
            }};
        }
        macro_rules! next {
            ($control:expr, $mark:expr) => {{
                let (value, state) = (&mut n[Register::number($control)], &loops[$control]);
                if let Some(next) = state.quick_step(*value) {
                    *value = next;
                    jump!(state.body.link.plus($mark), Some(state.body.location));
                }
                if !state.exists {
                    break 'run Exit::Service;
                }
                *value = attempt!(value.plus(state.step()));
                if value.as_small().is_none() {
                    tally += float_add + float_add;
                }
                if !attempt!(state.is_finished(*value)) {
                    jump!(state.body.link.plus($mark), Some(state.body.location));
                }
            }};
        }

        let Some(op) = ops.get(at) else { break Exit::Stepped };
        match *op {
            Op::Copy(to, from) => n[to] = n[from],
            Op::Add(to, a, b) => arithmetic!(to, n[a].plus(n[b]), float_add),
            Op::Subtract(to, a, b) => arithmetic!(to, n[a].minus(n[b]), float_add),
            Op::Multiply(to, a, b) => arithmetic!(to, n[a].times(n[b]), float_multiply),
            Op::Divide(to, a, b) => n[to] = attempt!(n[a].divided_by(n[b])),
            Op::Power(to, a, b) => n[to] = attempt!(n[a].power(n[b])),
            Op::Negate(to, x) => n[to] = n[x].negated(),
            Op::Abs(to, x) => n[to] = n[x].abs(),
            Op::Int(to, x) => n[to] = attempt!(n[x].int()),
            Op::Apply(to, x, function) => n[to] = attempt!(function.of(n[x])),
            Op::Random(to) => n[to] = random.next(),
            Op::Not(to, x) => n[to] = n[x].is_zero().into(),
            Op::And(to, a, b) => n[to] = if n[b].is_zero() { Number::ZERO } else { n[a] },
            Op::Or(to, a, b) => n[to] = if n[b].is_zero() { n[a] } else { Number::ONE },
            Op::Equal(a, b, choice) => choose(n, attempt!(n[a].equals(n[b])), choice),
            Op::Greater(a, b, choice) => choose(n, attempt!(n[a].exceeds(n[b])), choice),
            Op::CheckWord(x) => _ = attempt!(n[x].to_u16()),

            Op::Element { to, array, index } => n[to] = *attempt!(arrays[array].element(n[index])),
            Op::SetElement { array, index, from } => {
                *attempt!(arrays[array].element(n[index])) = n[from];
            }
            Op::Cell { to, array, row, column } => {
                n[to] = *attempt!(arrays[array].cell(n[row], n[column]));
            }
            Op::SetCell { array, row, column, from } => {
                *attempt!(arrays[array].cell(n[row], n[column])) = n[from];
            }
            Op::Narrow { offset, array, dimension, is_last, index } => {
                let so_far = if dimension == 0 { 0 } else { count(n[offset]) };
                let next = attempt!(arrays[array].narrow(so_far, dimension, is_last, n[index]));
                n[offset] = Number::from(next as u16);
            }
            Op::At { to, array, offset } => n[to] = *attempt!(arrays[array].at(count(n[offset]))),
            Op::SetAt { array, offset, from } => {
                *attempt!(arrays[array].at(count(n[offset]))) = n[from]
            }

            Op::CopyString(to, from) => s.transfer(to, from),
            Op::Join(to, a, b) => {
                let length = s[a].len() + s[b].len();
                attempt!(room.reserve(length));
                tally += Tally::time(u64::from(costs.byte_moved) * length as u64);
                s.join(to, a, b);
            }
            Op::Keep(to, _, condition) if n[condition].is_zero() => s.set(to, &[]),
            Op::Keep(to, from, _) => s.transfer(to, from),
            Op::Character { to, from, index } => {
                let character = s[from][attempt!(subscript(n[index], s[from].len()))];
                s.set(to, &[character]);
            }
            Op::Substring { to, from, first, last } => {
                s.extract(to, from, attempt!(Window::over(&s[from]).slice(n[first], n[last])));
            }
            Op::Length(to, text) => n[to] = Number::from(s[text].len() as u16),
            Op::Code(to, text) => n[to] = s[text].first().map_or(Number::ZERO, |&code| code.into()),
            Op::Chr(to, code) => {
                let code = attempt!(n[code].to_u8());
                attempt!(room.reserve(1));
                s.set(to, &[code]);
            }
            Op::Same(a, b, choice) => choose(n, same(&s[a], &s[b]), choice),
            Op::After(a, b, choice) => choose(n, s[a] > s[b], choice),
            Op::Assign(letter, from) => {
                // It and the workspace are moved up and then down again.
                let moved = 2 * (s[from].len() as u64 + room.workspace as u64);
                tally += Tally::time(u64::from(costs.byte_moved) * moved);
                attempt!(s.assign(letter, from, room));
                room.workspace = 0;
            }
            Op::OpenWindow(window, string) => {
                set_window(n, window, Window::over(&s[Register::string(string)]));
            }
            Op::NarrowWindow { window, string, position, is_last, index } => {
                let narrowed = s.narrow(string, get_window(n, window), position, is_last, n[index]);
                set_window(n, window, attempt!(narrowed));
            }
            Op::SliceWindow { window, first, last } => {
                set_window(n, window, attempt!(get_window(n, window).slice(n[first], n[last])));
            }
            Op::ReadWindow { to, string, window } => {
                s.extract(to, Register::string(string), get_window(n, window));
            }
            Op::WriteWindow { string, window, from } => {
                attempt!(s.overwrite(string, get_window(n, window), from, room));
            }
            Op::ClearWorkspace => room.workspace = 0,

            Op::Jump(link) => jump!(link),
            Op::If(truth, x, link) => jump_if!(n[x].is_zero() != truth, link),
            Op::IfEqual(truth, a, b, link) => jump_if!(attempt!(n[a].equals(n[b])) == truth, link),
            Op::IfGreater(truth, a, b, link) => {
                jump_if!(attempt!(n[a].exceeds(n[b])) == truth, link)
            }
            Op::IfSame(truth, a, b, link) => jump_if!(same(&s[a], &s[b]) == truth, link),
            Op::GoTo { line, mark } => {
                let location = attempt!(Location::of_go_to(n[line]));
                let link = code.targets.get(location.line).copied().unwrap_or(Link::NONE);
                jump!(link.plus(mark), Some(location));
            }
            Op::PushReturn(resume) => push_return!(resume),
            Op::GoSub(resume, link) => {
                push_return!(resume);
                jump!(link);
            }
            Op::Return { mark } => {
                let resume = attempt!(returns.pop().ok_or(Fault::RETURN_WITHOUT_GOSUB));
                room.stacks -= RETURN_BYTES;
                jump!(resume.link.plus(mark), Some(resume.location));
            }
            Op::For { control, from, limit, step, body } => {
                let (value, state) = (n[from], &mut loops[control]);
                state.set(n[limit], n[step], code.resumes[usize::from(body)]);
                n[Register::number(control)] = value;
                at += usize::from(!attempt!(state.is_finished(value)));
            }
            Op::Next { control, mark } => next!(control, mark),

            Op::SetParameter { to, from, address } => {
                n[to] = n[from];
                ram.write(address, &n[to].to_bytes());
            }
            Op::Call(site, link) => {
                attempt!(calls.enter((site, &code.sites[usize::from(site)]), n, s, room));
                jump!(link);
            }
            Op::Yield { value, mark } => {
                jump!(calls.leave(&code.sites, value, n, s, room).plus(mark))
            }

            Op::Read(site) => {
                match (code.data.get(*data_pointer), code.sites[usize::from(site)].result) {
                    (Some(&Datum { unit: Unit::Value(value, time), end, search, .. }), to)
                        if value.ty == to.ty =>
                    {
                        copy(to, value.register, n, s);
                        tally += Tally::time((time + search).into());
                        *data_pointer = end;
                    }
                    _ => break Exit::Service,
                }
            }
            Op::Peek(to, address) => match attempt!(n[address].to_u16()) {
                address if intercepts.covers(address, room) => break Exit::Service,
                address => n[to] = ram[address].into(),
            },
            Op::Poke(address, value) => {
                let byte = attempt!(byte_to_poke(n[value]));
                match attempt!(n[address].to_u16()) {
                    address if intercepts.covers(address, room) => break Exit::Service,
                    address => ram.set(address, byte),
                }
            }
            Op::Service(_) => break Exit::Service,
        }
        at += 1;
        // The match has one indirect branch, which is predicted badly. A short loop is quicker if
        // its NEXT stays out of it.
        if let Some(&Op::Next { control, mark }) = ops.get(at) {
            next!(control, mark);
            at += 1;
        }
    };
    Stopped { at, tally, exit }
}

#[inline(always)]
fn choose(numbers: &mut Numbers, truth: bool, choice: Choice) {
    numbers[choice.to] = numbers[select_unpredictable(truth, choice.if_true, choice.if_false)];
}

/// Single characters are common, and are not worth a call to `memcmp`.
#[inline(always)]
fn same(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([a], [b]) => a == b,
        _ => a == b,
    }
}

/// An offset or a length that an earlier op has put in a register.
#[inline(always)]
fn count(number: Number) -> usize {
    number.as_small().unwrap_or_default() as usize
}

#[inline(always)]
fn get_window(numbers: &Numbers, window: Register) -> Window {
    Window { start: count(numbers[window]), length: count(numbers[window.above(1)]) }
}

#[inline(always)]
fn set_window(numbers: &mut Numbers, register: Register, window: Window) {
    numbers[register] = Number::from(window.start as u16);
    numbers[register.above(1)] = Number::from(window.length as u16);
}
