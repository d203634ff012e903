//! Finds and repairs faults in Sinclair BASIC programs.
