//! The `zxbasic` command.

fn main() {}
