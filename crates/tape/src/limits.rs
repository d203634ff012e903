//! How much of a tape is read.

use std::time::Duration;

/// Far more than a real tape has, and few enough to bound the memory that a file can claim.
pub(crate) const MOST_BLOCKS: usize = 50_000;
/// Likewise for the bytes that are played, counting each time round a loop.
pub(crate) const MOST_BYTES: usize = 20 << 20;

pub(crate) const LONGEST_RECORDING: Duration = Duration::from_secs(3 * 3600);
