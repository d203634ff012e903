//! The operators and functions of numbers. A result that is a float takes the ROM longer.

use std::hint::select_unpredictable;

use zxbasic_number::Number;

use super::{Flow, Runner};
use crate::code::{Choice, Function};
use crate::tally::Tally;
use crate::variables::Register;

impl Runner<'_> {
    #[inline(always)]
    pub(super) fn add(&mut self, to: Register, a: Register, b: Register) -> Flow {
        let sum = self.numbers[a].plus(self.numbers[b])?;
        self.numbers[to] = self.charged(sum, self.float_add);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn subtract(&mut self, to: Register, a: Register, b: Register) -> Flow {
        let difference = self.numbers[a].minus(self.numbers[b])?;
        self.numbers[to] = self.charged(difference, self.float_add);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn multiply(&mut self, to: Register, a: Register, b: Register) -> Flow {
        let product = self.numbers[a].times(self.numbers[b])?;
        self.numbers[to] = self.charged(product, self.float_multiply);
        Ok(())
    }

    #[inline(always)]
    pub(in super::super) fn power(&mut self, to: Register, a: Register, b: Register) -> Flow {
        self.numbers[to] = self.memo.power(self.numbers[a], self.numbers[b])?;
        Ok(())
    }

    /// Spends `float_cost` unless `result` is a small integer.
    #[inline(always)]
    pub(super) fn charged(&mut self, result: Number, float_cost: Tally) -> Number {
        if result.as_small().is_none() {
            self.tally += float_cost;
        }
        result
    }

    #[inline(always)]
    pub(in super::super) fn not(&mut self, to: Register, x: Register) -> Flow {
        self.numbers[to] = self.numbers[x].is_zero().into();
        Ok(())
    }

    #[inline(always)]
    pub(in super::super) fn and(&mut self, to: Register, a: Register, b: Register) -> Flow {
        self.numbers[to] = if self.numbers[b].is_zero() { Number::ZERO } else { self.numbers[a] };
        Ok(())
    }

    #[inline(always)]
    pub(in super::super) fn or(&mut self, to: Register, a: Register, b: Register) -> Flow {
        self.numbers[to] = if self.numbers[b].is_zero() { self.numbers[a] } else { Number::ONE };
        Ok(())
    }

    #[inline(always)]
    pub(in super::super) fn random(&mut self, to: Register) -> Flow {
        self.numbers[to] = self.random.next();
        Ok(())
    }

    #[inline(always)]
    pub(in super::super) fn function(
        &mut self,
        to: Register,
        x: Register,
        function: Function,
    ) -> Flow {
        self.numbers[to] = self.memo.apply(function, self.numbers[x])?;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn equal(&self, a: Register, b: Register) -> Flow<bool> {
        Ok(self.numbers[a].equals(self.numbers[b])?)
    }

    #[inline(always)]
    pub(super) fn greater(&self, a: Register, b: Register) -> Flow<bool> {
        Ok(self.numbers[a].exceeds(self.numbers[b])?)
    }

    #[inline(always)]
    pub(in super::super) fn choose(&mut self, truth: bool, choice: &Choice) {
        let (if_true, if_false) = (self.numbers[choice.if_true], self.numbers[choice.if_false]);
        self.numbers[choice.to] = select_unpredictable(truth, if_true, if_false);
    }
}
