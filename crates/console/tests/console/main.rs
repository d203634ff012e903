//! The console, stepped in virtual time.

mod host;
mod person;
mod script;
