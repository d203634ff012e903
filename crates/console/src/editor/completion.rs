//! Tab: finishes the word before the cursor.

use super::line::Line;

/// Extends the word before the cursor as far as the `words` that begin with it agree. Returns them
/// if there are several. Case does not count, nor does the space in a word such as `GO TO`.
pub(super) fn complete<'a>(line: &mut Line, words: &'a [String]) -> Vec<&'a str> {
    let before = &line.signs()[..line.cursor()];
    let in_string = before.iter().filter(|&&sign| sign == '"').count() % 2 == 1;
    if in_string {
        return Vec::new();
    }
    let start_of_word = |end: usize| {
        before[..end]
            .iter()
            .rposition(|sign| !sign.is_ascii_alphabetic())
            .map_or(0, |last| last + 1)
    };
    let one_word = start_of_word(before.len());
    let two_words =
        (one_word > 0 && before[one_word - 1] == ' ').then(|| start_of_word(one_word - 1));

    for start in two_words.filter(|&start| start + 1 < one_word).into_iter().chain([one_word]) {
        let typed: String = before[start..].iter().map(char::to_ascii_uppercase).collect();
        let begins =
            |word: &&str| word.starts_with(&typed) || word.replace(' ', "").starts_with(&typed);
        let choices: Vec<&str> = words.iter().map(String::as_str).filter(begins).collect();
        let (Some(first), false) = (choices.first(), typed.is_empty()) else { continue };
        let agreed = (0..=first.len()).rev().filter_map(|length| first.get(..length));
        let agreed =
            agreed.into_iter().find(|start| choices.iter().all(|word| word.starts_with(start)));
        line.cut_to(start);
        line.insert(agreed.filter(|agreed| agreed.len() >= typed.len()).unwrap_or(&typed).chars());
        if choices.len() > 1 {
            return choices;
        }
        line.insert([' ']);
        break;
    }
    Vec::new()
}
