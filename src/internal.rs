//! What Rocada's own programs, tests and fuzz targets need beyond the public interface.
//!
//! Any of it may change in any version.

use crate::chess::Position;
use crate::engine::Value;
use crate::eval::Score;

pub use crate::chess::perft::perft;
#[cfg(feature = "cli")]
pub use crate::cli::{files::replacement::replace as replace_file, main};
pub use crate::cpu::Cpu;
pub use crate::eval::endgame::lone_king;
pub use crate::eval::evaluator::Evaluator;
pub use crate::eval::network::Network;
pub use crate::formats::lines::{FirstLine, says_nothing};
pub use crate::formats::pasted::Pasted;
pub use crate::formats::pgn::writer::move_number;
pub use crate::formats::text::Text;
pub use crate::huge_pages::Pages;
pub use crate::knowledge::{Book, Notes, Tablebases, Wdl, polyglot_key};
#[cfg(target_family = "wasm")]
pub use crate::protocol::embedded::Embedded;
pub use crate::search::limits::Signals;
pub use crate::search::report::Report;
pub use crate::search::request::Request;
pub use crate::search::threads::{STACK_BYTES, Searcher, watch_evaluations};

/// The search's `score` for the side to move in `position`, as users see it.
pub fn value_of(score: Score, position: &Position) -> Value {
    Value::new(score, position)
}

/// The entries of the fuzz targets for the protocols.
#[cfg(feature = "fuzzing")]
pub mod fuzzing {
    pub use crate::protocol::fuzzing::*;
}

/// The model of people's moves.
pub mod human {
    pub use crate::human::inputs::{AMOUNT_ONE, ANSWERS, Inputs};
    pub use crate::human::model::{FIRST, FIRST_WEIGHTS, Model, SECOND, WEIGHTS, add, softmax};
    pub use crate::human::{HIGHEST_ELO, LOWEST_ELO, Scale, choose, predict};
}

/// The parts of the network that the trainer shares with the engine.
pub mod network {
    pub use crate::eval::network::training::*;
}
