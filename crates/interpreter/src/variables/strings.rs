//! Strings and arrays of characters.

use std::ops::{Index, Range};

use zxbasic_number::Number;
use zxbasic_syntax::variables::{Header, Kind};

use super::{Letter, PerLetter, Register, Room, exact_subscript, subscript};
use crate::report::Fault;

/// A simple string has its name and its length before it in memory.
const HEADER: usize = Header { kind: Kind::String, name: &[], bounds: &[] }.size();

/// The registers for strings, and the shapes of those that are variables.
#[derive(Clone)]
pub(crate) struct Strings {
    registers: Vec<Vec<u8>>,
    pub(super) shapes: PerLetter<Shape>,
    /// What pads a string that is too short.
    pub(super) space: u8,
}

#[derive(Clone, Default)]
pub(super) struct Shape {
    /// The value of `Room::changes` when it went to the end of the variables; 0 if it never did.
    pub(super) stamp: u64,
    /// Empty for a simple string.
    pub(super) bounds: Vec<u16>,
}

/// A part of a string.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) start: usize,
    pub(crate) length: usize,
}

impl Window {
    #[inline(always)]
    pub(crate) fn over(text: &[u8]) -> Self {
        Self { start: 0, length: text.len() }
    }

    #[inline(always)]
    fn range(self) -> Range<usize> {
        self.start..self.start + self.length
    }

    /// `(from TO to)`. A slice that runs backwards is empty, whatever its ends.
    #[inline(always)]
    pub(crate) fn slice(self, from: Number, to: Number) -> Result<Self, Fault> {
        let (from, to) = (usize::from(from.to_u16()?), usize::from(to.to_u16()?));
        if to < from {
            Ok(Self { length: 0, ..self })
        } else if from == 0 || to > self.length {
            Err(Fault::SUBSCRIPT_WRONG)
        } else {
            Ok(Self { start: self.start + from - 1, length: to - from + 1 })
        }
    }
}

impl Strings {
    pub(super) fn new(space: u8) -> Self {
        let registers = vec![Vec::new(); Register::FIRST_STRING_CONSTANT.into()];
        Self { registers, shapes: PerLetter::default(), space }
    }

    pub(super) fn clear(&mut self) {
        Letter::all().for_each(|letter| self.remove(letter));
    }

    pub(super) fn exists(&self, letter: Letter) -> bool {
        self.shapes[letter].stamp != 0
    }

    pub(crate) fn is_array(&self, letter: Letter) -> bool {
        !self.shapes[letter].bounds.is_empty()
    }

    /// Whether `letter` is an array whose rows are strings, and so no string itself.
    pub(crate) fn has_rows(&self, letter: Letter) -> bool {
        self.shapes[letter].bounds.len() > 1
    }

    pub(super) fn insert(&mut self, letter: Letter, stamp: u64, bounds: Vec<u16>, text: Vec<u8>) {
        self.shapes[letter] = Shape { stamp, bounds };
        *self.get_mut(Register::string(letter)) = text;
    }

    pub(super) fn remove(&mut self, letter: Letter) {
        self.insert(letter, 0, Vec::new(), Vec::new());
    }

    pub(crate) fn add_constant(&mut self, text: &[u8]) -> Option<Register> {
        let register = Register(self.registers.len().try_into().ok()?);
        self.registers.push(text.to_vec());
        Some(register)
    }

    pub(crate) fn forget_constants(&mut self) {
        self.registers.truncate(Register::FIRST_STRING_CONSTANT.into());
    }

    #[inline(always)]
    pub(crate) fn get(&self, register: Register) -> Option<&[u8]> {
        Some(self.registers.get(usize::from(register.0))?)
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, register: Register) -> &mut Vec<u8> {
        &mut self.registers[usize::from(register.0)]
    }

    #[inline(always)]
    fn pair(&mut self, first: Register, second: Register) -> Option<[&mut Vec<u8>; 2]> {
        self.registers.get_disjoint_mut([usize::from(first.0), usize::from(second.0)]).ok()
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, register: Register, text: &[u8]) {
        replace(self.get_mut(register), text);
    }

    /// Gives `to` the value of `from`, which loses it if it is a temporary.
    #[inline(always)]
    pub(crate) fn transfer(&mut self, to: Register, from: Register) {
        match self.pair(to, from) {
            Some([target, source]) if from.is_temporary() => std::mem::swap(target, source),
            Some([target, source]) => replace(target, source),
            None => {}
        }
    }

    #[inline(always)]
    pub(crate) fn extract(&mut self, to: Register, from: Register, window: Window) {
        if let Some([target, source]) = self.pair(to, from) {
            replace(target, source.get(window.range()).unwrap_or_default());
        } else {
            let text = self.get_mut(to);
            text.truncate(window.range().end);
            text.drain(..window.start.min(text.len()));
        }
    }

    /// Takes one character, if `index` is exact and `to` has held one before.
    #[inline(always)]
    pub(crate) fn pick_character(
        &mut self,
        to: Register,
        from: Register,
        index: Number,
    ) -> Option<()> {
        let text = self.get(from)?;
        let character = text[exact_subscript(index, text.len())?];
        let target =
            self.registers.get_mut(usize::from(to.0)).filter(|target| target.capacity() > 0)?;
        target.clear();
        target.push(character);
        Some(())
    }

