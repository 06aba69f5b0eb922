//! The tree search. `negamax.rs` reads from top to bottom, and each heuristic that it names is one
//! function in a file beside it. All are methods of the [`Worker`], one thread's place in the tree.

mod dispatch;
mod draws;
mod extensions;
mod history_updates;
mod iterative_deepening;
mod move_pruning;
mod negamax;
mod node_pruning;
#[cfg(target_family = "wasm")]
mod pausing;
mod probing;
mod proofs;
mod quiescence;
mod reductions;
mod root;
mod rules;
mod sacrifices;
mod static_evaluation;
mod worker;

pub use probing::table_key;
pub use worker::{Histories, Worker};

#[cfg(test)]
mod tests;
