//! Calls of `FN` that do not fit any `DEF FN`.

use std::collections::HashMap;

use zxbasic_syntax::{
    Keyword, counted,
    tree::{Expr, ExprKind, Parameter, Span, StatementKind, Type},
};

use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Id, walk},
};

pub(super) fn find(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    // Of two definitions, the machine finds the first.
    let mut definitions = HashMap::new();
    for (id, kind) in code.sound().rev() {
        if let StatementKind::DefFn { name, parameters, .. } = kind {
            definitions.insert((name.letter(), name.ty), (id, parameters));
        }
    }
    let may_be_elsewhere =
        flow.merges || code.ids().any(|id| code.may_be_meant_as(id, Keyword::DefFn));

    for (id, kind) in code.sound() {
        walk::expressions(kind, &mut |call| {
            let ExprKind::Fn(name, arguments) = &call.kind else { return };
            let function = format!("FN {}", code.text(id, &name.span));
            match definitions.get(&(name.letter(), name.ty)) {
                Some(&(defined_at, parameters)) => {
                    let mismatch = mismatch(&function, call, arguments, parameters);
                    findings.extend(mismatch.map(|it| wrong_arguments(code, id, defined_at, it)));
                }
                None if may_be_elsewhere => {}
                None => findings.push(
                    code.finding(
                        Rule::FnWithoutDef,
                        id,
                        &call.span,
                        format!("{function} is never defined"),
                    )
                    .why("the run stops here with report P")
                    .help(format!("add a DEF {function}, or check the letter")),
                ),
            }
        });
    }
}

fn mismatch<'a>(
    function: &str,
    call: &'a Expr,
    arguments: &'a [Expr],
    parameters: &[Parameter],
) -> Option<(&'a Span, String)> {
    if arguments.len() != parameters.len() {
        let (wanted, given) = (counted(parameters.len(), "argument"), arguments.len());
        return Some((&call.span, format!("{function} takes {wanted} but is given {given}")));
    }
    let mut pairs = arguments.iter().zip(parameters);
    let (argument, _) = pairs.find(|(argument, parameter)| argument.ty != parameter.name.ty)?;
    let (wanted, given) = match argument.ty {
        Type::Number => ("string", "number"),
        Type::String => ("number", "string"),
    };
    Some((&argument.span, format!("{function} takes a {wanted} here but is given a {given}")))
}

fn wrong_arguments(code: &Code, id: Id, defined_at: Id, fault: (&Span, String)) -> Finding {
    let line = code.line(defined_at).number();
    code.finding(Rule::FnArguments, id, fault.0, fault.1)
        .why("the run stops here with report Q")
        .help(format!("make the call agree with the DEF FN in line {line}"))
}
