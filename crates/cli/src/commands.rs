//! The commands that do not run a program. Each one's options are beside its code.

pub(crate) mod check;
mod contents;
pub(crate) mod convert;
pub(crate) mod dap;
pub(crate) mod fix;
pub(crate) mod list;
pub(crate) mod lsp;
pub(crate) mod manual;
pub(crate) mod pack;
pub(crate) mod renumber;
mod rewrite;
mod sources;
mod typos;
pub(crate) mod unpack;
