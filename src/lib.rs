//! Rocada, a chess engine.

pub mod chess;
#[cfg(feature = "cli")]
#[doc(hidden)]
#[cfg_attr(not(feature = "terminal"), allow(dead_code, reason = "only `play` uses some of it"))]
pub mod cli;
#[doc(hidden)]
pub mod cpu;
pub mod engine;
pub mod eval;
pub mod formats;
#[doc(hidden)]
pub mod huge_pages;
pub mod knowledge;
pub mod protocol;
pub mod review;
pub mod search;

// The name under which it was released.
#[doc(hidden)]
pub use huge_pages as pages;
