//! What may have been meant by a name that is never set.

use std::collections::BTreeSet;

use zxbasic_syntax::{Dialect, Keyword};

use crate::analysis::{Slot, SlotKind};

/// Names shorter than this are one slip away from too many others.
const TELLING_LENGTH: usize = 3;

pub(super) struct Suggestion {
    pub(super) text: String,
    /// Whether the likeness is too close to be chance.
    pub(super) is_likely: bool,
}

/// The known name, number or keyword that is most like `slot`, in the letter case of `spelt`.
pub(super) fn suggest(
    dialect: Dialect,
    slot: Slot,
    spelt: &str,
    known: &BTreeSet<Slot>,
) -> Option<Suggestion> {
    let in_capitals = spelt.starts_with(|c: char| c.is_ascii_uppercase());
    let show = |other: &Slot| {
        let name = if in_capitals { other.name.to_ascii_uppercase() } else { other.name.into() };
        match other.kind {
            SlotKind::Array => format!("the array `{name}()`"),
            SlotKind::String => format!("`{name}$`"),
            SlotKind::Number | SlotKind::Loop => format!("`{name}`"),
        }
    };
    let likely = |text| Suggestion { text, is_likely: true };
    let mut same_kind = known.iter().filter(|other| other.kind == slot.kind);

    let look = as_printed(slot.name);
    let look_alike = same_kind.clone().find(|other| as_printed(other.name).eq(look.clone()));
    let is_number = slot.kind == SlotKind::Number && look.clone().all(|c| c.is_ascii_digit());
    let number = is_number.then(|| format!("the number `{}`", String::from_iter(look)));
    let in_print: Vec<_> = look_alike.map(show).into_iter().chain(number).collect();
    if !in_print.is_empty() {
        return Some(likely(in_print.join(" or ")));
    }

    // A misspelt keyword takes its number into the name, as in PRINT PSPER 0.
    let word = slot.name.trim_end_matches(|c: char| c.is_ascii_digit());
    let keyword = || {
        let mut spellings = Keyword::all(dialect).map(|keyword| keyword.spelling(dialect));
        let near = spellings.find(|it| is_one_slip(word, &it.to_ascii_lowercase()));
        near.filter(|_| word.len() >= TELLING_LENGTH).map(|it| format!("`{it}`"))
    };
    let misspelt =
        same_kind.find(|other| slot.name.len() > 1 && is_one_slip(slot.name, other.name));
    if let Some(text) = misspelt.map(show).or_else(keyword) {
        return Some(Suggestion { text, is_likely: slot.name.len() >= TELLING_LENGTH });
    }
    let namesake = known.iter().find(|other| other.name == slot.name)?;
    Some(Suggestion { text: show(namesake), is_likely: false })
}

/// Whether one character added, dropped, changed or swapped with the next makes one the other.
pub(super) fn is_one_slip(a: &str, b: &str) -> bool {
    // Each unset name is compared with every other, for which a full edit distance is too slow.
    let same = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    match (&a.as_bytes()[same..], &b.as_bytes()[same..]) {
        ([_, a @ ..], b) | (b, [_, a @ ..]) if a == b => true,
        ([_, a @ ..], [_, b @ ..]) if a == b => true,
        ([a1, a2, a @ ..], [b1, b2, b @ ..]) => (a1, a2, a) == (b2, b1, b),
        _ => false,
    }
}

/// A name with the letters that look like digits in a printed listing made those digits.
pub(super) fn as_printed(name: &str) -> impl Iterator<Item = char> + Clone {
    name.chars().map(|c| match c {
        'l' | 'i' => '1',
        'o' => '0',
        _ => c,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_slip_is_one_and_no_more() {
        for other in ["core", "scre", "scor", "xscore", "scorre", "scare", "csore", "scoer"] {
            assert!(super::is_one_slip("score", other) && super::is_one_slip(other, "score"));
        }
        for other in ["score", "", "sco", "csoer", "scary", "srcoe", "scoress"] {
            assert!(!super::is_one_slip("score", other) && !super::is_one_slip(other, "score"));
        }
    }
}
