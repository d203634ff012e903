//! Short loops, each of which spends its time on one thing.

/// What the statements of every loop may use.
const PRELUDE: &str = "\
1 LET a=3: LET b=7: LET x=1.37: LET y=-25.1: LET total=9: LET a$=\"abcdefghij\": LET b$=\"k\"
2 DIM v(20): DIM m(9,9): DIM n$(9,12): GO TO 5
3 DEF FN f(p,q)=p+q: DEF FN s$(p$)=p$+\"x\": DATA 1,2.5,\"three\"
4 RETURN
";

/// One line of a `.timed` file.
pub struct TimedLoop {
    /// What it repeats.
    pub statements: String,
    /// The share of the ROM's time that our clock is known to give.
    pub share: f64,
    /// A program that repeats them sixty times.
    pub listing: String,
}

/// The loops in a `.timed` file. A line that starts with `+` is added to each loop that follows it
/// in its paragraph.
pub fn timed_loops(text: &str) -> impl Iterator<Item = TimedLoop> {
    text.split("\n\n").flat_map(|paragraph| {
        let mut added = String::new();
        paragraph.lines().filter_map(move |line| match line.strip_prefix("+ ") {
            Some(line) => {
                added += &format!("{line}\n");
                None
            }
            None if line.is_empty() || line.starts_with('#') => None,
            None => Some(timed_loop(line, &added)),
        })
    })
}

fn timed_loop(line: &str, added: &str) -> TimedLoop {
    let known = line.split_once(' ').and_then(|(share, rest)| Some((share.parse().ok()?, rest)));
    let (share, statements) = known.unwrap_or((1.0, line));
    let listing = format!("{added}{PRELUDE}10 FOR i=1 TO 60\n20 {statements}\n30 NEXT i\n");
    TimedLoop { statements: statements.into(), share, listing }
}
