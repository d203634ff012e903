//! A Sinclair BASIC machine that gives the ROM's answers.
