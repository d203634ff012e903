//! A profile as text.

use zxbasic_interpreter::Machine;

use super::{LineCost, Profile, seconds};

const COSTLIEST: usize = 10;
const HEADING: &str = "    runs  seconds share  line";

impl Profile {
    /// The costliest lines, the advice, and the lines that never ran.
    pub fn summary(&self, machine: &Machine) -> String {
        let mut lines = self.lines(machine);
        let (count, total) = (lines.iter().map(|it| it.count).sum::<u64>(), self.seconds(machine));
        let part = if self.is_partial { ", the latest of a longer run," } else { "" };
        let mut rows =
            vec![format!("{count} statements{part} in {total:.2} seconds"), HEADING.into()];
        let costliest = lines.iter().filter(|it| it.count > 0).take(COSTLIEST);
        rows.extend(costliest.map(|cost| row(cost, total)));
        rows.extend(self.advice(machine));
        lines.sort_by_key(|cost| cost.line.number());
        rows.push(never_ran(&lines));
        rows.join("\n")
    }

    /// The summary, and then the whole program with each line's figures.
    pub fn annotated_listing(&self, machine: &Machine) -> String {
        let (mut lines, total) = (self.lines(machine), self.seconds(machine));
        lines.sort_by_key(|cost| cost.line.number());
        let rows = String::from_iter(lines.iter().map(|cost| row(cost, total) + "\n"));
        format!("{}\n\n{HEADING}\n{rows}", self.summary(machine))
    }

    fn seconds(&self, machine: &Machine) -> f64 {
        seconds(machine, self.tstates())
    }
}

fn row(LineCost { line, runs, seconds, .. }: &LineCost, total: f64) -> String {
    match runs {
        0 => format!(" {:>7}{:17}{line}", "never", ""),
        _ => format!(
            " {runs:7} {seconds:8.3} {:4.0}%  {line}",
            100.0 * seconds / total.max(f64::MIN_POSITIVE)
        ),
    }
}

/// `lines` are in the order of their numbers.
fn never_ran(lines: &[LineCost]) -> String {
    let stretches = lines.chunk_by(|a, b| (a.count == 0) == (b.count == 0));
    let idle = stretches.filter(|stretch| stretch[0].count == 0).map(|stretch| match stretch {
        [first, .., last] => format!("{}-{}", first.line.number(), last.line.number()),
        _ => stretch[0].line.number().to_string(),
    });
    match Vec::from_iter(idle).join(", ") {
        none if none.is_empty() => "Every line ran.".into(),
        some => format!("Never ran: {some}"),
    }
}
