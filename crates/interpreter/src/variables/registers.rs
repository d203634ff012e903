//! Where compiled code keeps its values.

use std::ops::{Deref, DerefMut, Index, IndexMut};

use zxbasic_number::Number;

/// A place for a number or for a string: each type has a file of its own.
///
/// Temporaries come first, then the variables. Constants and `FN` parameters lie above those and
/// last as long as the code that uses them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Register(pub(crate) u16);

impl Register {
    pub(crate) const TEMPORARIES: u16 = 1024;
    pub(crate) const FIRST_NUMBER_CONSTANT: u16 = 0x8000;
    pub(super) const FIRST_STRING_CONSTANT: u16 = Self::TEMPORARIES + LETTERS as u16;

    #[inline(always)]
    pub(crate) fn number(letter: Letter) -> Self {
        Self(Self::TEMPORARIES + letter.index() as u16)
    }

    #[inline(always)]
    pub(crate) fn string(letter: Letter) -> Self {
        Self::number(letter)
    }

    pub(super) fn named(index: usize) -> Option<Self> {
        let register = usize::from(Self::TEMPORARIES) + index;
        (register < Self::FIRST_NUMBER_CONSTANT.into()).then_some(Self(register as u16))
    }

    pub(super) fn name_index(self) -> usize {
        usize::from(self.0 - Self::TEMPORARIES)
    }

    pub(super) fn number_letter(self) -> Option<Letter> {
        (self.name_index() < LETTERS).then(|| Letter(self.name_index() as u8))
    }

    #[inline(always)]
    pub(crate) fn is_temporary(self) -> bool {
        self.0 < Self::TEMPORARIES
    }

    pub(crate) fn is_string_constant(self) -> bool {
        self.0 >= Self::FIRST_STRING_CONSTANT
    }

    /// The temporary that is `count` above this one.
    #[inline(always)]
    pub(crate) fn above(self, count: u16) -> Self {
        Self(self.0.wrapping_add(count))
    }
}

/// As many as five bits can name, so that indexing needs no check.
const LETTERS: usize = 32;

/// The one-letter name of an array, a string or a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Letter(u8);

impl Letter {
    /// From ASCII in either case, or from the first byte of a stored variable.
    pub(crate) fn new(byte: u8) -> Self {
        Self(byte % LETTERS as u8)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..LETTERS as u8).map(Self)
    }

    pub(crate) fn ascii(self) -> u8 {
        0x60 | self.0
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % LETTERS
    }
}

#[derive(Clone, Default)]
pub(crate) struct PerLetter<T>([T; LETTERS]);

impl<T> PerLetter<T> {
    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.0.iter_mut()
    }
}

impl<T> Index<Letter> for PerLetter<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, letter: Letter) -> &T {
        &self.0[letter.index()]
    }
}

impl<T> IndexMut<Letter> for PerLetter<T> {
    #[inline(always)]
    fn index_mut(&mut self, letter: Letter) -> &mut T {
        &mut self.0[letter.index()]
    }
}

/// The registers for numbers. There is one for every index, so that none needs a check.
pub(crate) type Numbers = [Number; 0x1_0000];

impl Index<Register> for Numbers {
    type Output = Number;

    #[inline(always)]
    fn index(&self, register: Register) -> &Number {
        &self[usize::from(register.0)]
    }
}

impl IndexMut<Register> for Numbers {
    #[inline(always)]
    fn index_mut(&mut self, register: Register) -> &mut Number {
        &mut self[usize::from(register.0)]
    }
}

/// The registers for numbers, on the heap.
pub(crate) struct NumberFile(Box<Numbers>);

impl Default for NumberFile {
    fn default() -> Self {
        Self(vec![Number::ZERO; 0x1_0000].try_into().expect("one for each register"))
    }
}

/// It leaves the pages that are all zero untouched, which is most, so that they take no memory.
impl Clone for NumberFile {
    fn clone(&self) -> Self {
        const PAGE: usize = 4096 / size_of::<Number>();
        let mut file = Self::default();
        for (to, from) in file.chunks_mut(PAGE).zip(self.chunks(PAGE)) {
            if from.iter().fold(false, |is_used, &number| is_used | (number != Number::ZERO)) {
                to.copy_from_slice(from);
            }
        }
        file
    }
}

impl Deref for NumberFile {
    type Target = Numbers;

    #[inline(always)]
    fn deref(&self) -> &Numbers {
        &self.0
    }
}

impl DerefMut for NumberFile {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Numbers {
        &mut self.0
    }
}
