//! Finding the best move: iterative deepening over an alpha-beta negamax.
//!
//! An [`Engine`](crate::engine::Engine) runs the search, within the [`Limits`] that it is given.
//!
//! To read the source, start at `tree/negamax.rs`. Each folder uses only those below it:
//!
//! | Folder | Job |
//! |---|---|
//! | `mate` | The exact mate prover, and the whole line of an announced mate |
//! | `threads` | Lazy SMP, and the vote on the result |
//! | `tree` | The tree search, with its pruning, reductions and extensions |
//! | `time_management` | How long a move may take |
//! | `ordering` | Move ordering and the history heuristic |
//! | `tables` | The transposition table, correction history and principal variations |
//!
//! The margins and weights that are tuned are in `parameters.rs`. Other numbers stand beside their use.

mod job;
pub(crate) mod limits;
mod mate;
mod node;
mod ordering;
pub(crate) mod parameters;
mod piece_to;
pub(crate) mod report;
pub(crate) mod request;
mod tables;
pub(crate) mod threads;
mod threats;
mod time_management;
mod tree;

pub(crate) use limits::Signals;
pub use limits::{Clock, Limits};
pub use mate::MateVerdict;
pub(crate) use mate::{MateLines, MateQuestion};
pub use report::{Bound, CurrentMove};
pub(crate) use report::{Line, Report};
pub(crate) use request::Request;
pub(crate) use threads::Searcher;

pub(crate) use crate::eval::{MAX_PLY, Score};
