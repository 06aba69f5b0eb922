//! What ends a search: limits set before it, and signals sent during it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::CurrentMove;

/// The search ends at the first limit that it reaches. The default has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// In plies.
    pub depth: Option<u32>,
    /// Depth 1 is always finished, however low this is.
    pub nodes: Option<u64>,
    /// Time for this move alone; none of it can be saved for later.
    pub move_time: Option<Duration>,
    /// A game's clock, of which the search takes what the move deserves.
    pub clock: Option<Clock>,
    /// Look for the shortest mate in this many moves or fewer, at full strength, until it is found
    /// or ruled out. The [`Decision`](crate::engine::Decision) has the [`MateVerdict`](super::MateVerdict).
    pub mate: Option<u32>,
    /// Measure `move_time` and `clock` in nodes, at this many a second, instead of in real time.
    pub node_rate: Option<u64>,
}

impl Limits {
    /// A depth in plies, and no other limit.
    pub fn depth(plies: u32) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// A number of nodes, and no other limit.
    pub fn nodes(nodes: u64) -> Self {
        Self { nodes: Some(nodes), ..Self::default() }
    }

    /// A time for the move, and no other limit.
    pub fn move_time(time: Duration) -> Self {
        Self { move_time: Some(time), ..Self::default() }
    }
}

/// The clock of the side to move.
#[doc(alias("time management", "time control"))]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// What is on it now.
    pub remaining: Duration,
    /// Arrives after the move.
    pub increment: Duration,
    /// Moves until the clock is filled again, this one included.
    pub moves_to_go: Option<u32>,
}

/// The line between a running search and the thread that waits for it. Each search needs its own.
#[derive(Debug, Default)]
pub struct Signals {
    stop: AtomicBool,
    clock_start: OnceLock<(Instant, Limits)>,
    nodes: AtomicU64,
    current_move: Mutex<Option<CurrentMove>>,
    whole: Option<Arc<Signals>>,
}

impl Signals {
    /// For a search that is part of a `whole`: it stops with that, and its progress counts there too.
    pub(crate) fn within(whole: &Arc<Self>) -> Self {
        Self { whole: Some(Arc::clone(whole)), ..Self::default() }
    }

    /// Starts the clock now and puts `limits` in force. Only the first call counts.
    ///
    /// Call it before an ordinary search, or on a ponder hit. Until then the search has no limits.
    pub fn start_clock(&self, limits: Limits) {
        self.clock_start.get_or_init(|| (Instant::now(), limits));
    }

    /// Ends the search, which still reports its best move so far.
    pub fn stop(&self) {
        self.stop.store(true, Relaxed);
    }

    /// Whether [`stop`](Self::stop) was called.
    #[inline]
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed) || self.whole.as_ref().is_some_and(|whole| whole.is_stopped())
    }

    /// The nodes searched so far by all threads, at most a few thousand behind.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// What the main thread is searching. `None` before it begins, and once it has ended.
    pub fn current_move(&self) -> Option<CurrentMove> {
        *self.current_move.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn set_current_move(&self, current: Option<CurrentMove>) {
        *self.current_move.lock().unwrap_or_else(PoisonError::into_inner) = current;
        self.whole.iter().for_each(|whole| whole.set_current_move(current));
    }

    pub(super) fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.whole.iter().for_each(|whole| whole.add_nodes(nodes));
    }

    pub(super) fn clock_start(&self) -> Option<&(Instant, Limits)> {
        self.clock_start.get()
    }
}
