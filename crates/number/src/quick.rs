//! The common cases of the operations, in a few instructions and with no call. Each gives `None`
//! for any other case. They are for the interpreter's inner loop, and may change with it.

use std::cmp::Ordering;
use std::hint::{cold_path, select_unpredictable};

use crate::float::Float;
use crate::number::{LARGEST_SMALL, TAG_BITS};
use crate::whole::SMALL_EXPONENT;
use crate::{Division, Number};

/// `a + b`, if all three are small integers.
#[inline(always)]
pub fn small_sum(a: Number, b: Number) -> Option<Number> {
    if a.both_small(b) { Number(a.0 + b.0).if_in_small_range() } else { None }
}

/// `a - b`, if all three are small integers.
#[inline(always)]
pub fn small_difference(a: Number, b: Number) -> Option<Number> {
    if a.both_small(b) { Number(a.0 - b.0).if_in_small_range() } else { None }
}

/// `a * b`, if all three are small integers.
#[inline(always)]
pub fn small_product(a: Number, b: Number) -> Option<Number> {
    if a.both_small(b) { Number(a.0 * b.value()).if_in_small_range() } else { None }
}

/// How `a` compares with `b`, if both are small integers.
#[inline(always)]
pub fn small_order(a: Number, b: Number) -> Option<Ordering> {
    a.both_small(b).then(|| a.0.cmp(&b.0))
}

/// Two operands as floats. One of them may be zero if they are [`Floats::mixed`].
#[derive(Clone, Copy)]
pub struct Floats(Number, Number);

impl Floats {
    /// If both are floats.
    #[inline(always)]
    pub fn both(a: Number, b: Number) -> Option<Self> {
        (a.is_float() && b.is_float()).then_some(Self(a, b))
    }

    /// If one is a float and the other a small integer.
    #[inline(always)]
    pub fn mixed(a: Number, b: Number) -> Option<Self> {
        let widened = |small: Number| Float::from_integer(small.value()).packed();
        if a.is_float() && b.is_small() {
            Some(Self(a, widened(b)))
        } else {
            (a.is_small() && b.is_float()).then(|| Self(widened(a), b))
        }
    }

    /// If they are either of those.
    #[inline(always)]
    pub(crate) fn of(a: Number, b: Number) -> Option<Self> {
        Self::both(a, b).or_else(|| Self::mixed(a, b))
    }

    /// Their sum, if it is a float.
    #[inline(always)]
    pub fn sum(self) -> Option<Number> {
        let (sum, exponent) = self.aligned_sum();
        Float::of_sum(sum, exponent).if_in_range()
    }

    /// The first less the second, if that is a float.
    #[inline(always)]
    pub fn difference(self) -> Option<Number> {
        Self(self.0, opposite(self.1)).sum()
    }

    /// The sign of their difference, if that can neither overflow nor underflow.
    #[inline(always)]
    pub fn order(self) -> Option<Ordering> {
        let (difference, exponent) = Self(self.0, opposite(self.1)).aligned_sum();
        (32..255).contains(&exponent).then(|| difference.cmp(&0))
    }

    /// As [`Float::aligned_sum`], with no branch to mispredict and in fewer steps.
    #[inline(always)]
    fn aligned_sum(self) -> (i64, i64) {
        let [a, b] = [self.0, self.1].map(|x| i64::from(x.exponent()));
        // The top bit of the tag is 0, so it makes room for the half that rounds.
        let [twice_a, twice_b] = [self.0, self.1].map(|x| x.0 >> (TAG_BITS - 1));
        let larger = select_unpredictable(a >= b, twice_a, twice_b);
        let mut smaller = select_unpredictable(a >= b, twice_b, twice_a);
        let gap = select_unpredictable(a >= b, a - b, b - a);
        if gap > 62 {
            cold_path();
            smaller = 0;
        }
        ((smaller.wrapping_shr(gap as u32) + (larger | 1)) >> 1, a.max(b))
    }
}

/// `a * b`, if all three are floats.
#[inline(always)]
pub fn float_product(a: Number, b: Number) -> Option<Number> {
    let Floats(a, b) = Floats::both(a, b)?;
    a.fields().times_nonzero(b.fields()).if_in_range()
}

/// `a * b`, if it and one of the two are floats, and the other is a small integer.
#[inline(always)]
pub fn mixed_product(a: Number, b: Number) -> Option<Number> {
    let (float, small) = if a.is_float() { (a, b) } else { (b, a) };
    if !(float.is_float() && small.is_small()) {
        return None;
    }
    float.fields().times_integer(small.value()).if_in_range()
}

/// `a / b`, if it is a float.
#[inline(always)]
pub fn quotient(a: Number, b: Number) -> Option<Number> {
    a.unpack_well_formed()?.divided_by(b.unpack_well_formed()?, Division::Short)?.if_in_range()
}

/// `INT x`, if it is a small integer.
#[inline(always)]
pub fn int(x: Number) -> Option<Number> {
    match x.exponent() {
        0 => x.is_small().then_some(x),
        1..=SMALL_EXPONENT => Number::integer(x.value() >> x.fraction_bits()).if_in_small_range(),
        _ => None,
    }
}

/// `ABS x`.
#[inline(always)]
pub fn abs(x: Number) -> Option<Number> {
    x.is_well_formed().then(|| Number::pack(x.value().abs(), x.exponent().into()))
}

/// `-x`.
#[inline(always)]
pub fn negated(x: Number) -> Option<Number> {
    x.is_well_formed().then(|| opposite(x))
}

/// The value of a small integer from 0 up. Any other number gives 2^54 or more, since its tag or
/// its sign comes to the top, so one comparison checks both form and range.
#[inline(always)]
pub fn unsigned(number: Number) -> u64 {
    (number.0 as u64).rotate_right(TAG_BITS)
}

/// The negative of a well-formed number.
#[inline(always)]
fn opposite(x: Number) -> Number {
    Number(2 * i64::from(x.exponent()) - x.0)
}

/// The small integers between two ends. The default has none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Range {
    lowest: Number,
    count: u64,
}

impl Range {
    /// Those that are no greater than `highest`.
    #[inline(always)]
    pub fn up_to(highest: i32) -> Self {
        Self::between(-LARGEST_SMALL, highest.into())
    }

    /// Those that are no less than `lowest`.
    #[inline(always)]
    pub fn down_to(lowest: i32) -> Self {
        Self::between(lowest.into(), LARGEST_SMALL)
    }

    #[inline(always)]
    fn between(lowest: i64, highest: i64) -> Self {
        Self { lowest: Number::integer(lowest), count: (highest - lowest + 1) as u64 }
    }

    /// Whether `value` is one of them.
    #[inline(always)]
    pub fn contains(self, value: Number) -> bool {
        unsigned(Number(value.0 - self.lowest.0)) < self.count
    }

    /// `value + step` and whether it is one of them, if it is a small integer. An empty range gives
    /// `None`; for any other, `step` must be a small integer.
    #[inline(always)]
    pub fn step(self, value: Number, step: Number) -> Option<(Number, bool)> {
        let next = Number(value.0 + step.0);
        if self.contains(next) {
            return Some((next, true));
        }
        let all = Self::between(-LARGEST_SMALL, LARGEST_SMALL);
        (self.count != 0 && all.contains(next)).then_some((next, false))
    }
}
