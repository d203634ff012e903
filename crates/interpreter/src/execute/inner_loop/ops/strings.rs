//! The ops on strings, and on windows onto them.

use zxbasic_number::Number;

use super::{Flow, Runner, count};
use crate::variables::{Letter, Register, Window, subscript};

impl Runner<'_> {
    #[inline(always)]
    pub(in super::super) fn join(&mut self, to: Register, a: Register, b: Register) -> Flow {
        let length = self.strings[a].len() + self.strings[b].len();
        self.room.reserve(length)?;
        self.spend_moving(length);
        self.strings.join(to, a, b);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn assign(&mut self, letter: Letter, from: Register) -> Flow {
        self.spend_moving(self.moved_by_assigning(self.strings[from].len()));
        self.strings.assign(letter, from, self.room)?;
        self.room.workspace = 0;
        Ok(())
    }

    /// The text and the workspace are moved up and then down again.
    #[inline(always)]
    pub(in super::super) fn moved_by_assigning(&self, length: usize) -> usize {
        2 * (length + self.room.workspace as usize)
    }

    #[inline(always)]
    pub(in super::super) fn spend_moving(&mut self, bytes: usize) {
        self.spend(u64::from(self.costs.byte_moved) * bytes as u64);
    }

    #[inline(always)]
    pub(super) fn character(&mut self, to: Register, from: Register, index: Register) -> Flow {
        let text = &self.strings[from];
        let character = text[subscript(self.numbers[index], text.len())?];
        self.strings.set(to, &[character]);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn substring(
        &mut self,
        to: Register,
        from: Register,
        first: Register,
        last: Register,
    ) -> Flow {
        let whole = Window::over(&self.strings[from]);
        self.strings.extract(to, from, whole.slice(self.numbers[first], self.numbers[last])?);
        Ok(())
    }

    #[inline(always)]
    pub(in super::super) fn chr(&mut self, to: Register, code: Register) -> Flow {
        let code = self.numbers[code].to_u8()?;
        self.room.reserve(1)?;
        self.strings.set(to, &[code]);
        Ok(())
    }

    /// Single characters are common, and are not worth a call to `memcmp`.
    #[inline(always)]
    pub(super) fn same(&self, a: Register, b: Register) -> bool {
        match (&self.strings[a], &self.strings[b]) {
            ([a], [b]) => a == b,
            (a, b) => a == b,
        }
    }

    #[inline(always)]
    pub(in super::super) fn open_window(&mut self, window: Register, string: Letter) -> Flow {
        self.set_window(window, Window::over(&self.strings[Register::string(string)]));
        Ok(())
    }

    #[inline(always)]
    pub(in super::super) fn narrow_window(
        &mut self,
        window: Register,
        string: Letter,
        position: u8,
        is_last: bool,
        index: Register,
    ) -> Flow {
        let (wider, index) = (self.window(window), self.numbers[index]);
        self.set_window(window, self.strings.narrow(string, wider, position, is_last, index)?);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn slice_window(
        &mut self,
        window: Register,
        first: Register,
        last: Register,
    ) -> Flow {
        self.set_window(
            window,
            self.window(window).slice(self.numbers[first], self.numbers[last])?,
        );
        Ok(())
    }

    #[inline(always)]
    pub(in super::super) fn read_window(
        &mut self,
        to: Register,
        string: Letter,
        window: Register,
    ) -> Flow {
        self.strings.extract(to, Register::string(string), self.window(window));
        Ok(())
    }

    #[inline(always)]
    pub(super) fn write_window(
        &mut self,
        string: Letter,
        window: Register,
        from: Register,
    ) -> Flow {
        Ok(self.strings.overwrite(string, self.window(window), from, self.room)?)
    }

    #[inline(always)]
    fn window(&self, register: Register) -> Window {
        let [start, length] = [0, 1].map(|above| count(self.numbers[register.above(above)]));
        Window { start, length }
    }

    #[inline(always)]
    fn set_window(&mut self, register: Register, window: Window) {
        self.numbers[register] = Number::from(window.start as u16);
        self.numbers[register.above(1)] = Number::from(window.length as u16);
    }
}
