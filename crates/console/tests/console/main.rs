//! The console, stepped in virtual time.

mod history;
mod host;
mod keys;
mod person;
mod script;
mod unsaved;
mod writing;
