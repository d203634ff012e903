//! `READ`: finds the next `DATA` item and works it out.

use zxbasic_syntax::Keyword;
use zxbasic_syntax::tree::{StatementKind, Type};

use super::{Executor, Step};
use crate::code::{Datum, Service, Unit};
use crate::program_area::Found;
use crate::report::Fault;

impl Executor {
    pub(super) fn read(&mut self, at: usize, site: u16) -> Step {
        let (pointer, ty) = (self.state.run.data_pointer, self.type_at(site));
        let known = self.code.data.get(pointer).filter(|datum| datum.ty == ty).copied();
        let datum = match known {
            Some(datum) => datum,
            None => self.compile_datum(pointer, ty)?,
        };
        self.state.spend(datum.search);
        if let Unit::Value(..) = datum.unit {
            self.state.run.data_pointer = datum.end;
        }
        self.call_unit(at, datum.unit, site)
    }

    fn compile_datum(&mut self, pointer: u16, ty: Type) -> Step<Datum> {
        let (found, search) = self.find_data(pointer).ok_or(Fault::OUT_OF_DATA)?;
        let statement = self.state.program.statement_at(&self.state.ram, found);
        let (line, index, origin) = statement.ok_or(Fault::NONSENSE)?;
        let StatementKind::Data { items } = &line.tree().statements[index].kind else {
            return Err(Fault::NONSENSE.into());
        };
        let passed = usize::from(pointer.saturating_sub(origin));
        let item = items.get(items.partition_point(|item| item.span.start <= passed));
        let item = item.ok_or(Fault::NONSENSE)?;
        let rest = line.bytes().get(item.span.end..).unwrap_or_default();
        let brackets = rest.iter().take_while(|byte| !b",:\r".contains(byte)).count();
        let end = origin + (item.span.end + brackets) as u16;
        let unit =
            self.compiler().unit((line.bytes(), item), ty, None, Some(Service::PassDatum(end)))?;
        let datum = Datum { unit, ty, end, search };
        self.code.data.insert(pointer, datum);
        Ok(datum)
    }

    /// The statement that holds the item after `pointer`, and the time that the ROM takes to find it.
    fn find_data(&mut self, pointer: u16) -> Option<(Found, u32)> {
        let (ram, program) = (&self.state.ram, &mut self.state.program);
        if ram[pointer] == b','
            && let Some(line) = program.line_holding(pointer)
        {
            let statements = program.statements_with(ram, Keyword::Data, line);
            return Some((statements.take_while(|found| found.address < pointer).last()?, 0));
        }
        let found = program.statements_with(ram, Keyword::Data, pointer).next()?;
        let lines = program.lines_before(found.line).saturating_sub(program.lines_before(pointer));
        Some((found, self.costs.scan(lines, ram.area(pointer..found.address))))
    }
}
