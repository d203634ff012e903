//! The console, stepped in virtual time.

mod history;
mod host;
mod keys;
mod outside;
mod person;
mod script;
mod unsaved;
mod writing;
