//! When a search must end.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub const MAX_DEPTH: u8 = 100;

/// The search ends at the first limit that it meets, but always completes depth 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Limits {
    pub(crate) depth: Option<u8>,
    pub(crate) nodes: Option<u64>,
    pub(crate) time: Option<Budget>,
}

impl Limits {
    pub fn depth(plies: u8) -> Self {
        Self { depth: Some(plies), ..Self::default() }
    }

    /// The answer is due within `limit`.
    pub fn move_time(limit: Duration) -> Self {
        Self { time: Some(Budget::per_move(limit)), ..Self::default() }
    }

    /// These limits, with no more time than `budget`.
    pub(crate) fn within(self, budget: Budget) -> Self {
        Self { time: Some(self.time.map_or(budget, |own| own.min(budget))), ..self }
    }
}

/// The time for one move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Budget {
    /// The search is abandoned at this point.
    hard: Duration,
    /// No iteration starts after this.
    soft: Duration,
}

impl Budget {
    /// Keeps part of `limit` for a busy machine and for the answer to reach the referee. The
    /// rest cannot be saved for a later move, so all of it is used.
    pub(crate) fn per_move(limit: Duration) -> Self {
        let hard = limit - (limit / 4).min(Duration::from_millis(50));
        Self { hard, soft: hard }
    }

    /// A share of a clock that must last `moves_left` moves and gains `increment` for each.
    pub(crate) fn from_clock(remaining: Duration, increment: Duration, moves_left: u32) -> Self {
        let share = remaining / moves_left.max(1) + increment;
        // Half of the clock stays in hand, unless the next increment makes up for it.
        let affordable = (remaining / 2 + increment).min(remaining);
        let hard = Self::per_move((share * 2).min(affordable)).hard;
        Self { hard, soft: (share * 2 / 3).min(hard) }
    }
}

/// The limits of one running search, shared by its threads and whoever started it.
pub(crate) struct Control {
    limits: Limits,
    created: Instant,
    /// Unset while pondering.
    clock_started: OnceLock<Instant>,
    nodes: AtomicU64,
    stopped: AtomicBool,
}

impl Control {
    pub(crate) fn new(limits: Limits) -> Self {
        Self {
            limits,
            created: Instant::now(),
            clock_started: OnceLock::new(),
            nodes: AtomicU64::new(0),
            stopped: AtomicBool::new(false),
        }
    }

    pub(crate) fn start_clock(&self) {
        self.clock_started.get_or_init(Instant::now);
    }

    pub(crate) fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Whether only [`Self::stop`] is sure to end the search.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.limits.depth.is_none() && self.limits.nodes.is_none() && !self.clock_is_running()
    }

    pub(super) fn clock_is_running(&self) -> bool {
        self.limits.time.is_some() && self.clock_started.get().is_some()
    }

    pub(super) fn max_depth(&self) -> u8 {
        self.limits.depth.map_or(MAX_DEPTH, |depth| depth.clamp(1, MAX_DEPTH))
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.created.elapsed()
    }

    pub(super) fn count_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    pub(super) fn must_abort(&self) -> bool {
        self.stopped.load(Relaxed)
            || self.limits.nodes.is_some_and(|limit| self.nodes.load(Relaxed) >= limit)
            || self.has_used(|budget| budget.hard)
    }

    pub(super) fn allows_another_iteration(&self) -> bool {
        !self.must_abort() && !self.has_used(|budget| budget.soft)
    }

    fn has_used(&self, part: impl Fn(Budget) -> Duration) -> bool {
        let clock = self.limits.time.zip(self.clock_started.get());
        clock.is_some_and(|(budget, started)| started.elapsed() >= part(budget))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_budget_never_uses_the_whole_clock(
            remaining in 1..100_000_u64, increment in 0..100_000_u64, moves_left in 0..60_u32,
        ) {
            let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
            let budget = Budget::from_clock(remaining, increment, moves_left);
            prop_assert!(Duration::ZERO < budget.soft && budget.soft <= budget.hard);
            prop_assert!(budget.hard < remaining);
        }
    }

    #[test]
    fn time_counts_only_once_the_clock_is_started() {
        let control = Control::new(Limits::move_time(Duration::ZERO));
        assert!(control.is_open_ended() && !control.must_abort());
        control.start_clock();
        assert!(!control.is_open_ended() && control.must_abort());
    }
}
