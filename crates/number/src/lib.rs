//! The ZX Spectrum's five-byte numbers, exact to the bit.
//!
//! A number is either a *small integer* (-65535 to 65535) or a *float* with a 32-bit mantissa.
//! Every operation gives the five bytes that the ROM's calculator gives, in the same form, with its
//! rounding and its faults. Any five bytes are a number, and none of them causes a panic.
//!
//! ```
//! use zxbasic_number::Number;
//!
//! let third = Number::ONE.divided_by(Number::from(3_u8))?;
//! assert_eq!(third.to_bytes(), [0x7F, 0x2A, 0xAA, 0xAA, 0xAA]);
//! assert_eq!(third.to_string(), "0.33333333");
//! # Ok::<(), zxbasic_number::Error>(())
//! ```

mod arithmetic;
mod digits;
mod division;
mod float;
mod functions;
mod integer_form;
mod literal;
mod number;
#[doc(hidden)]
pub mod quick;
mod series;
mod whole;
pub mod zx81;

pub use digits::Digits;
pub use division::Division;
pub use literal::LiteralError;
pub use number::Number;

/// Why a calculation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
// As wide as a `Number`, so that a `Result` of the two is returned in a pair of registers.
#[repr(u64)]
pub enum Error {
    /// Report 6: overflow, or division by zero.
    #[error("Number too big")]
    NumberTooBig,
    /// Report A: the function is not defined there.
    #[error("Invalid argument")]
    InvalidArgument,
    /// Report B: the number does not round to an integer in the range wanted.
    #[error("Integer out of range")]
    IntegerOutOfRange,
}
