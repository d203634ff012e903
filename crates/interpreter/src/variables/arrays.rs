//! Arrays of numbers.

use zxbasic_number::{Number, quick};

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
    exact_subscript(value, bound).map_or_else(|| rounded_subscript(value, bound), Ok)
}

/// The same for one that needs no rounding and is within its bound.
#[inline(always)]
pub(crate) fn exact_subscript(value: Number, bound: usize) -> Option<usize> {
    let index = quick::unsigned(value).wrapping_sub(1);
    (index < bound as u64).then_some(index as usize)
}

#[cold]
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
        let offset = match self.exact_cell(row, column) {
            Some(offset) => offset,
            None => self.narrow(self.narrow(0, 0, false, row)?, 1, true, column)?,
        };
        self.at(offset)
    }

    /// The offset that one exact subscript gives.
    #[inline(always)]
    pub(crate) fn exact_element(&self, index: Number) -> Option<usize> {
        exact_subscript(index, self.length)
    }

    /// The offset that two exact subscripts give.
    #[inline(always)]
    pub(crate) fn exact_cell(&self, row: Number, column: Number) -> Option<usize> {
        let (rows, columns) = self.table;
        Some(exact_subscript(row, rows)? * columns + exact_subscript(column, columns)?)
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
        let bound = self.bounds.get(usize::from(dimension)).map_or(0, |&bound| bound.into());
        let exact = Number::from(subscript(index, bound)? as u16 + 1);
        self.exact_narrow(offset, dimension, is_last, exact).ok_or(Fault::SUBSCRIPT_WRONG)
    }

    /// The same for an exact subscript.
    #[inline(always)]
    pub(crate) fn exact_narrow(
        &self,
        offset: usize,
        dimension: u8,
        is_last: bool,
        index: Number,
    ) -> Option<usize> {
        let dimension = usize::from(dimension);
        let bound = usize::from(*self.bounds.get(dimension)?);
        let index = exact_subscript(index, bound)?;
        (is_last == (dimension + 1 == self.bounds.len())).then_some(offset * bound + index)
    }
}
