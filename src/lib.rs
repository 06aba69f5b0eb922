//! Rocada, a chess engine.

pub mod chess;
#[doc(hidden)]
pub mod cpu;
pub mod knowledge;
pub mod search;
