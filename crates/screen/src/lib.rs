//! Runs a Sinclair BASIC machine for a person or a script.
