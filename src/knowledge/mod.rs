//! What the engine can look up instead of searching: opening books and endgame tablebases.

pub(crate) mod bishop_and_knight;
mod book;
mod convert;
mod notes;
mod root_ranking;
mod tablebases;

pub use book::{Book, BookChoice, BookError, BookMove, polyglot_key};
pub use notes::Notes;
pub use root_ranking::{RankedMove, Ranking};
pub use tablebases::{Tablebases, Wdl};
