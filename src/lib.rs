//! Rocada, a chess engine.

pub mod chess;
#[doc(hidden)]
pub mod cpu;
pub mod eval;
pub mod knowledge;
pub mod search;
