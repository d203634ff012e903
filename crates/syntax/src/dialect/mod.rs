//! The dialects, and the table that holds something for each.

mod description;

use std::ops::Index;

pub(crate) use self::description::CharacterSet;
use self::description::{DESCRIPTIONS, Description};

/// The machine whose BASIC is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// The 48K ZX Spectrum.
    #[default]
    Spectrum,
    /// The ZX81 and the Timex Sinclair 1000.
    Zx81,
    /// The ZX Spectrum 128, whose BASIC adds `PLAY` and a RAM disc.
    Spectrum128,
    /// The Timex Sinclair 2068, whose BASIC adds `ON ERR`, `SOUND` and more.
    Ts2068,
}

impl Dialect {
    /// Every dialect, the default first.
    pub const ALL: &[Self] = &[Self::Spectrum, Self::Zx81, Self::Spectrum128, Self::Ts2068];

    /// The machine's name as `--machine` takes it.
    pub const fn id(self) -> &'static str {
        self.description().id
    }

    /// The machine's name.
    pub const fn name(self) -> &'static str {
        self.description().name
    }

    /// The dialect that it adds to, whose stored programs and tapes it takes; or else itself.
    pub const fn base(self) -> Self {
        self.description().base
    }

    /// The code that ends a stored line.
    pub const fn enter(self) -> u8 {
        self.description().enter
    }

    /// The code that comes before the five hidden bytes of a number.
    pub const fn number_marker(self) -> u8 {
        self.description().number_marker
    }

    /// Whether `:` puts several statements on a line.
    #[doc(hidden)]
    pub const fn has_statement_separator(self) -> bool {
        self.description().has_statement_separator
    }

    pub(crate) const fn character_set(self) -> CharacterSet {
        self.description().character_set
    }

    pub(crate) const fn description(self) -> &'static Description {
        DESCRIPTIONS.get(self)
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
    /// For [`Dialect::Spectrum128`].
    pub spectrum128: T,
    /// For [`Dialect::Ts2068`].
    pub ts2068: T,
}

impl<T> ByDialect<T> {
    /// What indexing gives, for use in a `const fn`.
    pub const fn get(&self, dialect: Dialect) -> &T {
        match dialect {
            Dialect::Spectrum => &self.spectrum,
            Dialect::Zx81 => &self.zx81,
            Dialect::Spectrum128 => &self.spectrum128,
            Dialect::Ts2068 => &self.ts2068,
        }
    }
}

impl<T: Copy> ByDialect<T> {
    /// For a fact that each machine shares with its [base](Dialect::base).
    pub const fn of_bases(spectrum: T, zx81: T) -> Self {
        Self { spectrum, zx81, spectrum128: spectrum, ts2068: spectrum }
    }
}

impl<T> Index<Dialect> for ByDialect<T> {
    type Output = T;

    fn index(&self, dialect: Dialect) -> &T {
        self.get(dialect)
    }
}
