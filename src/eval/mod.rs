//! What a position is worth without searching it: by the neural network (NNUE), or by
//! [classical] terms that a player would recognise.

#[doc(alias = "HCE")]
pub mod classical;
#[doc(hidden)]
pub mod endgame;
mod evaluator;
pub(crate) mod fortresses;
// Beyond the two names below, it is public only for the trainer.
#[doc(hidden)]
pub mod network;
pub(crate) mod parameters;
mod score;

pub use evaluator::Evaluator;
pub(crate) use evaluator::PathEvaluator;
#[doc(inline)]
pub use network::{Network, NetworkError};
pub use score::{MAX_PLY, Score};
