//! What the threads of a search have in common.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Instant;

use super::tables::TranspositionTable;
use super::{Request, Signals};

/// One search, as all its threads share it.
pub struct Job {
    pub request: Request,
    pub table: Arc<TranspositionTable>,
    pub signals: Arc<Signals>,
    pub began: Instant,
    /// The main thread's word to the helpers.
    pub is_over: AtomicBool,
    pub tablebase_hits: AtomicU64,
}
