//! Arrays of numbers.

use zxbasic_number::Number;

use crate::report::Fault;

/// Empty if it does not exist.
#[derive(Clone, Default)]
pub(crate) struct Array {
    pub(super) bounds: Vec<u16>,
    pub(super) values: Vec<Number>,
    /// The bound, if there is just one; otherwise 0, which no subscript is within.
    length: usize,
    /// The same for two bounds.
    table: (usize, usize),
}

/// Counts from 0 a subscript that is to be within 1 to `bound`.
#[inline(always)]
pub(crate) fn subscript(value: Number, bound: usize) -> Result<usize, Fault> {
    if let Some(small) = value.as_small()
        && (small as usize).wrapping_sub(1) < bound
    {
        return Ok(small as usize - 1);
    }
    rounded_subscript(value, bound)
}

#[inline(never)]
fn rounded_subscript(value: Number, bound: usize) -> Result<usize, Fault> {
    let index = usize::from(value.to_u16()?).wrapping_sub(1);
    if index < bound { Ok(index) } else { Err(Fault::SUBSCRIPT_WRONG) }
}

impl Array {
    pub(super) fn new(bounds: Vec<u16>, values: Vec<Number>) -> Self {
        let (length, table) = match bounds[..] {
            [length] => (length.into(), (0, 0)),
            [rows, columns] => (0, (rows.into(), columns.into())),
            _ => (0, (0, 0)),
        };
        Self { bounds, values, length, table }
    }

    pub(super) fn exists(&self) -> bool {
        !self.bounds.is_empty()
    }

    /// The element with one subscript.
    #[inline(always)]
    pub(crate) fn element(&mut self, index: Number) -> Result<&mut Number, Fault> {
        self.at(subscript(index, self.length)?)
    }

    /// The element with two subscripts.
    #[inline(always)]
    pub(crate) fn cell(&mut self, row: Number, column: Number) -> Result<&mut Number, Fault> {
        let (rows, columns) = self.table;
        let offset = match subscript(row, rows) {
            Ok(row) => row * columns + subscript(column, columns)?,
            Err(_) => self.narrow(self.narrow(0, 0, false, row)?, 1, true, column)?,
        };
        self.at(offset)
    }

    #[inline(always)]
    pub(crate) fn at(&mut self, offset: usize) -> Result<&mut Number, Fault> {
        self.values.get_mut(offset).ok_or(Fault::SUBSCRIPT_WRONG)
    }

    /// Takes in one more subscript: from the offset that those before it gave, to a new offset.
    #[inline(always)]
    pub(crate) fn narrow(
        &self,
        offset: usize,
        dimension: u8,
        is_last: bool,
        index: Number,
    ) -> Result<usize, Fault> {
        let dimension = usize::from(dimension);
        let bound = self.bounds.get(dimension).map_or(0, |&bound| bound.into());
        let index = subscript(index, bound)?;
        if is_last != (dimension + 1 == self.bounds.len()) {
            return Err(Fault::SUBSCRIPT_WRONG);
        }
        Ok(offset * bound + index)
    }
}
