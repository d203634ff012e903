//! Decides which assignments set DEST and STRLEN. On the real machine all do, which here would slow
//! every program for the sake of the few that look.

use zxbasic_syntax::tree::{Expr, ExprKind, Subscript, Variable};
use zxbasic_syntax::{Dialect, Keyword, Line, characters};

use super::Compiler;
use super::target::Target;
use crate::code::Service;
use crate::program_area::{HEADER, ProgramArea};
use crate::variables::Id;

impl Compiler<'_> {
    /// Whether this line or the next has `USR` or names one of the two.
    pub(super) fn may_look_at_dest(&self, line: &Line) -> bool {
        let (ram, next) = (&self.state.ram, self.position.next_line);
        let end = ProgramArea::line_after(ram, next).min(self.state.program.end);
        let next =
            if self.position.location.is_direct() { end } else { next.saturating_add(HEADER) };
        let quirks = self.state.quirks;
        [line.bytes(), ram.area(next..end)].into_iter().any(|text| {
            looks_at(quirks.dialect, text, &[quirks.dest, quirks.dest + 1, quirks.strlen])
        })
    }

    pub(super) fn set_dest(&mut self, target: Target) {
        let (variable, part) = match target {
            Target::Number(register) => (Id::Number(register), None),
            Target::At { array, offset } => (Id::Array(array), Some(offset)),
            Target::String(letter) => (Id::String(letter), None),
            Target::Window { string, window } => (Id::String(string), Some(window)),
            _ => return,
        };
        self.emit(Service::SetDest { variable, part });
    }
}

/// `LET a$(1)=a$(1)` has no other purpose than to set DEST.
pub(super) fn assigns_to_itself(variable: &Variable, value: &Expr) -> bool {
    let is_constant = |variable: &Variable| {
        variable.subscripts.iter().all(|subscript| {
            matches!(subscript, Subscript::Index(Expr { kind: ExprKind::Number(_), .. }))
        })
    };
    matches!(&value.kind, ExprKind::Variable(other)
        if (&other.name.text, other.name.ty) == (&variable.name.text, variable.name.ty)
            && is_constant(other) && is_constant(variable))
}

/// Whether stored text calls machine code, or has the digits of one of `addresses`.
pub(super) fn looks_at(dialect: Dialect, text: &[u8], addresses: &[u16]) -> bool {
    let usr = Keyword::Usr.code(dialect);
    let [quote, zero] = b"\"0".map(|ascii| characters::from_ascii(dialect, ascii));
    let (mut offset, mut number) = (0, 0_u16);
    while let Some(&code) = text.get(offset) {
        offset += if code == dialect.number_marker() { 6 } else { 1 };
        number = match zero.map(|zero| code.wrapping_sub(zero)) {
            Some(digit @ ..10) => number.saturating_mul(10).saturating_add(digit.into()),
            _ => 0,
        };
        if addresses.contains(&number) || Some(code) == usr && text.get(offset).copied() != quote {
            return true;
        }
    }
    false
}
