//! Least squares with no cost below zero, by improving one cost at a time.

const ROUNDS: usize = 5000;
/// Doubling a cost counts as much as one sample that is 3% out, so a cost stays where it is unless
/// the samples speak against it.
const RELUCTANCE: f64 = 0.03 * 0.03;

/// The costs that bring every share closest to 1, and the shares that they give. `uses[c][s]` is
/// what one more T-state of cost `c` adds to share `s`.
pub(crate) fn fit(costs: &[f64], uses: &[Vec<f64>], shares: &[f64]) -> (Vec<f64>, Vec<f64>) {
    let (mut fitted, mut shares) = (costs.to_vec(), shares.to_vec());
    for _ in 0..ROUNDS {
        for ((cost, start), uses) in fitted.iter_mut().zip(costs).zip(uses) {
            let spring = RELUCTANCE / start.max(100.0).powi(2);
            let slope: f64 =
                uses.iter().zip(&shares).map(|(uses, share)| uses * (share - 1.0)).sum();
            let curve: f64 = uses.iter().map(|uses| uses * uses).sum();
            let step = (-(slope + spring * (*cost - start)) / (curve + spring)).max(-*cost);
            *cost += step;
            shares.iter_mut().zip(uses).for_each(|(share, uses)| *share += uses * step);
        }
    }
    (fitted, shares)
}
