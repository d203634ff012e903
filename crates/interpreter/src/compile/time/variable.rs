//! The time for finding a variable, and for assigning to it.

use zxbasic_syntax::tree::{Name, Subscript, Type, Variable};

use super::Reckoner;
use super::guess::Guess;
use crate::variables::{Id, Letter, Register};

/// A simple variable that the line being compiled has assigned to.
pub(in crate::compile) struct Assigned {
    name: Name,
    value: Guess,
    /// Whether it has to be made.
    is_new: bool,
    /// That of its loop.
    limit: Option<Guess>,
}

impl Reckoner<'_> {
    pub(super) fn fetch(&mut self, variable: &Variable) -> Guess {
        let is_number = variable.name.ty == Type::Number;
        self.spend(if is_number { self.costs.fetch_number } else { self.costs.fetch_string });
        match self.parameter(variable) {
            Some(value) => self.slices(value, variable.subscripts.iter().chain(&variable.slices)),
            None => self.locate(variable),
        }
    }

    /// Finds a variable, has `value` work out what goes in it, and stores that.
    pub(super) fn assign(&mut self, target: &Variable, value: impl FnOnce(&mut Self) -> Guess) {
        let (costs, name) = (self.costs, &target.name);
        let letter = Letter::new(name.letter());
        let is_simple = target.subscripts.is_empty()
            && (name.ty == Type::Number || !self.variables.strings.is_array(letter));
        if is_simple && name.ty == Type::String {
            // It goes to the end of the variables, so that is where it will be the next time.
            self.note(name, self.present_value(name), None);
        }
        let (old, new) = (self.locate(target), value(self));
        match name.ty {
            Type::Number => {}
            Type::String if is_simple => {
                self.spend(costs.store_string);
                self.spend_each(costs.byte_moved, self.bytes_after(letter));
            }
            Type::String => {
                // It is made up in the workspace, from spaces and the new text, and then copied.
                self.spend(costs.store_slice);
                let moved = 2 * old.length() + new.length().min(old.length());
                // With no subscript, the op pays for the new text as if for a simple string.
                let paid = if target.subscripts.is_empty() { 2 * new.length() } else { 0 };
                self.spend_each(costs.byte_moved, moved.saturating_sub(paid));
            }
        }
        if is_simple {
            self.note(name, new, None);
        }
    }

    /// What has to move down each time that a string leaves its place. All else is passed only once.
    fn bytes_after(&self, letter: Letter) -> usize {
        if !self.variables.exists(Id::String(letter)) {
            return 0;
        }
        let assigned = self.assigned.iter().filter(|it| it.name.ty == Type::String);
        let assigned = assigned.map(|it| Letter::new(it.name.letter()));
        let after = self.variables.strings_after(letter).chain(assigned);
        let after = after.fold(0_u32, |set, other| set | 1 << other.index());
        let others = Letter::all().filter(|&it| it != letter && after >> it.index() & 1 == 1);
        others.map(|other| self.variables.strings[Register::string(other)].len()).sum()
    }

    pub(super) fn note(&mut self, name: &Name, value: Guess, limit: Option<Guess>) {
        match self.place_among_assigned(name) {
            Some(place) => {
                let assigned = &mut self.assigned[place];
                (assigned.value, assigned.limit) = (value, limit.or(assigned.limit));
            }
            None => {
                let is_new = self.id_of(name).is_none();
                self.assigned.push(Assigned { name: name.clone(), value, is_new, limit });
            }
        }
    }

    /// The limit of the loop that a variable controls.
    pub(super) fn limit(&self, control: &Name) -> Guess {
        let noted = self.place_among_assigned(control).and_then(|place| self.assigned[place].limit);
        noted.unwrap_or_else(|| self.variables.loops[Letter::new(control.letter())].limit().into())
    }

    fn place_among_assigned(&self, name: &Name) -> Option<usize> {
        self.assigned.iter().position(|it| it.name.ty == name.ty && it.name.text == name.text)
    }

    /// In a function's body the ROM looks among the parameters first.
    fn parameter(&mut self, variable: &Variable) -> Option<Guess> {
        let Variable { name, subscripts, .. } = variable;
        if name.text.len() > 1 || name.ty == Type::Number && !subscripts.is_empty() {
            return None;
        }
        let wanted = (Letter::new(name.letter()), name.ty);
        let place = self.parameters.iter().position(|it| (it.letter, it.operand.ty) == wanted);
        self.spend_each(self.costs.parameter_passed, place.unwrap_or(self.parameters.len()));
        let register = self.parameters[place?].operand.register;
        self.spend(self.costs.parameter);
        Some(self.value_in(register, name.ty))
    }

    fn locate(&mut self, variable: &Variable) -> Guess {
        let (name, subscripts) = (&variable.name, &variable.subscripts[..]);
        let letter = Letter::new(name.letter());
        if name.ty == Type::Number && !subscripts.is_empty() {
            self.find_array(name);
            self.spend(self.costs.element);
            self.subscripts(subscripts);
            let elements = self.variables.some_elements(letter).map(Guess::from);
            return elements.max_by_key(|element| element.is_float).unwrap_or(Guess::ONE);
        }
        let mut value = self.find(name);
        let mut rows = 0;
        if name.ty == Type::String
            && let [row_bounds @ .., length] = self.variables.bounds_of_string(letter)
        {
            (value, rows) = (Guess::of_length((*length).into()), row_bounds.len());
            self.spend(self.costs.row);
        }
        let (rows, slices) = subscripts.split_at(rows.min(subscripts.len()));
        self.subscripts(rows);
        self.slices(value, slices.iter().chain(&variable.slices))
    }

    fn subscripts(&mut self, subscripts: &[Subscript]) {
        for subscript in subscripts {
            if let Subscript::Index(index) = subscript {
                self.spend(self.costs.subscript);
                self.rounded(index);
            }
        }
    }

    fn slices<'s>(&mut self, string: Guess, slices: impl Iterator<Item = &'s Subscript>) -> Guess {
        slices.fold(string, |string, slice| self.slice(string, slice))
    }

    pub(super) fn slice(&mut self, string: Guess, slice: &Subscript) -> Guess {
        self.spend(self.costs.slice);
        let mut bound = |bound| {
            self.spend(self.costs.slice_bound);
            self.rounded(bound).value
        };
        match slice {
            Subscript::Whole => string,
            Subscript::Index(index) => {
                bound(index);
                Guess::ONE
            }
            Subscript::Range(first, last) => {
                let first = first.as_ref().map_or(1.0, &mut bound);
                let last = last.as_ref().map_or(string.value, bound);
                Guess::whole((last - first + 1.0).min(string.value).max(0.0))
            }
        }
    }

    pub(super) fn find_array(&mut self, name: &Name) {
        let letter = Letter::new(name.letter());
        let id = if name.ty == Type::Number { Id::Array(letter) } else { Id::String(letter) };
        self.search(name, Some(id), 0);
    }

    /// Searches for a simple variable.
    pub(super) fn find(&mut self, name: &Name) -> Guess {
        let place = self.place_among_assigned(name);
        let is_moved = place.is_some() && name.ty == Type::String;
        match self.id_of(name) {
            Some(_) if is_moved => self.search(name, None, 0),
            Some(id) => self.search(name, Some(id), 0),
            None => self.search(name, None, place.unwrap_or(self.assigned.len())),
        }
        place.map_or_else(|| self.present_value(name), |place| self.assigned[place].value)
    }

    /// Goes as far as `id`, or else to the end and on past those of the first `assigned` that are new.
    fn search(&mut self, name: &Name, id: Option<Id>, assigned: usize) {
        let (costs, wanted) = (self.costs, name.text.as_bytes());
        let mut search = self.variables.search(wanted, id);
        for new in self.assigned[..assigned].iter().filter(|it| it.is_new) {
            search.pass(new.name.text.as_bytes(), wanted);
        }
        if id.is_none() && self.id_of(name).is_some() {
            search.variables -= 1;
        }
        self.spend_each(costs.long_name, (wanted.len() > 1).into());
        self.spend_each(costs.letter, wanted.len() - 1);
        self.spend_each(costs.variable_passed, search.variables as usize);
        self.spend_each(costs.letter_passed, search.letters_passed as usize);
        self.spend_each(costs.letter_tried, search.letters_tried as usize);
    }

    /// That of a simple variable, if it exists.
    fn id_of(&self, name: &Name) -> Option<Id> {
        match name.ty {
            Type::Number => self.variables.number_named(name.text.as_bytes()).map(Id::Number),
            Type::String => {
                Some(Id::String(Letter::new(name.letter()))).filter(|&id| self.variables.exists(id))
            }
        }
    }

    pub(super) fn present_value(&self, name: &Name) -> Guess {
        match self.id_of(name) {
            Some(Id::Number(register)) => self.value_in(register, Type::Number),
            Some(Id::String(letter)) => self.value_in(Register::string(letter), Type::String),
            _ => Guess::ONE,
        }
    }

    fn value_in(&self, register: Register, ty: Type) -> Guess {
        match ty {
            Type::Number => self.variables.numbers[register].into(),
            Type::String => Guess::of_length(self.variables.strings[register].len()),
        }
    }
}
