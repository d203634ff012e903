//! Why `VAL` finds nonsense in a string that looks sound: its keywords are letters.

use zxbasic_syntax::tree::{Expr, ExprKind, StatementKind, Type};
use zxbasic_syntax::{Dialect, Keyword, Listing, tokenise_keywords, variables};

use crate::analysis::walk;

/// What to tell someone whose run has ended with report C or 2 in this statement, counted from 1,
/// if a keyword that is spelt in letters may be the cause. `listing` has the run's variables.
pub fn val_hint(listing: &Listing, line: u16, statement: u8) -> Option<String> {
    let (dialect, lines) = (listing.program.dialect(), listing.program.lines());
    let tree = lines.iter().find(|each| each.number() == line)?.tree();
    let failed = &tree.statements.get(usize::from(statement).checked_sub(1)?)?.kind;
    let mut is_indirect = matches!(failed, StatementKind::Read { .. });
    walk::expressions(failed, &mut |expr| is_indirect |= matches!(expr.kind, ExprKind::Fn(..)));
    let all = lines.iter().flat_map(|line| &line.tree().statements).map(|each| &each.kind);
    let called = all.filter(|kind| {
        is_indirect && matches!(kind, StatementKind::DefFn { .. } | StatementKind::Data { .. })
    });

    let mut found = None;
    for kind in [failed].into_iter().chain(called) {
        walk::expressions(kind, &mut |expr| {
            if let ExprKind::Function(val @ (Keyword::Val | Keyword::ValString), arguments) =
                &expr.kind
            {
                walk::within(&arguments[0], &mut |part| {
                    found = found
                        .or_else(|| Some((*val, spelt_keyword(dialect, text_of(listing, part)?)?)));
                });
            }
        });
    }
    let (val, keyword) =
        found.map(|(val, keyword)| (val.spelling(dialect), keyword.spelling(dialect)))?;
    Some(format!(
        "{val} needs keywords as tokens, but {keyword} in its string is only letters: \
         write \\{{{keyword}}} in a listing"
    ))
}

/// The characters of a string literal or a string variable.
fn text_of<'a>(listing: &'a Listing, expr: &'a Expr) -> Option<&'a [u8]> {
    match &expr.kind {
        ExprKind::String(text) => Some(text),
        ExprKind::Variable(wanted) if wanted.name.ty == Type::String => {
            let all = variables::split(listing.program.dialect(), &listing.variables);
            all.filter_map(|(_, variable)| variable)
                .filter(|it| {
                    matches!(it.kind, variables::Kind::String | variables::Kind::CharacterArray)
                })
                .find(|it| it.name.eq_ignore_ascii_case(wanted.name.text.as_bytes()))
                .map(|it| it.body)
        }
        _ => None,
    }
}

fn spelt_keyword(dialect: Dialect, text: &[u8]) -> Option<Keyword> {
    let tokens = tokenise_keywords(dialect, text).into_iter().filter(|code| !text.contains(code));
    tokens
        .filter_map(|code| Keyword::from_code(dialect, code))
        .find(|keyword| !keyword.is_command())
}
