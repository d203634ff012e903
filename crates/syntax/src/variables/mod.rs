//! The variables area, in the forms that the manual gives.
//!
//! Any bytes at all [`split`] into pieces, and a piece that reads as a [`Variable`] is written
//! again as the same bytes, whether or not BASIC could have made it.

mod control;
mod form;
mod header;

use zxbasic_number::Number;

pub use self::control::Control;
pub use self::header::{Header, Kind, from_data, to_data};
use crate::Dialect;

/// Ends the variables area.
pub const END_MARKER: u8 = 0x80;

/// The bytes that a number takes.
pub const NUMBER_SIZE: usize = 5;

/// One well-formed variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variable<'a> {
    /// What sort it is.
    pub kind: Kind,
    /// As [`Header::name`].
    pub name: Vec<u8>,
    /// As [`Header::bounds`].
    pub bounds: Vec<u16>,
    /// Its characters, its numbers, or a loop's value and then its [`Control`]. An array may have
    /// more or fewer elements than its bounds say.
    pub body: &'a [u8],
}

/// Cuts an area, without its end marker, into each variable's bytes and their meaning.
///
/// An ill-formed array has no meaning. Nor has all that follows a first byte or a length that makes
/// no sense, which is the last piece.
pub fn split(
    dialect: Dialect,
    mut area: &[u8],
) -> impl Iterator<Item = (&[u8], Option<Variable<'_>>)> {
    std::iter::from_fn(move || {
        let extent = claimed_size(dialect, area).filter(|&(_, size)| size <= area.len());
        let bytes = area.split_off(..extent.map_or(area.len(), |(_, size)| size))?;
        let variable = extent.and_then(|(kind, _)| Variable::read(dialect, kind, bytes));
        (!bytes.is_empty()).then_some((bytes, variable))
    })
}

/// The kind and the size that the variable at the start of `bytes` claims to have.
fn claimed_size(dialect: Dialect, bytes: &[u8]) -> Option<(Kind, usize)> {
    let (kind, name_size) = header::kind_and_name_size(bytes)?;
    let rest = match kind {
        Kind::Number => NUMBER_SIZE,
        Kind::Loop => NUMBER_SIZE + Control::size(dialect),
        _ => 2 + usize::from(u16::from_le_bytes(*bytes[name_size..].first_chunk()?)),
    };
    Some((kind, name_size + rest))
}

impl<'a> Variable<'a> {
    /// `bytes` are as many as the variable claims.
    fn read(dialect: Dialect, kind: Kind, bytes: &'a [u8]) -> Option<Self> {
        let (name, rest) = bytes.split_at(header::kind_and_name_size(bytes)?.1);
        let (bounds, body) = match kind {
            Kind::Number | Kind::Loop => (Vec::new(), rest),
            Kind::String => (Vec::new(), &rest[2..]),
            Kind::NumberArray | Kind::CharacterArray => header::split_bounds(&rest[2..])?,
        };
        let is_whole = kind != Kind::NumberArray || body.len().is_multiple_of(NUMBER_SIZE);
        is_whole.then(|| Self { kind, name: header::read_name(dialect, name), bounds, body })
    }

    /// What comes before its body.
    pub fn header(&self) -> Header<'_> {
        Header { kind: self.kind, name: &self.name, bounds: &self.bounds }
    }

    /// A number's or a loop's value first, or a numeric array's elements.
    pub fn numbers(&self) -> impl Iterator<Item = Number> + use<'a> {
        self.body.as_chunks().0.iter().copied().map(Number::from_bytes)
    }

    /// What `FOR` has added, if it is a loop's variable.
    pub fn control(&self) -> Option<Control> {
        Control::read(self.body.get(NUMBER_SIZE..).filter(|_| self.kind == Kind::Loop)?)
    }

    /// Its stored form, unless it has more bytes or dimensions than that can count.
    pub fn to_bytes(&self, dialect: Dialect) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.header().can_count(self.body.len()).then(|| {
            self.header().write(dialect, self.body.len(), &mut bytes);
            bytes.extend(self.body);
            bytes
        })
    }
}
