//! Sinclair BASIC in an editor. Each server only translates between its protocol and the crates
//! that do the work.

#[doc(hidden)]
pub mod dap;
mod framing;
pub mod lsp;
