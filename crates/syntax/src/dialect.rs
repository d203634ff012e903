//! The dialects, and the table that holds something for each.

use std::ops::Index;

/// The machine whose BASIC is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// The 48K ZX Spectrum.
    #[default]
    Spectrum,
    /// The ZX81 and the Timex Sinclair 1000.
    Zx81,
}

impl Dialect {
    /// Every dialect, the default first.
    pub const ALL: &[Self] = &[Self::Spectrum, Self::Zx81];

    /// The machine's name as `--machine` takes it.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Spectrum => "spectrum",
            Self::Zx81 => "zx81",
        }
    }

    /// The machine's name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Spectrum => "Spectrum",
            Self::Zx81 => "ZX81",
        }
    }

    /// The code that ends a stored line.
    pub const fn enter(self) -> u8 {
        match self {
            Self::Spectrum => 13,
            Self::Zx81 => 118,
        }
    }

    /// The code that comes before the five hidden bytes of a number.
    pub const fn number_marker(self) -> u8 {
        match self {
            Self::Spectrum => 14,
            Self::Zx81 => 126,
        }
    }
}

/// One `T` for each dialect.
///
/// Exhaustive on purpose: other crates cannot match on every [`Dialect`], so they keep what differs
/// in one of these, and a new machine is a compile error at each of them.
#[derive(Clone, Copy, Debug)]
pub struct ByDialect<T> {
    /// For [`Dialect::Spectrum`].
    pub spectrum: T,
    /// For [`Dialect::Zx81`].
    pub zx81: T,
}

impl<T> ByDialect<T> {
    /// What indexing gives, for use in a `const fn`.
    pub const fn get(&self, dialect: Dialect) -> &T {
        match dialect {
            Dialect::Spectrum => &self.spectrum,
            Dialect::Zx81 => &self.zx81,
        }
    }
}

impl<T> Index<Dialect> for ByDialect<T> {
    type Output = T;

    fn index(&self, dialect: Dialect) -> &T {
        self.get(dialect)
    }
}
