//! Decides, for a whole listing, where keywords are not the words that spaces mark out.
//!
//! A listing that is sound when read plainly is never touched.

use super::crunched::{self, Names};
use super::keywords::Found;
use super::tokeniser::Tokenised;
use super::typing::{Style, Typing};
use crate::Keyword;
use crate::tree::{PrintItem, StatementKind};

/// More text than this would not fit in memory, however it was read.
const MOST_CHARACTERS: usize = 160_000;

/// One line being read.
pub(super) struct Draft {
    pub(super) typing: Typing,
    pub(super) tokenised: Tokenised,
}

impl Draft {
    pub(super) fn new(style: &Style, number: u16, typing: Typing) -> Self {
        Self { tokenised: Tokenised::plain(style, number, &typing), typing }
    }

    fn is_sound(&self) -> bool {
        self.typing.is_raw || self.tokenised.errors().is_empty()
    }

    /// The line with its keywords found afresh. Names take in spaces, so nonsense such as
    /// `LET a=b ELSE LET a=c` could pass for a long one: that is no reading at all.
    fn retry(&self, style: &Style, names: &Names) -> Option<Tokenised> {
        let (keywords, makes_sense) = crunched::in_line(style.dialect, &self.typing.ascii, names);
        let retried = Tokenised::new(style, self.tokenised.line.number(), &self.typing, keywords);
        (makes_sense || !retried.errors().is_empty()).then_some(retried)
    }

    fn has_keyword_against_letter(&self, retried: &Tokenised) -> bool {
        let is_word = |at: usize| {
            self.typing
                .ascii
                .get(at.wrapping_sub(1)..=at)
                .is_some_and(|pair| pair.iter().all(u8::is_ascii_alphabetic))
        };
        retried.keywords.iter().any(|found| is_word(found.range.start) || is_word(found.range.end))
    }

    /// Whether this reading may hide a missing `LET`, as in `letter=1` or `printer$="on"`.
    fn is_doubtful(&self, retried: &Tokenised) -> bool {
        let ascii = &self.typing.ascii;
        retried.keywords.iter().any(|Found { keyword, range }| {
            let name =
                ascii[range.end..].iter().take_while(|next| next.is_ascii_alphanumeric()).count();
            let after = &ascii[range.end + name..];
            let is_assigned =
                after.strip_prefix(b"$").unwrap_or(after).trim_ascii_start().starts_with(b"=");
            let is_certain = matches!(keyword, Keyword::If | Keyword::For)
                || *keyword == Keyword::Let && name == 1;
            keyword.is_command()
                && crunched::is_glued(ascii, range.end)
                && is_assigned
                && !is_certain
        })
    }

    fn has_any(&self, keywords: &[Keyword]) -> bool {
        self.tokenised.keywords.iter().any(|found| keywords.contains(&found.keyword))
    }
}

/// Reads again the lines that were refused, and those that their names cast doubt on. `has_no_spaces`
/// says that line numbers run straight into commands.
pub(super) fn reconsider(style: &Style, drafts: &mut [Draft], has_no_spaces: bool) {
    let size: usize = drafts.iter().map(|draft| draft.typing.codes.len()).sum();
    if drafts.iter().all(Draft::is_sound) || size > MOST_CHARACTERS {
        return;
    }
    let mut names = Names::new();
    let (mut is_crunched, mut any_mended) = (has_no_spaces, false);
    for draft in drafts.iter() {
        let retried = if draft.is_sound() { None } else { draft.retry(style, &Names::new()) };
        add_names(retried.as_ref().unwrap_or(&draft.tokenised), &mut names);
        if let Some(retried) = retried.filter(|retried| retried.errors().is_empty()) {
            is_crunched |=
                draft.has_keyword_against_letter(&retried) && !draft.is_doubtful(&retried);
            any_mended = true;
        }
    }
    let is_inside_name = |keyword: &Keyword| {
        let word = keyword.spelling(style.dialect).replace(' ', "").to_ascii_lowercase();
        names.iter().any(|name| name.windows(word.len()).any(|part| part == word.as_bytes()))
    };
    let inside_names: Vec<_> = Keyword::all(style.dialect).filter(is_inside_name).collect();
    for draft in drafts.iter_mut().filter(|draft| !draft.typing.is_raw) {
        if draft.is_sound() && !(any_mended && (is_crunched || draft.has_any(&inside_names))) {
            continue;
        }
        let Some(retried) = draft.retry(style, &names) else { continue };
        let fault = |tokenised: &Tokenised| {
            tokenised.errors().first().map(|error| tokenised.text_range(&error.span).start)
        };
        let is_better = match (fault(&retried), fault(&draft.tokenised)) {
            (None, _) => is_crunched || !draft.is_doubtful(&retried),
            (Some(retried), Some(plain)) => is_crunched && retried > plain,
            (Some(_), None) => false,
        };
        if is_better {
            draft.tokenised = retried;
        }
    }
}

fn add_names(tokenised: &Tokenised, names: &mut Names) {
    for statement in &tokenised.line.tree().statements {
        let targets = match &statement.kind {
            StatementKind::Let { target, .. } => vec![target],
            StatementKind::Read { targets } => targets.iter().collect(),
            StatementKind::Print { items, .. } => items
                .iter()
                .filter_map(|item| match item {
                    PrintItem::Input(target) => Some(target),
                    _ => None,
                })
                .collect(),
            _ => continue,
        };
        names.extend(
            targets
                .iter()
                .filter(|target| target.name.text.len() > 1)
                .map(|target| target.name.text.as_bytes().to_vec()),
        );
    }
}
