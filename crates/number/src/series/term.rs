//! One term of a series in fixed point, rounded as the ROM's product and two sums of floats are.
//!
//! Each coefficient is over five times the one before, so from -1 to 1 it outweighs the rest, and
//! no rounding is finer than the one before it. To round is to add half a place and drop what is
//! below, so all the halves can be added first, and the dropping done once.

use std::hint::cold_path;

/// The fixed point has so many bits below the last of the term's coefficient.
pub(super) const SPARE_BITS: i64 = 28;
const LAST_PLACE: i64 = 1 << SPARE_BITS;

/// `product - previous + coefficient`. A sign is 1 or -1.
pub(super) struct Term {
    /// Rounded down.
    pub(super) product_size: i64,
    pub(super) product_sign: i64,
    pub(super) previous: i64,
    pub(super) previous_sign: i64,
    /// Its mantissa.
    pub(super) coefficient: i64,
}

impl Term {
    /// The product must reach `top_bit`. It is quickest if nothing is higher.
    #[inline(always)]
    pub(super) fn sum(&self, top_bit: u8) -> i64 {
        debug_assert!(self.product_size >> top_bit != 0);
        let expected = Places::of_top_bit(top_bit);
        let difference = if self.larger_operand(expected) < expected.limit {
            self.difference(expected, expected)
        } else {
            cold_path();
            let own = Places::of(self.product_size);
            self.difference(own, Places::of(self.larger_operand(own)))
        };
        let mut sum =
            (difference + LAST_PLACE / 2 + (self.coefficient << SPARE_BITS)) & -LAST_PLACE;
        let may_carry = self.coefficient.abs() > 0xA000_0000;
        let has_carried = sum * self.coefficient.signum() >= 1 << (32 + SPARE_BITS);
        debug_assert!(may_carry || !has_carried);
        if may_carry && has_carried {
            cold_path();
            sum += sum & LAST_PLACE;
        }
        sum
    }

    /// `product - previous`, given the product's `own` places and those of the `larger` operand.
    #[inline(always)]
    fn difference(&self, own: Places, larger: Places) -> i64 {
        debug_assert!(2 * larger.half < LAST_PLACE);
        // The complement is one less than the negative, so that a half goes away from zero.
        let with_sign = |size: i64| if self.product_sign < 0 { !size } else { size };
        let difference =
            with_sign(self.product_size) + own.half + ((larger.half - self.previous) & own.mask);
        if self.product_sign != self.previous_sign && with_sign(difference) >= larger.limit {
            // A branch, unlike a conditional move, lets the processor start on the next term.
            cold_path();
            debug_assert!(4 * larger.half < LAST_PLACE);
            return difference + 2 * larger.half;
        }
        difference
    }

    /// Something with the top bit of the rounded product or of `previous`, whichever is higher.
    #[inline(always)]
    fn larger_operand(&self, places: Places) -> i64 {
        (self.product_size + places.half) | (self.previous * self.previous_sign)
    }
}

/// Where a float of some size would have its bits, in fixed point.
#[derive(Clone, Copy)]
struct Places {
    /// Half of its last place.
    half: i64,
    /// Its last place and all above.
    mask: i64,
    /// The next power of two.
    limit: i64,
}

impl Places {
    #[inline(always)]
    fn of(size: i64) -> Self {
        Self::of_top_bit((size as u64 | 1).ilog2() as u8)
    }

    /// Nothing fits in those of bit 0.
    #[inline(always)]
    fn of_top_bit(top_bit: u8) -> Self {
        // Looking up takes fewer of the processor's steps than shifting does.
        static TABLE: [[i64; 256]; 3] = {
            let (mut table, mut top) = ([[0; 256], [0; 256], [i64::MIN; 256]], 32);
            while top < 62 {
                let half = 1 << (top - 32);
                [table[0][top], table[1][top], table[2][top]] = [half, -2 * half, half << 33];
                top += 1;
            }
            table
        };
        let top = usize::from(top_bit);
        Self { half: TABLE[0][top], mask: TABLE[1][top], limit: TABLE[2][top] }
    }
}
