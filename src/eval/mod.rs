//! What a position is worth without searching it: by the neural network (NNUE), or by
//! [classical] terms that a player would recognise.
//!
//! [`Engine::static_evaluation`](crate::engine::Engine::static_evaluation) gives both.

#[doc(alias = "HCE")]
pub mod classical;
pub(crate) mod endgame;
pub(crate) mod evaluator;
pub(crate) mod fortresses;
pub(crate) mod network;
pub(crate) mod parameters;
mod score;

pub(crate) use evaluator::{Evaluator, PathEvaluator};
pub(crate) use network::Network;
pub(crate) use score::{MAX_PLY, Score};
