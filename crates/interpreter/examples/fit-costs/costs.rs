//! Finds how often each sample pays each cost, and puts the costs that fit best in the source.

use std::fs;
use std::path::Path;

use zxbasic_interpreter::Dialect;
use zxbasic_interpreter::fitting::revise_costs;

use crate::least_squares::{self, Row};
use crate::{Fallible, Timed};

/// A cost's name and its T-states.
type Cost<'a> = (&'a str, u32);

/// Fits those costs that the machine's own file names.
pub(crate) fn fit(dialect: Dialect, samples: &[&Timed]) -> Fallible<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(revise_costs(dialect, |_, _| {}));
    let source = fs::read_to_string(&path)?;
    let mut costs = Vec::from_iter(source.lines().filter_map(cost_in));
    let set = |costs: &[Cost]| {
        revise_costs(dialect, |name, tstates| *tstates = find(costs, name).unwrap_or(*tstates));
    };

    // The clock is a sum of costs, so raising one by a T-state shows how often it is paid.
    set(&costs);
    let row = |timed: &&Timed| Row { share: timed.share(), uses: Vec::new() };
    let mut rows: Vec<Row> = samples.iter().map(row).collect();
    for index in 0..costs.len() {
        let mut raised = costs.clone();
        raised[index].1 += 1;
        set(&raised);
        for (row, timed) in rows.iter_mut().zip(samples) {
            row.uses.push(timed.share() - row.share);
        }
    }

    let present = Vec::from_iter(costs.iter().map(|&(_, tstates)| f64::from(tstates)));
    rows.retain(|row| row.is_a_sum(&present));
    for (cost, fitted) in costs.iter_mut().zip(least_squares::fit(&present, &rows)) {
        cost.1 = to_three_figures(fitted);
    }
    set(&costs);
    let revised = source.lines().map(|line| match cost_in(line) {
        Some((name, _)) if let Some(cost) = find(&costs, name) => format!("    {name}: {cost},\n"),
        _ => format!("{line}\n"),
    });
    Ok(fs::write(path, String::from_iter(revised))?)
}

/// Reads a line such as `statement: 1500,`.
fn cost_in(line: &str) -> Option<Cost<'_>> {
    let (name, tstates) = line.strip_prefix("    ")?.strip_suffix(',')?.split_once(": ")?;
    Some((name, tstates.parse().ok()?))
}

fn find(costs: &[Cost], name: &str) -> Option<u32> {
    costs.iter().find(|cost| cost.0 == name).map(|cost| cost.1)
}

fn to_three_figures(tstates: f64) -> u32 {
    let unit = 10_u32.pow((tstates as u32).max(1).ilog10().saturating_sub(2));
    (tstates / f64::from(unit)).round() as u32 * unit
}
