//! Sinclair BASIC as text, as stored lines and as a tree.
