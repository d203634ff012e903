//! Remembers what the slow functions have given, as programs ask for the same again and again: the
//! sines of a circle, the roots of a grid. The clock does not know of it.

use zxbasic_number::{Error, Number, quick};

use crate::code::Function;

/// Each function has 4096 places. They take 64K once it has been used, or 96K for `↑`.
const PLACE_BITS: u32 = 12;

type Answer = Result<Number, Error>;

#[derive(Default)]
pub(super) struct Memo {
    sin: Answers<1>,
    cos: Answers<1>,
    tan: Answers<1>,
    asn: Answers<1>,
    acs: Answers<1>,
    atn: Answers<1>,
    ln: Answers<1>,
    exp: Answers<1>,
    sqr: Answers<1>,
    power: Answers<2>,
}

impl Memo {
    #[inline(never)]
    pub(super) fn apply(&mut self, function: Function, x: Number) -> Answer {
        // A machine has only one way to divide, so that is no part of the question.
        let answers = match function {
            Function::Sin => &mut self.sin,
            Function::Cos => &mut self.cos,
            Function::Tan(_) => &mut self.tan,
            Function::Asn(_) => &mut self.asn,
            Function::Acs(_) => &mut self.acs,
            Function::Atn(_) => &mut self.atn,
            Function::Ln => &mut self.ln,
            Function::Exp => &mut self.exp,
            Function::Sqr => return self.sqr.recall([x], || x.sqr_by(|x| self.ln.logarithm(x))),
            _ => return function.of(x),
        };
        answers.recall([x], || function.of(x))
    }

    #[inline(never)]
    pub(super) fn power(&mut self, base: Number, exponent: Number) -> Answer {
        self.power.recall([base, exponent], || base.power_by(exponent, |x| self.ln.logarithm(x)))
    }
}

/// A clone starts with nothing, so that a debugger's checkpoints stay small.
impl Clone for Memo {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The latest arguments to have fallen in each place, and their result.
#[derive(Default)]
struct Answers<const ARGUMENTS: usize>(Vec<([Number; ARGUMENTS], Number)>);

impl<const ARGUMENTS: usize> Answers<ARGUMENTS> {
    #[inline(always)]
    fn recall(
        &mut self,
        arguments: [Number; ARGUMENTS],
        work_out: impl FnOnce() -> Answer,
    ) -> Answer {
        let place = place_of(arguments);
        if let Some(&(known, result)) = self.0.get(place)
            && known == arguments
        {
            return Ok(result);
        }
        let result = work_out()?;
        match self.0.get_mut(place) {
            Some(entry) => *entry = (arguments, result),
            // The first answer fills every place, so none needs a way to say that it is empty.
            None => self.0 = vec![(arguments, result); 1 << PLACE_BITS],
        }
        Ok(result)
    }
}

impl Answers<1> {
    /// Half of the work of a root or a power is the logarithm of its base.
    #[inline(always)]
    fn logarithm(&mut self, x: Number) -> Answer {
        self.recall([x], || x.ln())
    }
}

/// Fibonacci hashing, under which arguments that go up in even steps seldom meet.
#[inline(always)]
fn place_of<const ARGUMENTS: usize>(arguments: [Number; ARGUMENTS]) -> usize {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |hash: u64, number| (hash ^ quick::unsigned(number)).wrapping_mul(GOLDEN_RATIO);
    (arguments.into_iter().rev().fold(0, mix) >> (u64::BITS - PLACE_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use zxbasic_number::Division::Short;

    use super::*;

    #[test]
    fn answers_are_the_functions_own() {
        use Function::{Acs, Asn, Atn, Cos, Exp, Ln, Sin, Sqr, Tan};
        let mut memo = Memo::default();
        // More arguments than places, of which some are out of range, and each is asked again.
        let arguments = (-500..4500).flat_map(|step| [step, step / 2]);
        for x in arguments.map(|step| Number::from_f64(f64::from(step) / 64.0).unwrap()) {
            for function in [Sin, Cos, Tan(Short), Asn(Short), Acs(Short), Atn(Short), Sqr, Ln, Exp]
            {
                assert_eq!(memo.apply(function, x), function.of(x), "{function:?} {x}");
            }
            for (base, exponent) in [(x, Number::PI), (Number::PI, x), (x, Number::ZERO)] {
                assert_eq!(memo.power(base, exponent), base.power(exponent), "{base}↑{exponent}");
            }
        }
    }
}