    /// `to` may be `left` or `right`, but not both.
    #[inline(always)]
    pub(crate) fn join(&mut self, to: Register, left: Register, right: Register) {
        if to == right {
            return self.pair(to, left).map_or((), |[target, source]| prepend(target, source));
        }
        self.transfer(to, left);
        if let Some([target, source]) = self.pair(to, right) {
            append(target, source);
        }
    }

    /// `LET a$=`. A simple string moves to the end of the variables; an array keeps its length.
    #[inline(always)]
    pub(crate) fn assign(
        &mut self,
        letter: Letter,
        from: Register,
        room: &mut Room,
    ) -> Result<(), Fault> {
        let register = Register::string(letter);
        if self.is_array(letter) {
            return self.overwrite(letter, Window::over(&self[register]), from, room);
        }
        // The new string is made before the old one goes, so both must fit.
        let stamp = room.grow(HEADER + self[from].len())?;
        if self.exists(letter) {
            room.shrink(HEADER + self[register].len());
        }
        self.shapes[letter].stamp = stamp;
        self.transfer(register, from);
        Ok(())
    }

    /// All of that but for the text, which is to have `length`. It does nothing unless the string
    /// is simple and exists, and there is room with `more_workspace` in use.
    #[inline(always)]
    pub(crate) fn renew(
        &mut self,
        letter: Letter,
        length: usize,
        more_workspace: usize,
        room: &mut Room,
    ) -> Option<()> {
        if !self.exists(letter) || self.is_array(letter) {
            return None;
        }
        let old_length = self.get(Register::string(letter))?.len();
        room.check(HEADER + length + more_workspace).ok()?;
        self.shapes[letter].stamp = room.grow_unchecked(HEADER + length);
        room.shrink(HEADER + old_length);
        Some(())
    }

    /// Fills a part of a variable, cutting the new text short or padding it with spaces.
    pub(crate) fn overwrite(
        &mut self,
        letter: Letter,
        window: Window,
        from: Register,
        room: &Room,
    ) -> Result<(), Fault> {
        room.check(window.length)?;
        let register = Register::string(letter);
        let (length, space) = (self[from].len().min(window.length), self.space);
        if window.range().end > self[register].len() {
            return Err(Fault::SUBSCRIPT_WRONG);
        }
        match self.pair(register, from) {
            Some([target, source]) => {
                target[window.start..][..length].copy_from_slice(&source[..length])
            }
            None => self.get_mut(register).copy_within(..length, window.start),
        }
        self.get_mut(register)[window.range()][length..].fill(space);
        Ok(())
    }

    /// Takes in the subscript at `position` in a variable's brackets. It picks a row while the
    /// variable has rows left, and then a character.
    #[inline(always)]
    pub(crate) fn narrow(
        &self,
        letter: Letter,
        window: Window,
        position: u8,
        is_last: bool,
        index: Number,
    ) -> Result<Window, Fault> {
        let bounds = self.shapes[letter].bounds.get(position.into()..).unwrap_or_default();
        let [bound, inner @ ..] = bounds else { return character(window, is_last, index) };
        if inner.is_empty() {
            return character(window, is_last, index);
        }
        let row = subscript(index, (*bound).into())?;
        if is_last && inner.len() > 1 {
            return Err(Fault::SUBSCRIPT_WRONG);
        }
        let length = inner.iter().fold(1, |length, &bound| (length * usize::from(bound)) & 0xFFFF);
        Ok(Window { start: window.start + row * length, length })
    }

    /// Whether a subscript at `position` would pick a row.
    pub(crate) fn picks_row(&self, letter: Letter, position: u8) -> bool {
        usize::from(position) + 1 < self.shapes[letter].bounds.len()
    }
}

#[inline(always)]
fn character(window: Window, is_last: bool, index: Number) -> Result<Window, Fault> {
    if !is_last {
        index.to_u16()?;
        return Err(Fault::NONSENSE);
    }
    Ok(Window { start: window.start + subscript(index, window.length)?, length: 1 })
}

#[inline(always)]
fn replace(target: &mut Vec<u8>, text: &[u8]) {
    target.clear();
    append(target, text);
}

/// Single characters are common, and are not worth a call to `memcpy`.
#[inline(always)]
fn append(target: &mut Vec<u8>, text: &[u8]) {
    match text {
        [character] => target.push(*character),
        _ => target.extend_from_slice(text),
    }
}

#[inline(always)]
fn prepend(target: &mut Vec<u8>, text: &[u8]) {
    match text {
        [character] => target.insert(0, *character),
        _ => {
            target.extend_from_slice(text);
            target.rotate_right(text.len());
        }
    }
}

impl Index<Register> for Strings {
    type Output = [u8];

    #[inline(always)]
    fn index(&self, register: Register) -> &[u8] {
        &self.registers[usize::from(register.0)]
    }
}
