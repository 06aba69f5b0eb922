//! Portable Game Notation, read and written without losing a tag, comment, glyph or variation.
//!
//! The `lexer` cuts text into tokens, the [`Reader`] groups them into games, the `parser` checks
//! their moves, and a [`Game`] displays as PGN again.
//!
//! ```
//! use rocada::formats::pgn::Reader;
//!
//! let entry = Reader::new("e2e4 {best by test} e5?! (c5)".as_bytes()).next().unwrap()?;
//! assert_eq!(entry.game?.to_string(), "1. e4 { best by test } 1... e5?! (1... c5) *\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod glyphs;
mod lexer;
mod movetext;
mod parser;
mod reader;
mod tidy;
mod token;
mod writer;

pub use game::{Game, GameResult, Line, Nag, Note, Ply, Tag};
pub use lexer::{MAX_GAME_BYTES, ReadError};
pub use parser::{GameError, MAX_NESTING};
pub use reader::{Entry, Reader};
pub use writer::move_number;

#[cfg(test)]
mod tests;
