//! What the clock needs to know of the variables in order to tell how long the ROM would take.

use zxbasic_number::Number;

use super::{Id, Letter, Register, Variables};

/// So many elements of an array are looked at to see what it holds.
const ELEMENTS_SAMPLED: usize = 8;

/// What the ROM goes through in its search for a variable.
#[derive(Clone, Copy, Default)]
pub(crate) struct Search {
    pub(crate) variables: u32,
    /// Those of their names, after the first of each.
    pub(crate) letters_passed: u32,
    /// Those that it compares, in long names that begin like the one that it wants.
    pub(crate) letters_tried: u32,
}

impl Search {
    pub(crate) fn pass(&mut self, name: &[u8], wanted: &[u8]) {
        self.variables += 1;
        if name.len() > 1 {
            self.letters_passed += name.len() as u32 - 1;
            if wanted.len() > 1 {
                let same = name.iter().zip(wanted).take_while(|(a, b)| a == b);
                self.letters_tried += same.count() as u32;
            }
        }
    }
}

impl Variables {
    /// The simple number of this name, if there is one.
    pub(crate) fn number_named(&self, name: &[u8]) -> Option<Register> {
        let register = match name {
            [letter] => Register::number(Letter::new(*letter)),
            _ => *self.long_names.get(name)?,
        };
        self.exists(Id::Number(register)).then_some(register)
    }

    /// The search for `name`, as far as `id` or else to the end.
    pub(crate) fn search(&mut self, name: &[u8], id: Option<Id>) -> Search {
        self.offsets();
        let Some(Id::Number(register)) = id else { return self.search_afresh(name, id) };
        if let Some(&search) = self.directory.searches.get(&register.name_index()) {
            return search;
        }
        let search = self.search_afresh(name, id);
        self.directory.searches.insert(register.name_index(), search);
        search
    }

    fn search_afresh(&self, name: &[u8], id: Option<Id>) -> Search {
        let mut search = Search::default();
        for other in self.directory.ids().take_while(|&other| Some(other) != id) {
            match other {
                Id::Number(register) => search.pass(&self.names[register.name_index()].0, name),
                _ => search.pass(&[], name),
            }
        }
        search
    }

    /// The size of a variable and of all that follow it, or 0 if there is none.
    pub(crate) fn bytes_from(&mut self, id: Id) -> usize {
        let end = self.room.variables as usize;
        let found = self.offsets().iter().find(|&&(_, other)| other == id);
        found.map_or(0, |&(offset, _)| end.saturating_sub(offset))
    }

    /// The simple strings that lie after this one.
    pub(crate) fn strings_after(&self, letter: Letter) -> impl Iterator<Item = Letter> {
        let shapes = &self.strings.shapes;
        Letter::all().filter(move |&other| {
            shapes[other].stamp > shapes[letter].stamp && shapes[other].bounds.is_empty()
        })
    }

    /// The bounds of an array of characters. A simple string has none.
    pub(crate) fn bounds_of_string(&self, letter: Letter) -> &[u16] {
        &self.strings.shapes[letter].bounds
    }

    /// A few elements from all over an array.
    pub(crate) fn some_elements(&self, array: Letter) -> impl Iterator<Item = Number> {
        let values = &self.arrays[array].values;
        values.iter().copied().step_by(values.len() / ELEMENTS_SAMPLED + 1)
    }
}
