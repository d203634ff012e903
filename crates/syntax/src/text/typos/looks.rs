//! How easily one character or word is taken for another.

/// The cost of a letter that is lost from a word.
const LOST: f32 = 7.0;
/// The cost of a character that is doubled, or swapped with the next.
pub(super) const STUMBLE: f32 = 8.0;
/// The cost of a character that has nothing to do with what was meant.
pub(super) const STRAY: f32 = 11.0;
/// No pair that looks much alike costs more.
pub(super) const CLOSE: f32 = 5.0;
/// No pair that looks alike costs more.
pub(super) const FAINTEST: f32 = 10.0;

/// Any character of a group may stand for any other. The first group that has both counts.
const ALIKE: [(f32, &[&str]); 3] = [
    (3.0, &["0O", "1lI", "5S$", "8B", ";:,"]),
    (CLOSE, &["0Oo", "1lIi|!", "5Ss$§", "2Zz", ":,.", "6G", "({[", ")}]", "\"'", "-~"]),
    (
        FAINTEST,
        &[
            "0OQD@Ø©®°",
            "0oe",
            "1lI][/",
            "1T7",
            "1t",
            "9gq",
            "6b",
            "4A",
            "8&",
            "83",
            "8S",
            "$8",
            "$%",
            "$3",
            "$#",
            "$£",
            ";.",
            ";i",
            ";j",
            ";3",
            ";5",
            ":i",
            "=-",
            "-_",
            "=:",
            "(C<",
            "(¢",
            ")>",
            ")J",
            "*x",
            "*X",
            "*#",
            "*%",
            "*+",
            "*«",
            "*¥",
            "+t",
            "\"*",
            "\"`",
            "\"°",
            "<«",
            ">»",
            "7?",
            "2?",
            "7/",
            "EF",
            "PF",
            "PR",
            "RB",
            "RK",
            "MNH",
            "UV",
            "VY",
            "CG",
            "CO",
            "IL",
            "#H",
        ],
    ),
];

/// The characters that may have been meant by this one, each with its cost. Some come twice.
pub(super) fn alike(seen: char) -> impl Iterator<Item = (char, f32)> {
    let groups = ALIKE.iter().flat_map(|&(bits, groups)| groups.iter().map(move |it| (bits, it)));
    groups
        .filter(move |(_, group)| group.contains(seen))
        .flat_map(|(bits, group)| group.chars().map(move |meant| (meant, bits)))
        .filter(move |&(meant, _)| meant != seen && meant.is_ascii())
}

/// The likeliest digit that a character stands for.
pub(super) fn digit(seen: char) -> Option<(char, f32)> {
    let itself = seen.is_ascii_digit().then_some((seen, 0.0));
    itself.or_else(|| alike(seen).find(|(meant, _)| meant.is_ascii_digit()))
}

/// The digits that a word stands for, if all of it can.
pub(super) fn number(word: &str) -> Option<(String, f32)> {
    word.chars().try_fold((String::new(), 0.0), |(mut digits, sum), seen| {
        let (digit, bits) = digit(seen)?;
        digits.push(digit);
        Some((digits, sum + bits))
    })
}

/// A word as it was seen, ready to be compared with many.
pub(super) struct Word(Vec<(char, Vec<(char, f32)>)>);

impl Word {
    pub(super) fn new(seen: &str) -> Self {
        Self(seen.chars().map(|it| (it, alike(it).collect())).collect())
    }

    /// The cost of seeing this for `meant`, which is ASCII, if it takes only characters that look
    /// alike, or else just one that is lost, extra, wrong or swapped. Case does not count.
    pub(super) fn cost_as(&self, meant: &str) -> Option<f32> {
        let (seen, meant) = (&self.0, meant.as_bytes());
        if seen.len().abs_diff(meant.len()) > 1 {
            return None;
        }
        let cost = |at: usize, meant: u8| {
            let is_meant = |it: char| it.eq_ignore_ascii_case(&meant.into());
            let like = || seen[at].1.iter().find(|it| is_meant(it.0)).map(|it| it.1);
            is_meant(seen[at].0).then_some(0.0).or_else(like)
        };
        let in_print = (seen.len() == meant.len())
            .then(|| meant.iter().enumerate().map(|(at, &it)| cost(at, it)).sum::<Option<f32>>());
        let is_same = |at: usize, other: usize| cost(at, meant[other]) == Some(0.0);
        let shorter = seen.len().min(meant.len());
        let head = (0..shorter).take_while(|&at| is_same(at, at)).count();
        let tail = (1..=shorter - head)
            .take_while(|back| is_same(seen.len() - back, meant.len() - back))
            .count();
        let in_typing = match (seen.len() - head - tail, meant.len() - head - tail) {
            (0, 1) => Some(LOST),
            (1, 0) if seen[head].0 == ' ' || head > 0 && is_same(head, head - 1) => Some(STUMBLE),
            (1, 0 | 1) => Some(STRAY),
            (2, 2) if is_same(head, head + 1) && is_same(head + 1, head) => Some(STUMBLE),
            _ => None,
        };
        in_print.flatten().into_iter().chain(in_typing).min_by(f32::total_cmp)
    }
}
