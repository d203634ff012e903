//! A Sinclair BASIC machine in use.

mod cassette;
mod deck;
mod loading;
mod storage;

pub use cassette::{Block, Tape};
pub use deck::Deck;
pub use loading::load;
pub use storage::{MemoryStorage, Storage};
