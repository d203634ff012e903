//! Something to look at again and again: an expression, a whole array, or a byte of memory.

use std::fmt;

use zxbasic_interpreter::{Machine, Value};
use zxbasic_lint::walk;
use zxbasic_syntax::text::{self, Entry};
use zxbasic_syntax::tree::{Expr, ExprKind, Name, PrintItem, StatementKind, Type, Variable};
use zxbasic_syntax::{Dialect, Keyword};

const RAM_START: u16 = 16384;

/// A value, or why there is none.
pub type Reading = Result<Value, String>;

/// A variable, by its name as the machine gives it, and whether it is an array of numbers.
pub(crate) type Handle = (String, bool);

/// Something that has a value. It displays as it was typed.
#[derive(Clone, Debug)]
pub struct Probe {
    text: String,
    subject: Subject,
}

#[derive(Clone, Debug)]
enum Subject {
    Variable(Handle),
    /// A `PEEK` of a fixed address, which needs no working out where there is RAM.
    Byte(u16, Box<Expr>),
    Expression(Box<Expr>, Option<Memo>),
}

/// Working an expression out takes a clone of the machine. One that depends on nothing but
/// variables is not worked out again until they change.
#[derive(Clone, Debug)]
struct Memo {
    inputs: Vec<Handle>,
    last: Option<(Vec<Option<Value>>, Reading)>,
}

pub(crate) fn handle(name: &Name, has_subscripts: bool) -> Handle {
    match name.ty {
        Type::Number => (name.text.to_string(), has_subscripts),
        Type::String => (format!("{}$", name.text), false),
    }
}

pub(crate) fn handle_of(variable: &Variable) -> Handle {
    handle(&variable.name, !variable.subscripts.is_empty())
}

impl Probe {
    /// An expression, or a whole array: `a()`, or `a` while there is no such number. An error is a
    /// sentence for the user.
    pub fn new(dialect: Dialect, text: &str) -> Result<Self, String> {
        let text = text.trim();
        let subject = match *text.as_bytes() {
            [letter, b'(', b')'] | [letter, b'$', b'(', b')'] if letter.is_ascii_alphabetic() => {
                let name = text[..text.len() - 2].to_ascii_lowercase();
                Subject::Variable((name, !text.contains('$')))
            }
            _ => Subject::of(expression(dialect, text)?),
        };
        Ok(Self { text: text.into(), subject })
    }

    /// The same, where a plain number is an address.
    pub fn for_watching(dialect: Dialect, text: &str) -> Result<Self, String> {
        match text.trim().parse::<u32>() {
            Ok(address) if (RAM_START.into()..=u16::MAX.into()).contains(&address) => {
                Self::new(dialect, &format!("PEEK {address}"))
            }
            Ok(_) => Err(format!("Only addresses from {RAM_START} to 65535 can change")),
            Err(_) => Self::new(dialect, text),
        }
    }

    /// An expression that must give a number.
    pub fn condition(dialect: Dialect, text: &str) -> Result<Self, String> {
        let expression = expression(dialect, text)?;
        if expression.ty == Type::String {
            return Err("A condition must be a number or a comparison".into());
        }
        let subject = match expression.kind {
            // It is the number, as in BASIC's IF, and never the array of that name.
            ExprKind::Variable(_) => Subject::worked_out(expression),
            _ => Subject::of(expression),
        };
        Ok(Self { text: text.trim().into(), subject })
    }

    pub(crate) fn is_named_as(&self, other: &Self) -> bool {
        let signs = |probe: &Self| probe.text.to_lowercase().replace(' ', "");
        signs(self) == signs(other)
    }

    /// Its value now. The machine is not disturbed.
    pub fn read(&mut self, machine: &Machine) -> Reading {
        let variable = |(name, is_array): &Handle| machine.variable(name, *is_array);
        match &mut self.subject {
            Subject::Variable(handle) => {
                match variable(handle).or_else(|| machine.variable(&handle.0, true)) {
                    Some(Value::Loop { value, .. }) => Ok(Value::Number(value)),
                    value => value.ok_or_else(|| "Variable not found".into()),
                }
            }
            Subject::Byte(address, peek) => {
                let byte = machine.memory().get(usize::from(*address - RAM_START)).copied();
                byte.map_or_else(|| machine.evaluate(peek), |it| Ok(Value::Number(it.into())))
            }
            Subject::Expression(expression, None) => machine.evaluate(expression),
            Subject::Expression(expression, Some(Memo { inputs, last })) => {
                let values = Vec::from_iter(inputs.iter().map(variable));
                last.take_if(|(before, _)| *before != values);
                last.get_or_insert_with(|| (values, machine.evaluate(expression))).1.clone()
            }
        }
    }
}

impl fmt::Display for Probe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Subject {
    fn of(expression: Expr) -> Self {
        match &expression.kind {
            ExprKind::Variable(it) if it.subscripts.is_empty() && it.slices.is_empty() => {
                Self::Variable(handle_of(it))
            }
            ExprKind::Function(Keyword::Peek, arguments)
                if let [Expr { kind: ExprKind::Number(address), .. }] = arguments[..]
                    && let Ok(address @ RAM_START..) = address.to_u16() =>
            {
                Self::Byte(address, expression.into())
            }
            _ => Self::worked_out(expression),
        }
    }

    fn worked_out(expression: Expr) -> Self {
        let memo = Memo::of(&expression);
        Self::Expression(expression.into(), memo)
    }
}

impl Memo {
    fn of(expression: &Expr) -> Option<Self> {
        use Keyword::{Abs, Chr, Code, Int, Len, Not, Sgn};
        let (mut inputs, mut is_plain) = (Vec::new(), true);
        walk::within(expression, &mut |part| match &part.kind {
            ExprKind::Variable(variable) => inputs.push(handle_of(variable)),
            ExprKind::Function(Abs | Chr | Code | Int | Len | Not | Sgn, _) => {}
            ExprKind::Function(..) | ExprKind::Fn(..) => is_plain = false,
            _ => {}
        });
        is_plain.then_some(Self { inputs, last: None })
    }
}

fn expression(dialect: Dialect, text: &str) -> Result<Expr, String> {
    let entry =
        text::read_line(dialect, &format!("PRINT {text}")).map_err(|fault| fault.message)?;
    if let Entry::Command(line) = entry
        && let [statement] = &line.tree().statements[..]
        && let StatementKind::Print { items, .. } = &statement.kind
        && let [PrintItem::Value(expression)] = &items[..]
    {
        return Ok(expression.clone());
    }
    Err("One variable or expression is wanted".into())
}
