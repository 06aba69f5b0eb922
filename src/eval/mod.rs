//! What a position is worth without searching it.

pub mod classical;
pub mod endgame;
mod evaluator;
pub mod network;
mod score;

pub use evaluator::Evaluator;
pub(crate) use evaluator::PathEvaluator;
pub use network::{Network, NetworkError};
pub use score::{MAX_PLY, Score};
