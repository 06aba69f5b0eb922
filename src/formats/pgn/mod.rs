//! Portable Game Notation, read and written without losing a tag, comment, glyph or variation.
//!
//! The `lexer` cuts text into tokens, the [`Reader`] groups them into games, the `parser` checks
//! their moves and move numbers, and a [`Game`] displays as PGN again.
//!
//! ```
//! use rocada::formats::pgn::Reader;
//!
//! let entry = Reader::new("e2e4 {best by test} e5?! (c5)".as_bytes()).next().unwrap()?;
//! assert_eq!(entry.game?.to_string(), "1. e4 { best by test } 1... e5?! (1... c5) *\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod braces;
mod error;
mod game;
mod glyphs;
mod legal_part;
mod lexer;
mod movetext;
mod numbering;
mod paragraph;
mod parser;
mod progress;
mod reader;
mod result;
mod start;
mod tag;
mod tidy;
mod token;
pub(crate) mod writer;

pub use error::GameError;
pub use game::{Game, Line, Nag, Note, Ply};
pub use legal_part::LegalPart;
pub use lexer::ReadError;
pub use reader::{Entry, Reader};
pub use result::GameResult;
pub use tag::Tag;
pub(crate) use writer::move_number;

#[cfg(test)]
mod tests;
