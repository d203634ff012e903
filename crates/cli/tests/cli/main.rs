//! The `zxbasic` binary, end to end.

mod bad_input;
mod checking;
mod containers;
mod contract;
mod debug_adapter;
mod debugging;
mod disk_commands;
mod formats;
mod headless;
mod installed;
mod language_server;
mod later_machines;
mod lost_work;
mod machine_code;
mod mistakes;
mod other_blocks;
mod packing;
mod peer;
mod promises;
mod raw_files;
mod reading;
mod recordings;
mod sandbox;
mod tape_folder;
mod typos;
mod zx81;
