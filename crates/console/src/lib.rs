//! A Sinclair BASIC machine in use.

mod cassette;

pub use cassette::{Block, Tape};
