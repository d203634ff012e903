//! Finds how often each sample pays each cost, and puts the costs that fit best in the source.

use std::fs;
use std::path::Path;

use zxbasic_interpreter::Dialect;
use zxbasic_interpreter::fitting::revise_costs;

use crate::least_squares::{self, Row};
use crate::{Fallible, Timed};

pub(crate) fn fit(dialect: Dialect, samples: &[&Timed]) -> Fallible<()> {
    let mut costs = Vec::new();
    revise_costs(dialect, |name, tstates| costs.push((name, *tstates)));
    let set = |costs: &[(&str, u32)]| {
        let mut costs = costs.iter();
        revise_costs(dialect, |_, tstates| *tstates = costs.next().expect("as many as before").1);
    };

    // The clock is a sum of costs, so raising one by a T-state shows how often it is paid.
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
    write(dialect, &costs)
}

fn to_three_figures(tstates: f64) -> u32 {
    let unit = 10_u32.pow((tstates as u32).max(1).ilog10().saturating_sub(2));
    (tstates / f64::from(unit)).round() as u32 * unit
}

/// Changes each line such as `statement: 1500,`.
fn write(dialect: Dialect, costs: &[(&str, u32)]) -> Fallible<()> {
    let model = if dialect == Dialect::Zx81 { "zx81" } else { "spectrum" };
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(model).join("timing.rs");
    let revise = |line: &str| {
        let (name, _) = line.strip_prefix("    ")?.split_once(": ")?;
        let (_, tstates) = costs.iter().find(|cost| cost.0 == name)?;
        Some(format!("    {name}: {tstates},\n"))
    };
    let source = fs::read_to_string(&path)?;
    let lines = source.split_inclusive('\n').map(|line| revise(line).unwrap_or(line.into()));
    Ok(fs::write(path, String::from_iter(lines))?)
}
