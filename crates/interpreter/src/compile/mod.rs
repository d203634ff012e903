//! Turns trees into ops, a line or an expression at a time.

mod aside;
mod calls;
mod control;
mod defadd;
mod dest;
mod expression;
mod floats;
mod functions;
mod print;
mod statement;
mod strings;
mod target;
mod time;

use zxbasic_number::Number;
use zxbasic_syntax::Line;
use zxbasic_syntax::tree::{Expr, StatementKind, Type};

use crate::code::{Code, Destination, Held, Mark, Op, Operand, Service, Site, Start, Unit};
use crate::costs::Costs;
use crate::position::Position;
use crate::program_area::ProgramArea;
use crate::report::Fault;
use crate::request::{Action, Context, Request};
use crate::state::State;
use crate::tally::{Link, Tally};
use crate::variables::{Id, Register};

/// The ROM counts statements in seven bits.
const MOST_STATEMENTS: u8 = 127;

/// Lines follow on without a jump for only this long. A budget shorter than the longest run has to
/// be spent one op at a time.
const LONGEST_RUN: Tally = Tally::time(crate::CLOCK_HZ / 2);

/// Adds one piece to the code.
pub(crate) struct Compiler<'a> {
    code: &'a mut Code,
    state: &'a mut State,
    costs: &'static Costs,
    position: Position,
    /// How far into its line the statement ends.
    statement_end: usize,
    tally: Tally,
    assigned: Vec<time::Assigned>,
    /// The temporaries in use, from register 0 up.
    held: Vec<Held>,
    /// The function whose parameters hide variables here.
    function: Option<u16>,
    /// An array that the `DIM` being compiled has already removed.
    removed: Option<Id>,
    /// Whether every assignment in this line sets DEST.
    keeps_dest: bool,
    workspace_in_use: bool,
    statement_needs_settling: bool,
    /// Set when ops or registers have run out, which takes far more than 48K of sense.
    exhausted: bool,
}

/// Whether the op after a statement can be reached from it.
#[derive(PartialEq)]
enum Flow {
    Continues,
    Leaves,
    /// An `IF` has taken in its `THEN GO TO`, and goes on to the next line.
    EndsLine,
}

impl<'a> Compiler<'a> {
    pub(crate) fn new(code: &'a mut Code, state: &'a mut State, costs: &'static Costs) -> Self {
        Self {
            position: state.run.position,
            code,
            state,
            costs,
            statement_end: 0,
            tally: Tally::ZERO,
            assigned: Vec::new(),
            held: Vec::new(),
            function: None,
            removed: None,
            keeps_dest: false,
            workspace_in_use: false,
            statement_needs_settling: false,
            exhausted: false,
        }
    }

    /// Compiles `line` from the statement at `start` to its end or its first sure jump.
    pub(crate) fn line(mut self, line: &Line, start: Position) -> Result<Link, Fault> {
        let is_shared = start.location.is_direct()
            || start.next_line == ProgramArea::line_after(&self.state.ram, start.address);
        let statements = &line.tree().statements;
        let first = start.location.statement;
        self.position = start;
        self.position.location.statement = first - 1;
        self.keeps_dest = self.may_look_at_dest(line);
        if first == 1 && is_shared && !start.location.is_direct() {
            self.follow_on(start.address);
            self.code.lines.push(start.address);
        }
        let entry = self.here();
        let mut flow = Flow::Continues;
        for number in first..=MOST_STATEMENTS + 1 {
            if is_shared {
                self.code.entries.insert(start.address.wrapping_add(number.into()), self.here());
            }
            let Some(statement) = statements.get(usize::from(number) - 1) else { break };
            self.position.location.statement = number;
            if number > MOST_STATEMENTS {
                flow = self.fail(Fault::NONSENSE);
                break;
            }
            if number == 1 {
                self.spend(self.costs.line);
            }
            if statement.kind != StatementKind::Empty {
                self.begin_statement(statement.span.end);
            }
            self.spend_on_statement(line, statement);
            flow = self.statement(statement, statements.get(usize::from(number)));
            if flow != Flow::Continues {
                break;
            }
        }
        if flow != Flow::Leaves {
            self.jump(Op::Jump(Link::NONE), Destination::NextLine(start.next_line));
        }
        self.finish(entry)
    }

    /// Compiles an expression of some text, to be called. If its type is not `wanted`, it ends in
    /// report C.
    pub(crate) fn unit(
        mut self,
        (text, expression): (&[u8], &Expr),
        wanted: Type,
        function: Option<u16>,
        last: Option<Service>,
    ) -> Result<Unit, Fault> {
        self.function = function;
        let (entry, first_op) = (self.here(), self.code.ops.len());
        self.spend_on_expression(text, expression);
        let value = self.value(expression);
        if expression.ty != wanted {
            self.fail(Fault::NONSENSE);
        } else if self.code.ops.len() == first_op {
            let value = Operand { register: value, ty: wanted };
            let unit = Unit::Value(value, self.tally.tstates() as u32);
            return self.finish(unit);
        }
        if let Some(service) = last {
            self.emit(service);
        }
        self.emit(Op::Yield { value, mark: self.tally });
        self.finish(Unit::Code(entry))
    }

