//! Finding the best move: iterative deepening over an alpha-beta negamax.
//!
//! Start at `negamax.rs`. Each heuristic that it names is one function in the files beside it, and
//! each number that they use is in `parameters.rs`.

mod budget;
mod correction;
mod deepening;
mod dispatch;
mod draws;
mod extensions;
mod history;
mod learning;
mod limits;
mod move_pruning;
mod negamax;
mod node;
pub(crate) mod parameters;
mod picker;
mod pruning;
mod quiescence;
mod ranking;
mod recall;
mod reductions;
mod report;
mod request;
mod root;
mod searcher;
mod table;
mod time;
mod variations;
mod voting;
mod worker;

pub use limits::{Clock, Limits, Signals};
pub use report::{Bound, Line, Report};
pub use request::Request;
pub use searcher::{STACK_BYTES, Searcher};

pub use crate::eval::{MAX_PLY, Score};
