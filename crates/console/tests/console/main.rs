//! The console, stepped in virtual time.

mod host;
mod keys;
mod person;
mod script;
mod unsaved;