    /// Compiles a function whose value needs no working out.
    pub(crate) fn yielding(mut self, value: Register, tstates: u32) -> Result<Link, Fault> {
        let entry = self.here();
        self.spend(tstates);
        self.emit(Op::Yield { value, mark: self.tally });
        self.finish(entry)
    }

    /// If the code ends by jumping to the line at `address`, drops the jump and carries on.
    fn follow_on(&mut self, address: u16) {
        if let (Some(Op::Jump(link)), Some(mark)) = (self.code.ops.last(), self.code.marks.last())
            && !link.is_linked()
            && mark.tally < LONGEST_RUN
            && mark.destination == Some(Destination::NextLine(address))
        {
            self.tally = mark.tally;
            self.code.ops.pop();
            self.code.marks.pop();
        }
    }

    fn begin_statement(&mut self, end: usize) {
        self.statement_end = end;
        if !self.position.location.is_direct() {
            let (op, tally, position) = (self.here().to, self.tally, self.position);
            self.code.starts.push(Start { op, tally, position });
            self.tally += Tally::STATEMENT;
        }
    }

    fn finish<T>(self, result: T) -> Result<T, Fault> {
        let (statements, tstates) = self.code.longest_run;
        self.code.longest_run =
            (statements.max(self.tally.statements()), tstates.max(self.tally.tstates()));
        if self.exhausted || self.code.is_crowded() {
            self.state.invalidate_code();
        }
        if self.exhausted { Err(Fault::OUT_OF_MEMORY) } else { Ok(result) }
    }

    /// A link to the next op to be emitted.
    fn here(&self) -> Link {
        Link { to: self.code.ops.len() as u16, fare: -self.tally }
    }

    fn spend(&mut self, tstates: u32) {
        self.tally += Tally::time(tstates.into());
    }

    fn emit(&mut self, op: impl Into<Op>) {
        self.emit_marked(op.into(), None);
    }

    /// Emits an op that is linked to `destination` when it first jumps.
    fn jump(&mut self, op: Op, destination: Destination) {
        self.emit_marked(op, Some(destination));
    }

    fn emit_marked(&mut self, op: Op, destination: Option<Destination>) {
        if self.code.ops.len() + 1 >= Link::NONE.to.into() {
            self.exhausted = true;
            return;
        }
        self.code.ops.push(op);
        self.code.marks.push(Mark { tally: self.tally, position: self.position, destination });
    }

    fn fail(&mut self, fault: Fault) -> Flow {
        self.emit(Service::Fail(fault));
        Flow::Leaves
    }

    /// Asks something of the model.
    fn request(&mut self, request: Request, site: Option<u16>) {
        self.emit(Service::Request { request: self.code.requests.len() as u16, site });
        self.code.requests.push(request);
    }

    /// Asks the model to do something with `arguments`. Any value comes in the first free temporary.
    fn command(&mut self, action: Action, arguments: &[Register]) {
        self.request(Request::new(action, arguments, self.top(), Context::default()), None);
    }

    /// Describes the present state of the expression, for the op that is emitted next.
    fn site(&mut self, result: Operand, function: Option<u16>, stack_bytes: i32) -> u16 {
        // Each waiting operand has five bytes of its own and two for its operator.
        let stack_bytes = stack_bytes + 7 * self.held.len() as i32;
        let back = Link { to: self.here().to.wrapping_add(1), ..self.here() };
        let held = self.held.as_slice().into();
        self.code.sites.push(Site { back, result, held, stack_bytes, function });
        self.workspace_in_use = true;
        self.code.sites.len() as u16 - 1
    }

    /// The first free temporary.
    fn top(&self) -> Register {
        Register((self.held.len() as u16).min(Register::TEMPORARIES - 1))
    }

    /// Takes the first free temporary.
    fn hold(&mut self, ty: Type, is_stacked: bool) -> Register {
        let register = self.top();
        self.held.push(Held { operand: Operand { register, ty }, is_stacked });
        self.exhausted |= self.held.len() >= Register::TEMPORARIES.into();
        register
    }

    fn new_number_register(&mut self) -> Register {
        let register = Register::FIRST_NUMBER_CONSTANT.checked_add(self.code.registers_used);
        self.code.registers_used += u16::from(register.is_some());
        self.unless_exhausted(register.map(Register))
    }

    fn unless_exhausted(&mut self, register: Option<Register>) -> Register {
        self.exhausted |= register.is_none();
        register.unwrap_or(Register(Register::TEMPORARIES - 1))
    }

    fn constant(&mut self, value: Number) -> Register {
        if let Some(&register) = self.code.constants.get(&value) {
            return register;
        }
        let register = self.new_number_register();
        self.state.variables.numbers[register] = value;
        self.code.constants.insert(value, register);
        register
    }

    fn string_constant(&mut self, text: &[u8]) -> Register {
        let register = self.state.variables.strings.add_constant(text);
        self.unless_exhausted(register)
    }

    /// The ROM empties its workspace between statements.
    fn clear_workspace(&mut self) {
        if std::mem::take(&mut self.workspace_in_use) {
            self.emit(Op::ClearWorkspace);
        }
    }
}
