//! Rocada, a chess engine.

pub mod chess;
pub mod cli;
#[doc(hidden)]
pub mod cpu;
pub mod engine;
pub mod eval;
pub mod formats;
pub mod knowledge;
#[doc(hidden)]
pub mod pages;
pub mod protocol;
pub mod review;
pub mod search;
