//! Compiles `FN` and `VAL`, which run an expression that stands somewhere else.

use zxbasic_syntax::tree::{Expr, ExprKind, Name, StatementKind, Type};
use zxbasic_syntax::{Keyword, parse_expression};

use super::Compiler;
use crate::code::{Definition, Destination, Op, Operand, Parameter, Service};
use crate::program_area::skip_blanks;
use crate::report::Fault;
use crate::tally::Link;
use crate::variables::{Letter, Register};

/// What the ROM puts on its stack for each level.
const FN_STACK_BYTES: i32 = 8;
pub(super) const VAL_STACK_BYTES: i32 = 16;

impl Compiler<'_> {
    /// Each argument goes straight into the definition, so in `FN f(1,FN f(2,3))` the inner call
    /// overwrites the 1.
    pub(super) fn call(&mut self, name: &Name, arguments: &[Expr], to: Register) {
        let Some(function) = self.definition(name) else {
            self.fail(Fault::FN_WITHOUT_DEF);
            return;
        };
        let definition = &self.code.functions[usize::from(function)];
        let (parameters, search) = (definition.parameters.clone(), definition.search);
        self.spend(search);
        for (argument, parameter) in arguments.iter().zip(&parameters) {
            self.pass(argument, parameter);
        }
        if arguments.len() != parameters.len() {
            self.fail(if arguments.is_empty() { Fault::NONSENSE } else { Fault::PARAMETER_ERROR });
        }
        let site = self.site(Operand { register: to, ty: name.ty }, Some(function), FN_STACK_BYTES);
        self.jump(Op::Call(site, Link::NONE), Destination::Function(function));
    }

    fn pass(&mut self, argument: &Expr, parameter: &Parameter) {
        let Parameter { operand, address, .. } = *parameter;
        if (argument.ty, operand.ty) == (Type::String, Type::String)
            && address != 0
            && self.may_look_at_arguments()
        {
            return self.pass_by_address(argument, parameter);
        }
        let from = self.value(argument);
        self.emit(match (argument.ty, operand.ty) {
            (Type::Number, Type::Number) => {
                Op::SetParameter { to: operand.register, from, address }
            }
            (Type::String, Type::String) => Op::CopyString(operand.register, from),
            _ => Service::Fail(Fault::PARAMETER_ERROR).into(),
        });
    }

    /// The value of the parameter that `name` means here, if it means one.
    pub(super) fn parameter(&self, name: &Name) -> Option<Register> {
        Some(self.parameter_named(name)?.operand.register)
    }

    pub(super) fn parameter_named(&self, name: &Name) -> Option<&Parameter> {
        let parameters = &self.code.functions[usize::from(self.function?)].parameters;
        let [letter] = *name.text.as_bytes() else { return None };
        parameters.iter().find(|it| (it.letter, it.operand.ty) == (Letter::new(letter), name.ty))
    }

    /// The place in `Code::functions` of the first `DEF FN` with this name.
    fn definition(&mut self, name: &Name) -> Option<u16> {
        let wanted = (Letter::new(name.letter()), name.ty);
        if let Some(known) = self.code.functions.iter().position(|known| known.name == wanted) {
            return Some(known as u16);
        }
        let (ram, program) = (&self.state.ram, &mut self.state.program);
        let found = program.statements_with(ram, Keyword::DefFn, program.start).find(|found| {
            let text = ram.bytes(found.address, usize::MAX);
            let letter = skip_blanks(text, 1);
            let ty = match text.get(skip_blanks(text, letter + 1)) {
                Some(b'$') => Type::String,
                _ => Type::Number,
            };
            text.get(letter).is_some_and(|&letter| (Letter::new(letter), ty) == wanted)
        })?;
        let passed = ram.area(program.start..found.address);
        let search = self.costs.scan(program.lines_before(found.line), passed);
        let (line, index, origin) = program.statement_at(ram, found)?;
        let mut first = found.address.saturating_add(3);
        let mut parameters = Vec::new();
        if let StatementKind::DefFn { parameters: written, .. } =
            &line.tree().statements[index].kind
        {
            for parameter in written {
                let address = parameter.storage.map_or(0, |offset| origin + offset as u16);
                let ty = parameter.name.ty;
                let register = match ty {
                    Type::Number => self.new_number_register(),
                    Type::String => self.string_constant(&[]),
                };
                if parameters.is_empty() {
                    first = origin + parameter.name.span.start as u16;
                }
                let letter = Letter::new(parameter.name.letter());
                parameters.push(Parameter { letter, operand: Operand { register, ty }, address });
            }
        }
        let definition = Definition {
            name: wanted,
            line,
            index,
            parameters,
            address: first,
            search,
            body: None,
        };
        self.code.functions.push(definition);
        Some(self.code.functions.len() as u16 - 1)
    }

    pub(super) fn val(&mut self, text: &Expr, ty: Type, to: Register) -> Register {
        // Programs save memory with VAL "1", which need not wait until it runs.
        if let ExprKind::String(literal) = &text.kind
            && let Ok(expression) = parse_expression(self.state.program.dialect, literal)
            && expression.ty == ty
            && matches!(expression.kind, ExprKind::Number(_))
        {
            self.spend(self.costs.reading_number(self.state.program.dialect, literal));
            return self.value_for(&expression, to);
        }
        let text = self.value(text);
        let site = self.site(Operand { register: to, ty }, self.function, VAL_STACK_BYTES);
        self.emit(Service::Evaluate { text, site });
        to
    }
}
