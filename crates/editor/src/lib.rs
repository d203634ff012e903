//! Sinclair BASIC in an editor. Each server only translates between its protocol and the crates
//! that do the work.

mod framing;
pub mod lsp;
