//! Searching on several threads.

mod searcher;
mod voting;

pub use searcher::{STACK_BYTES, Searcher, watch_evaluations};
