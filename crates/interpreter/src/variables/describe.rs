//! The variables as a host sees them.

use zxbasic_number::Number;

use super::{Id, Letter, Register, Variables};

/// What a variable holds. Strings are in the machine's own character codes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "fields are named as in the manual")]
pub enum Value {
    /// A simple number.
    Number(Number),
    /// The control variable of a `FOR` loop.
    Loop { value: Number, limit: Number, step: Number },
    /// A simple string.
    String(Vec<u8>),
    /// An array of numbers. Its last subscript changes fastest.
    Numbers { bounds: Vec<u16>, values: Vec<Number> },
    /// An array of characters.
    Characters { bounds: Vec<u16>, values: Vec<u8> },
}

impl Variables {
    pub(crate) fn describe(&self) -> Vec<(String, Value)> {
        self.order().into_iter().filter_map(|id| self.describe_one(id)).collect()
    }

    pub(crate) fn describe_named(&self, name: &str, is_array: bool) -> Option<Value> {
        let id = match *name.as_bytes() {
            [letter, b'$'] => Id::String(Letter::new(letter)),
            [letter] if is_array => Id::Array(Letter::new(letter)),
            [letter] => Id::Number(Register::number(Letter::new(letter))),
            ref long => Id::Number(*self.long_names.get(long)?),
        };
        self.exists(id).then(|| self.describe_one(id))?.map(|(_, value)| value)
    }

    fn describe_one(&self, id: Id) -> Option<(String, Value)> {
        Some(match id {
            Id::Number(register) => {
                let name = self.names[register.name_index()].0.escape_ascii().to_string();
                let value = self.numbers[register];
                match register.number_letter().map(|letter| &self.loops[letter]) {
                    Some(control) if control.exists => {
                        (name, Value::Loop { value, limit: control.limit, step: control.step })
                    }
                    _ => (name, Value::Number(value)),
                }
            }
            Id::Array(letter) => {
                let array = &self.arrays[letter];
                let value =
                    Value::Numbers { bounds: array.bounds.clone(), values: array.values.clone() };
                (letter.ascii().escape_ascii().to_string(), value)
            }
            Id::String(letter) => {
                let values = self.strings[Register::string(letter)].to_vec();
                let value = match self.strings.shapes[letter].bounds.clone() {
                    bounds if bounds.is_empty() => Value::String(values),
                    bounds => Value::Characters { bounds, values },
                };
                (format!("{}$", letter.ascii().escape_ascii()), value)
            }
            Id::Junk(_) => return None,
        })
    }
}
