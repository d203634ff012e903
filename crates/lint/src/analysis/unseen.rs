//! The statements whose effect on a program cannot be read from its text.

use std::ops::Range;

use zxbasic_syntax::{
    Keyword,
    tree::{Expr, ExprKind, PrintItem, StatementKind, Type},
};

use super::{Code, Id, walk};

/// Where, by custom, the lines of a library start.
const LIBRARY_LINES: u16 = 9000;

fn poked_address<'a>(code: &Code<'a>, id: Id) -> Option<&'a Expr> {
    match code.kind(id) {
        StatementKind::Command { keyword: Keyword::Poke, arguments } => arguments.first(),
        _ => None,
    }
}

/// The constant addresses of `USR`, `PEEK` and `POKE` in a statement that point at these bytes of
/// the program.
pub(crate) fn own_addresses<'a>(code: &Code<'a>, id: Id, offsets: &Range<usize>) -> Vec<&'a Expr> {
    let mut addresses = Vec::from_iter(poked_address(code, id));
    walk::expressions(code.kind(id), &mut |expr| {
        if let ExprKind::Function(Keyword::Usr | Keyword::Peek, arguments) = &expr.kind {
            addresses.extend(arguments);
        }
    });
    let offset =
        |address| usize::try_from(code.whole(address)?.checked_sub(code.machine().program)?).ok();
    addresses.retain(|&address| offset(address).is_some_and(|it| offsets.contains(&it)));
    addresses
}

/// Whether a statement jumps by `POKE`.
pub(crate) fn pokes_next_line(code: &Code, id: Id) -> bool {
    let address = poked_address(code, id).and_then(|address| code.whole(address));
    address.is_some_and(|address| code.machine().next_line.contains(&address))
}

/// Whether any statement is a `POKE` of this address.
pub(crate) fn pokes(code: &Code, address: i64) -> bool {
    code.ids().any(|id| poked_address(code, id).and_then(|it| code.whole(it)) == Some(address))
}

/// Whether the program points DEFADD at parameters, which then stand in for its variables.
pub(crate) fn pokes_defadd(code: &Code) -> bool {
    code.machine().defadd.is_some_and(|defadd| pokes(code, defadd + 1))
}

/// Whether a statement is `RANDOMIZE USR 0` or the like, after which nothing runs.
pub(super) fn resets(code: &Code, id: Id) -> bool {
    let StatementKind::Command { keyword: Keyword::Randomize, arguments } = code.kind(id) else {
        return false;
    };
    matches!(arguments.first().map(|argument| &argument.kind),
        Some(ExprKind::Function(Keyword::Usr, address))
            if address.first().and_then(|address| code.whole(address)) == Some(0))
}

/// Whether a program is a set of subroutines to be merged into others, and so numbered high.
pub(super) fn is_library(code: &Code) -> bool {
    let first = code.ids().find(|&id| !code.does_nothing(id));
    code.listing.starting_line().is_none()
        && first.is_some_and(|id| code.line(id).number() >= LIBRARY_LINES)
        && code.ids().any(|id| code.command(id) == Some(Keyword::Return))
}

/// Whether a statement uses a stream of its own. If the program opens none, that belongs to a
/// driver, and what look like variables in `PRINT #7,pd` are the driver's commands.
fn uses_own_stream(code: &Code, kind: &StatementKind) -> bool {
    let StatementKind::Print { items, .. } = kind else { return false };
    items
        .iter()
        .any(|item| matches!(item, PrintItem::Stream(stream) if code.whole(stream) > Some(3)))
}

/// The statements that call machine code, or may `POKE` the program or its variables.
pub(super) fn meddlers(code: &Code) -> Vec<Id> {
    let machine = code.machine();
    let is_pointer = |address| machine.pointers.iter().any(|range| range.contains(&address));
    let program = machine.program..machine.program + code.listing.program.size() as i64;
    let (mut meddlers, mut computed_pokes, mut finds_itself) = (Vec::new(), Vec::new(), false);
    let (mut function_calls, mut in_function) = (Vec::new(), false);
    let opens_streams = code.ids().any(|id| code.command(id) == Some(Keyword::Open));
    for (id, kind) in code.sound() {
        meddlers.extend((!opens_streams && uses_own_stream(code, kind)).then_some(id));
        walk::expressions(kind, &mut |expr| match &expr.kind {
            ExprKind::Function(Keyword::Usr, arguments)
                if arguments.iter().all(|it| it.ty == Type::Number) && !resets(code, id) =>
            {
                match kind {
                    StatementKind::DefFn { .. } => in_function = true,
                    _ => meddlers.push(id),
                }
            }
            ExprKind::Fn(..) => function_calls.push(id),
            ExprKind::Function(Keyword::Peek, arguments) => {
                finds_itself |= arguments.iter().filter_map(|it| code.whole(it)).any(is_pointer);
            }
            _ => {}
        });
        match poked_address(code, id).map(|address| code.whole(address)) {
            Some(Some(address)) if is_pointer(address) || program.contains(&address) => {
                meddlers.push(id);
            }
            Some(None) => computed_pokes.push(id),
            _ => {}
        }
    }
    if in_function {
        meddlers.append(&mut function_calls);
    }
    if finds_itself {
        meddlers.append(&mut computed_pokes);
    }
    meddlers
}
