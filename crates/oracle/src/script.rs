//! What a scripted run is given.

/// A key stays down for the statement that put it down and this many more.
pub(crate) const HOLD_STATEMENTS: u64 = 20;
/// With no keys left, a run ends at this many looks.
pub(crate) const IDLE_LOOKS: u32 = 1000;
/// Enough answers to get most programs past their questions.
const STOCK_KEYS: &str = "y\n1\n2\na\n3\nn\n5\n0\n4\ny\n";

/// The keys, the seed and the limits of a run.
#[derive(Clone, Debug)]
pub struct Script {
    /// The keys to press; a newline is ENTER.
    pub keys: String,
    /// SEED at the start, and after a bare `RANDOMIZE`.
    pub seed: u16,
    /// The run ends before it begins more statements than this.
    pub max_statements: Option<u64>,
    /// The run ends after this much of the Spectrum's time.
    pub max_seconds: u64,
}

impl Default for Script {
    fn default() -> Self {
        Self { keys: String::new(), seed: 1, max_statements: None, max_seconds: 3600 }
    }
}

impl Script {
    /// The script for comparing a listing: at most 20,000 statements, with the keys named by a first
    /// line `# keys: ...` (where `\n` is ENTER), or else some stock answers.
    pub fn for_listing(listing: &str) -> Self {
        let named = listing.lines().next().and_then(|line| line.strip_prefix("# keys: "));
        let keys = named.unwrap_or(STOCK_KEYS).replace("\\n", "\n");
        Self { keys, max_statements: Some(20_000), ..Self::default() }
    }
}
