//! The real ROM on a Z80 core, for tests and benchmarks.
