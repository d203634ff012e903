//! Least squares with no cost below zero, by improving one cost at a time.

const REWEIGHINGS: usize = 8;
const ROUNDS: usize = 3000;
/// Doubling a cost counts as much as one sample that is this far out, so a cost stays where it is
/// unless the samples speak against it.
const RELUCTANCE: f64 = 0.004;
/// A sample that is further out than this does something that no cost describes, and pulls no harder.
const USUAL_ERROR: f64 = 0.01;

/// One sample.
pub(crate) struct Row {
    /// Our time as a share of the ROM's.
    pub(crate) share: f64,
    /// What one more T-state of each cost adds to that.
    pub(crate) uses: Vec<f64>,
}

impl Row {
    /// It is not if machine code waits for an interrupt.
    pub(crate) fn is_a_sum(&self, costs: &[f64]) -> bool {
        self.uses.iter().all(|&uses| uses >= 0.0) && dot(&self.uses, costs) <= 1.001 * self.share
    }
}

/// The costs that bring every share closest to 1.
pub(crate) fn fit(present: &[f64], rows: &[Row]) -> Vec<f64> {
    let mut changes = vec![0.0; present.len()];
    for _ in 0..REWEIGHINGS {
        let (curves, slopes) = normal_equations(rows, &changes);
        for _ in 0..ROUNDS {
            for (index, &cost) in present.iter().enumerate() {
                let spring = (RELUCTANCE / cost.max(300.0)).powi(2);
                let slope = slopes[index] + dot(&curves[index], &changes) + spring * changes[index];
                let change = changes[index] - slope / (curves[index][index] + spring);
                changes[index] = change.max(-cost);
            }
        }
    }
    present.iter().zip(changes).map(|(cost, change)| cost + change).collect()
}

/// With each row weighed by how far out it is after `changes`.
fn normal_equations(rows: &[Row], changes: &[f64]) -> (Vec<Vec<f64>>, Vec<f64>) {
    let mut slopes = vec![0.0; changes.len()];
    let mut curves = vec![slopes.clone(); changes.len()];
    for Row { share, uses } in rows {
        let weight = USUAL_ERROR / (share + dot(uses, changes) - 1.0).abs().max(USUAL_ERROR);
        for ((curve, slope), own) in curves.iter_mut().zip(&mut slopes).zip(uses) {
            *slope += weight * own * (share - 1.0);
            curve.iter_mut().zip(uses).for_each(|(curve, other)| *curve += weight * own * other);
        }
    }
    (curves, slopes)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
