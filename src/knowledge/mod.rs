//! What the engine can look up instead of searching: openings, books and endgame tablebases.

mod book;
mod convert;
#[cfg(feature = "tablebases")]
mod descriptors;
mod notes;
pub mod openings;
mod root_ranking;
pub(crate) mod solved_endings;
#[cfg_attr(not(feature = "tablebases"), path = "no_syzygy.rs")]
mod syzygy;
mod tablebases;
mod wdl;

pub use book::{Book, BookChoice, BookMove, polyglot_key};
pub use notes::Notes;
pub use root_ranking::Ranking;
pub use tablebases::Tablebases;
pub use wdl::Wdl;
