//! The real binary, driven through a pseudo-terminal.
#![cfg(unix)]

mod editing;
mod leaving;
mod playing;
mod pty;
