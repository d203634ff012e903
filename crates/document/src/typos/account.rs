//! What became of a listing's typos, and how to tell it.

use zxbasic_syntax::text::{Typo, TypoKind};

use crate::counted;

/// An account of [`mend_typos`](crate::Document::mend_typos). Each typo's place is in the text as it then stood.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Proofreading {
    /// Those that were mended, each with only the suggestion that was taken.
    pub mended: Vec<Typo>,
    /// Those that were in doubt, and are still there.
    pub left: Vec<Typo>,
}

impl Proofreading {
    /// A row for each change and each doubt.
    #[doc(hidden)]
    pub fn rows(&self) -> Vec<String> {
        let place = |typo: &Typo| match typo.number {
            Some(number) => format!("line {number}"),
            None => format!("line {} of the file", typo.place.line),
        };
        let of_kind = |kind| self.mended.iter().filter(move |typo| typo.kind == kind);
        let mut rows = Vec::new();
        if let joined @ 1.. = of_kind(TypoKind::Wrap).chain(of_kind(TypoKind::WrapAtSpaces)).count()
        {
            rows.push(format!("joined {}", counted(joined, "wrapped line")));
        }
        let guessed = of_kind(TypoKind::WrapAtSpaces).filter_map(|it| Some(it.number?.to_string()));
        let guessed = Vec::from_iter(guessed).join(", ");
        if !guessed.is_empty() {
            let doubt = "a string that was broken at spaces may have had more of them";
            rows.push(format!("note: {doubt}: see line {guessed}"));
        }
        let mut mended = Vec::from_iter(&self.mended);
        mended.sort_by_key(|typo| typo.number.ok_or(typo.place.line));
        rows.extend(mended.into_iter().filter_map(|typo| {
            let (place, (old, new)) = (place(typo), typo.suggestions[0].quoted());
            match typo.kind {
                TypoKind::Wrap | TypoKind::WrapAtSpaces => None,
                TypoKind::Cursor => Some(format!("{place}: dropped the listing's cursor")),
                _ => Some(format!("{place}: {old} is now {new}")),
            }
        }));
        rows.extend(self.left.iter().map(|typo| {
            let (place, old) = (place(typo), typo.suggestions[0].quoted().0);
            format!("{place}: {old} is left as it is: {}", typo.help())
        }));
        rows
    }
}
