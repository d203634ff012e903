//! What the page calls: `document`, `console` and the language server, in JavaScript's terms.
//!
//! Whatever crosses is plain data, so that it can also pass between the page and its workers.

#![cfg(target_family = "wasm")]
#![allow(unreachable_pub, reason = "what is `pub` is reached from JavaScript")]

mod browser;
mod files;
mod folder;
mod graphics;
mod language;
mod mending;
mod session;
mod work;
