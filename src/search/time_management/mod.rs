//! Time management: the clock is divided once for each move, and consulted as the search goes.

mod allocation;
mod time_manager;

pub use allocation::Allocation;
pub use time_manager::{Iteration, TimeManager};
