//! Finding the best move: iterative deepening over an alpha-beta negamax.
//!
//! Most programs want an [`Engine`](crate::engine::Engine), and need only [`Limits`] from here.
//! A [`Searcher`] is the bare search, with no game, options, book or thread of its own.
//!
//! To read the source, start at `tree/negamax.rs`. Each folder uses only those below it:
//!
//! | Folder | Job |
//! |---|---|
//! | `threads` | Lazy SMP, and the vote on the result |
//! | `tree` | The tree search, with its pruning, reductions and extensions |
//! | `time_management` | How long a move may take |
//! | `ordering` | Move ordering and the history heuristic |
//! | `tables` | The transposition table, correction history and principal variations |
//!
//! The margins and weights that are tuned are in `parameters.rs`. Other numbers stand beside their use.

mod job;
mod limits;
mod node;
mod ordering;
pub(crate) mod parameters;
mod piece_to;
mod report;
mod request;
mod tables;
mod threads;
mod threats;
mod time_management;
mod tree;

pub use limits::{Clock, Limits, Signals};
pub use report::{Bound, Line, Report};
pub use request::Request;
pub use threads::{STACK_BYTES, Searcher, watch_evaluations};

pub use crate::eval::{MAX_PLY, Score};
