//! Steering a search from the thread that started it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::Level;
use super::task::Timing;
use crate::search::{Limits, Signals};

/// What the engine and one of its searches share.
pub(super) struct Control {
    pub signals: Arc<Signals>,
    level: Level,
    is_on_move: AtomicBool,
    /// Set once the decision may be given.
    released: OnceLock<()>,
}

impl Control {
    pub fn new(timing: Timing, level: Level) -> Self {
        let control = Self {
            signals: Arc::default(),
            level,
            is_on_move: AtomicBool::new(false),
            released: OnceLock::new(),
        };
        if let Timing::Limited(limits) = timing {
            control.start_clock(limits);
        }
        control
    }

    pub fn start_clock(&self, limits: Limits) {
        self.signals.start_clock(self.level.restrict(limits));
        self.is_on_move.store(true, Relaxed);
        self.released.get_or_init(|| ());
    }

    pub fn stop(&self) {
        self.signals.stop();
        self.released.get_or_init(|| ());
    }

    /// Returns once the search has a clock or has been stopped.
    pub fn wait_for_release(&self) {
        self.released.wait();
    }

    /// False for pondering that has had no hit.
    pub fn is_on_move(&self) -> bool {
        self.is_on_move.load(Relaxed)
    }

    pub fn nodes(&self) -> u64 {
        self.signals.nodes()
    }
}
