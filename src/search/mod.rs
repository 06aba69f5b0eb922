//! Finding the best move.

mod limits;
mod report;
mod score;

pub use limits::{Clock, Limits, Signals};
pub use report::{Bound, Line, Report};
pub use score::{MAX_PLY, Score};
