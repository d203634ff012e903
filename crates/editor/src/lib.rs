//! Sinclair BASIC in an editor. Each server only translates between its protocol and the crates
//! that do the work.

#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod dap;
mod framing;
pub mod lsp;
#[doc(hidden)]
pub mod places;
