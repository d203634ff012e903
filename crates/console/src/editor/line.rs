//! Text with a cursor in it.

/// More than fits in the machine, even spelt out; what is typed beyond it is dropped.
const LONGEST: usize = 1 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Line {
    signs: Vec<char>,
    cursor: usize,
}

impl Line {
    /// `text`, with the cursor at its end.
    pub(super) fn of(text: &str) -> Self {
        let mut line = Self::default();
        line.insert(text.chars());
        line
    }

    pub(super) fn text(&self) -> String {
        self.signs.iter().collect()
    }

    pub(super) fn signs(&self) -> &[char] {
        &self.signs
    }

    pub(super) fn cursor(&self) -> usize {
        self.cursor
    }

    pub(super) fn is_empty(&self) -> bool {
        self.signs.is_empty()
    }

    pub(super) fn move_to(&mut self, place: usize) {
        self.cursor = place.min(self.signs.len());
    }

    /// Control characters, such as pasted tabs, become spaces.
    pub(super) fn insert(&mut self, signs: impl IntoIterator<Item = char>) {
        let length = self.signs.len();
        let signs = signs.into_iter().take(LONGEST - length);
        self.signs.splice(
            self.cursor..self.cursor,
            signs.map(|sign| if sign.is_control() { ' ' } else { sign }),
        );
        self.cursor += self.signs.len() - length;
    }

    /// Takes out what lies between the cursor and `place`.
    pub(super) fn cut_to(&mut self, place: usize) -> Vec<char> {
        let place = place.min(self.signs.len());
        let span = self.cursor.min(place)..self.cursor.max(place);
        self.cursor = span.start;
        self.signs.drain(span).collect()
    }

    /// The start of the word that is at or before the cursor.
    pub(super) fn word_start(&self) -> usize {
        let before = self.signs[..self.cursor].iter().rev();
        before.skip_while(|sign| !is_in_word(**sign)).skip_while(|sign| is_in_word(**sign)).count()
    }

    /// The end of the word that is at or after the cursor.
    pub(super) fn word_end(&self) -> usize {
        let after = self.signs[self.cursor..].iter();
        let rest =
            after.skip_while(|sign| !is_in_word(**sign)).skip_while(|sign| is_in_word(**sign));
        self.signs.len() - rest.count()
    }
}

fn is_in_word(sign: char) -> bool {
    sign.is_alphanumeric() || sign == '$'
}
