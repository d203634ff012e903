//! The screen's bytes as colours and as text, and drawing on a copy of them.

#![allow(missing_docs, reason = "only this project's crates use these, and the names say enough")]

pub mod bitmap;
pub mod drawing;
pub mod reading;
