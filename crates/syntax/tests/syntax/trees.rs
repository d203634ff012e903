//! What the parser makes of good lines, bad lines and lines that only a tape can hold.

use zxbasic_number::Number;
use zxbasic_syntax::tree::{Expr, ExprKind, PrintItem, StatementKind};
use zxbasic_syntax::{
    Dialect, Line, SyntaxErrorKind, list_line, parse_expression, tokenise_keywords,
};

use crate::line;

fn expression(text: &str) -> Result<Expr, SyntaxErrorKind> {
    parse_expression(Dialect::Spectrum, &tokenise_keywords(Dialect::Spectrum, text.as_bytes()))
        .map_err(|error| error.kind)
}

fn outline(expression: &Expr) -> String {
    match &expression.kind {
        ExprKind::Number(number) => number.to_string(),
        ExprKind::String(codes) => codes.escape_ascii().to_string(),
        ExprKind::Variable(variable) => variable.name.text.to_string(),
        ExprKind::Negate(operand) => format!("-({})", outline(operand)),
        ExprKind::Binary(operator, left, right) => {
            format!("{operator:?}({} {})", outline(left), outline(right))
        }
        ExprKind::Function(keyword, arguments) => {
            format!("{keyword:?}({})", arguments.iter().map(outline).collect::<String>())
        }
        ExprKind::Slice(string, _) => format!("slice({})", outline(string)),
        _ => "?".to_owned(),
    }
}

#[test]
fn priorities() {
    for (text, tree) in [
        ("1+2*3", "Add(1 Multiply(2 3))"),
        ("2^3^4", "Power(Power(2 3) 4)"),
        ("-2^2", "-(Power(2 2))"),
        ("2^-3*4", "Multiply(Power(2 -(3)) 4)"),
        ("SIN -a^2+1", "Add(Sin(-(Power(a 2))) 1)"),
        ("1+NOT a=b AND c", "And(Add(1 Not(Equal(a b))) c)"),
        ("a OR b AND c", "Or(a And(b c))"),
        ("LEN \"a\"\"b\"(2)", "Len(slice(a\\\"b))"),
        ("+(Hi Score)", "hiscore"),
        ("2*PI", "Multiply(2 Pi())"),
    ] {
        assert_eq!(outline(&expression(text).unwrap()), tree, "{text}");
    }
}

#[test]
fn an_expression_must_be_the_whole_string() {
    assert_eq!(expression(""), Err(SyntaxErrorKind::ExpectedValue));
    assert_eq!(expression("1:"), Err(SyntaxErrorKind::ExpectedEnd));
    assert_eq!(expression("1)"), Err(SyntaxErrorKind::ExpectedEnd));
    assert_eq!(expression("1e39"), Err(SyntaxErrorKind::NumberTooBig));
}

#[test]
fn a_bad_line_keeps_all_that_the_rom_would_run() {
    let line = line(r#"CLS : PRINT "a";1+: GO TO 5 6: LET a="x": STOP"#);
    let tree = line.tree();
    assert_eq!(tree.errors.len(), 3);
    let [_, print, go_to, assignment, stop] = tree.statements.as_slice() else {
        panic!("{tree:?}")
    };
    assert!(
        matches!(&print.kind, StatementKind::Print { items, .. } if matches!(items[..], [PrintItem::Value(_), PrintItem::Semicolon]))
    );
    assert!(matches!(go_to.kind, StatementKind::Command { .. }));
    assert_eq!(assignment.kind, StatementKind::Nonsense);
    assert_eq!(
        [print, go_to, stop].map(|statement| statement.ends_in_nonsense),
        [true, true, false]
    );
}

#[test]
fn bad_data_is_nonsense_only_when_it_is_read() {
    let line = line("DATA 1,2+");
    let statement = &line.tree().statements[0];
    assert!(
        matches!(&statement.kind, StatementKind::Data { items } if items[1].kind == ExprKind::Nonsense)
    );
    assert!(!statement.ends_in_nonsense);
}

#[test]
fn hidden_bytes_win_over_digits() {
    for digits in ["0", ".", "1e99", "1 x", "1+2"] {
        let bytes = [b"\xF2", digits.as_bytes(), b"\x0E\0\0\x3A\x0D\0\r"].concat();
        let line = Line::new(Dialect::Spectrum, 1, &bytes);
        let StatementKind::Command { arguments, .. } = &line.tree().statements[0].kind else {
            panic!("{digits}")
        };
        assert_eq!(arguments[0].kind, ExprKind::Number(Number::from(0x0D3A_u16)));
    }
    assert_eq!(
        Line::new(Dialect::Spectrum, 1, b"\xF21\r").tree().errors[0].kind,
        SyntaxErrorKind::NoHiddenNumber
    );
}

#[test]
fn a_parameter_knows_its_slot() {
    let line = line("DEF FN f(x,y$)=x");
    let StatementKind::DefFn { parameters, .. } = &line.tree().statements[0].kind else { panic!() };
    assert_eq!(
        parameters.iter().map(|parameter| parameter.storage).collect::<Vec<_>>(),
        [Some(5), Some(14)]
    );
}

#[test]
fn depth_is_capped_before_the_stack_runs_out() {
    let on_a_small_stack = std::thread::Builder::new().stack_size(2 << 20).spawn(|| {
        for (before, after, fits) in [
            ("(", ")", 128),
            ("a(", ")", 128),
            ("FN a(-1*", ")", 128),
            ("-", "", 399),
            ("", "+1", 399),
            ("NOT 1+", "", 199),
        ] {
            let nested = |depth: usize| {
                expression(&format!("{}1{}", before.repeat(depth), after.repeat(depth)))
            };
            assert_eq!(nested(fits).err(), None, "{before}1{after}");
            assert_eq!(nested(2000).err(), Some(SyntaxErrorKind::TooDeep), "{before}1{after}");
        }
    });
    on_a_small_stack.unwrap().join().unwrap();
}

#[test]
fn a_fault_can_be_marked_in_the_listed_line() {
    let line = line(r#"print 100;"£";1+"x""#);
    let (listed, span) = (list_line(&line), line.tree().errors[0].span.clone());
    assert_eq!(listed.text, r#"PRINT 100;"£";1+"x""#);
    assert_eq!((listed.column(span.start), &listed.text[listed.range(span)]), (16, r#""x""#));
}
