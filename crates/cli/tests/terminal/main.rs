//! The real binary, driven through a pseudo-terminal.
#![cfg(unix)]

mod debugging;
mod editing;
mod leaving;
mod playing;
mod pty;
mod watching;
