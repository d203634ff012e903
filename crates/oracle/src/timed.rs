//! Short loops, each of which shows how long the ROM takes over a few statements.

/// What the statements of every loop may use.
const PRELUDE: &str = "\
1 LET a=3: LET b=7: LET x=1.37: LET y=-25.1: LET total=9: LET a$=\"abcdefghij\": LET b$=\"k\"
2 DIM v(20): DIM m(9,9): DIM n$(9,12): GO TO 5
3 DEF FN f(p,q)=p+q: DEF FN s$(p$)=p$+\"x\": DATA 1,2.5,\"three\"
4 RETURN
";
/// The same for the ZX81, where the `RETURN` is at line 12.
const ZX81_PRELUDE: &str = "LET A=3: LET B=7: LET X=1.37: LET Y=-25.1: LET TOTAL=9: \
    LET A$=\"ABCDEFGHIJ\": LET B$=\"K\": DIM V(20): DIM M(9,9): DIM N$(9,12): GOTO 20: RETURN";

/// One line of a `.timed` file.
pub struct TimedLoop {
    /// The statements that are repeated.
    pub statements: String,
    /// The number that the line starts with, if any. For the ZX81 it is the ROM's seconds. Otherwise
    /// it is the share of the ROM's time that the clock gives, where that is known to be far from 1.
    pub figure: Option<f64>,
    /// The whole program.
    pub listing: String,
}

/// The loops in a `.timed` file. A line that starts with `+` is added to each loop that follows it
/// in its paragraph. With a number such as `300-399`, it stands for that many lines.
pub fn timed_loops(text: &str) -> impl Iterator<Item = TimedLoop> {
    loops(text, |added, statements| {
        format!("{added}{PRELUDE}10 FOR i=1 TO 60\n20 {statements}\n30 NEXT i\n")
    })
}

/// The loops in a `.timed` file for the ZX81, which has a line for each statement.
pub fn zx81_loops(text: &str) -> impl Iterator<Item = TimedLoop> {
    let lines = |first: u16, statements: &str| {
        let numbered = (first..).zip(statements.split(": "));
        String::from_iter(numbered.map(|(number, statement)| format!("{number} {statement}\n")))
    };
    loops(text, move |added, statements| {
        let (prelude, body) = (lines(1, ZX81_PRELUDE), lines(200, statements));
        format!("{added}{prelude}100 FOR I=1 TO 20\n{body}300 NEXT I\n")
    })
}

fn loops(
    text: &str,
    listing: impl Fn(&str, &str) -> String + Copy,
) -> impl Iterator<Item = TimedLoop> {
    text.split("\n\n").flat_map(move |paragraph| {
        let mut added = String::new();
        paragraph.lines().filter_map(move |line| match line.strip_prefix("+ ") {
            Some(line) => {
                added += &spread(line);
                None
            }
            None if line.is_empty() || line.starts_with('#') => None,
            None => {
                let (figure, statements) = split_figure(line);
                let listing = listing(&added, statements);
                Some(TimedLoop { statements: statements.into(), figure, listing })
            }
        })
    })
}

fn spread(line: &str) -> String {
    let lines = || {
        let (numbers, text) = line.split_once(' ')?;
        let (first, last) = numbers.split_once('-')?;
        let numbers = first.parse::<u16>().ok()?..=last.parse().ok()?;
        Some(numbers.map(|number| format!("{number} {text}\n")).collect())
    };
    lines().unwrap_or_else(|| format!("{line}\n"))
}

fn split_figure(line: &str) -> (Option<f64>, &str) {
    match line.split_once(' ') {
        Some((first, rest)) if let Ok(figure) = first.parse() => (Some(figure), rest),
        _ => (None, line),
    }
}
