//! Subscripts and slices that cannot fit.

use std::collections::{HashMap, HashSet};

use zxbasic_syntax::{
    Keyword, counted,
    tree::{Expr, Span, StatementKind, Subscript, Type, Variable},
};

use crate::{
    Finding, Rule,
    analysis::{Code, Flow, Graph, Id, Slot, pokes_defadd, walk},
};

/// An array with more `DIM`s is not followed, since each use is compared with them all.
const MOST_DIMS: usize = 64;

/// A `DIM`, with the most that each of its bounds can be.
struct Shape {
    id: Id,
    bounds: Vec<Option<i64>>,
}

pub(super) fn find(code: &Code, flow: &Flow, findings: &mut Vec<Finding>) {
    let is_unknown = flow.merges || pokes_defadd(code);
    let shapes = if is_unknown { HashMap::new() } else { shapes(code, flow) };
    for (id, kind) in code.sound() {
        let mut report = |span: &Span, message: String, help: String| {
            let found = code.finding(Rule::SubscriptRange, id, span, message);
            findings.push(
                found.why("the run stops here with report 3, or B if it is negative").help(help),
            );
        };
        if let StatementKind::Dim { bounds, .. } = kind
            && let Some((bound, size)) = first_below_one(code, bounds)
        {
            let message = format!("an array cannot have {size} elements");
            report(&bound.span, message, "make each size at least 1".into());
        }
        walk::reads(kind, &mut |variable| {
            let starts = variable.subscripts.iter().chain(&variable.slices);
            let starts = starts.filter_map(|subscript| match subscript {
                Subscript::Index(start) | Subscript::Range(Some(start), _) => Some(start),
                _ => None,
            });
            if let Some((start, value)) = first_below_one(code, starts) {
                let help = "arrays and strings are counted from 1";
                return report(&start.span, format!("subscript {value} is too small"), help.into());
            }
            let shapes = shapes.get(&Slot::of(variable)).map_or(&[][..], Vec::as_slice);
            let misfits: Option<Vec<_>> =
                shapes.iter().map(|shape| misfit(code, id, variable, shape)).collect();
            if let Some((span, message)) = misfits.and_then(|all| all.into_iter().next()) {
                let line = code.line(shapes[0].id).number();
                report(span, message, format!("compare it with the DIM in line {line}"));
            }
        });
    }
}

fn first_below_one<'a>(
    code: &Code,
    list: impl IntoIterator<Item = &'a Expr>,
) -> Option<(&'a Expr, i64)> {
    list.into_iter().find_map(|expr| Some((expr, code.whole(expr).filter(|&value| value < 1)?)))
}

/// The shapes of the arrays that only `DIM` makes.
fn shapes<'a>(code: &'a Code, flow: &Flow) -> HashMap<Slot<'a>, Vec<Shape>> {
    let mut shapes: HashMap<Slot, Vec<Shape>> = HashMap::new();
    let mut made_otherwise: HashSet<_> = code.saved().collect();
    let mut assigned: HashMap<Slot, Vec<Id>> = HashMap::new();
    let largest =
        |bound| code.possible(bound)?.into_iter().map(|value| value.to_f64().round() as i64).max();
    for (id, kind) in code.sound() {
        walk::definitions(kind, &mut |slot| match kind {
            StatementKind::Dim { bounds, .. } => {
                let bounds = bounds.iter().map(largest).collect();
                shapes.entry(slot).or_default().push(Shape { id, bounds });
            }
            StatementKind::Tape { .. } | StatementKind::RamDisc { .. } => {
                made_otherwise.insert(slot);
            }
            _ => assigned.entry(slot).or_default().push(id),
        });
    }
    let in_nonsense: HashSet<_> = code.ids().flat_map(|id| code.words_in_nonsense(id)).collect();
    shapes.retain(|slot, _| !made_otherwise.contains(slot) && !in_nonsense.contains(slot.name));

    shapes.retain(|_, dims| dims.len() <= MOST_DIMS);
    // After its DIM a string keeps its size whatever is assigned, but before it may have any.
    let graph = Graph::new(flow.size, flow.inward());
    let clears = |&id: &Id| matches!(code.command(id), Some(Keyword::Clear | Keyword::Run));
    shapes.retain(|slot, dims| {
        assigned.get(slot).is_none_or(|assignments| {
            let is_dim = |id| dims.binary_search_by_key(&id, |dim| dim.id).is_ok();
            let afresh = flow.entries().chain(code.ids().filter(clears));
            let undimensioned = graph.reach_by(afresh, |from, _| !is_dim(from));
            !assignments.iter().any(|&id| undimensioned[id])
        })
    });
    shapes
}

fn misfit<'a>(
    code: &Code,
    id: Id,
    variable: &'a Variable,
    shape: &Shape,
) -> Option<(&'a Span, String)> {
    let name = || code.text(id, &variable.name.span);
    let (given, dimensions) = (variable.subscripts.len(), shape.bounds.len());
    // The last subscript of a string picks characters, and may be left out.
    let is_whole_string = variable.name.ty == Type::String && given + 1 == dimensions;
    if given != dimensions && !is_whole_string {
        let (name, dimensions) = (name(), counted(dimensions, "dimension"));
        let given = counted(given, "subscript");
        return Some((&variable.span, format!("{name} has {dimensions} but is given {given}")));
    }
    variable.subscripts.iter().zip(&shape.bounds).find_map(|(subscript, &bound)| {
        let last = match subscript {
            Subscript::Index(last) | Subscript::Range(None, Some(last)) => last,
            // A slice that ends before it starts is empty, wherever it is.
            Subscript::Range(Some(first), Some(last))
                if code.whole(first)? <= code.whole(last)? =>
            {
                last
            }
            _ => return None,
        };
        let (value, bound) = (code.whole(last)?, bound?);
        (value > bound).then(|| {
            (
                &last.span,
                format!("subscript {value} is too big: {} only goes up to {bound}", name()),
            )
        })
    })
}
