//! The two character sets, to and from Unicode.

#[doc(hidden)]
pub use crate::character_set::{
    CURSOR_DOWN, CURSOR_LEFT, CURSOR_RIGHT, CURSOR_UP, DELETE, EDIT, ENTER, FIRST_BLOCK, FIRST_UDG,
    QUADRANTS, ZX81_INVERSE, ZX81_QUOTE_IMAGE, from_ascii, udg_named,
};
pub use crate::character_set::{from_char, to_char};
pub use crate::readable::to_text;
pub use crate::text::typing::from_text;
#[doc(hidden)]
pub use crate::text::typing::stand_in;
