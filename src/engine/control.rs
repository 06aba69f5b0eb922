//! Steering a search from the thread that started it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::task::Timing;
use crate::human::Handicap;
use crate::search::{Limits, Signals};

/// What the engine and one of its searches share.
pub(super) struct Control {
    pub signals: Arc<Signals>,
    handicap: Option<Handicap>,
    is_on_move: AtomicBool,
    /// Set once the decision may be given.
    released: OnceLock<()>,
    /// When the engine's turn began, and the limits that it was given.
    turn: OnceLock<(Instant, Limits)>,
    stopped: (Mutex<bool>, Condvar),
}

impl Control {
    pub fn new(timing: Timing, handicap: Option<Handicap>, master_stop: &Arc<Signals>) -> Self {
        let control = Self {
            signals: Arc::new(Signals::within(master_stop)),
            handicap,
            is_on_move: AtomicBool::new(false),
            released: OnceLock::new(),
            turn: OnceLock::new(),
            stopped: Default::default(),
        };
        if let Timing::Limited(limits) = timing {
            control.start_clock(limits);
        }
        control
    }

    pub fn start_clock(&self, limits: Limits) {
        self.signals
            .start_clock(self.handicap.map_or(limits, |handicap| handicap.restrict(limits)));
        self.turn.get_or_init(|| (Instant::now(), limits));
        self.is_on_move.store(true, Relaxed);
        self.released.get_or_init(|| ());
    }

    pub fn stop(&self) {
        self.signals.stop();
        *self.stopped.0.lock().unwrap_or_else(PoisonError::into_inner) = true;
        self.stopped.1.notify_all();
        self.released.get_or_init(|| ());
    }

    /// Returns once the search has a clock or has been stopped.
    pub fn wait_for_release(&self) {
        #[cfg(target_family = "wasm")]
        crate::host::pause_until(Duration::MAX, || self.released.get().is_some());
        #[cfg(not(target_family = "wasm"))]
        self.released.wait();
    }

    /// Returns once the turn has lasted `time`, or as long as the clock allows, or at a stop.
    pub fn hold_back(&self, time: Duration, overhead: Duration) {
        let Some(&(began, limits)) = self.turn.get().filter(|_| !time.is_zero()) else { return };
        let to_spare = time_to_spare(limits);
        let wait = time.min(to_spare.saturating_sub(3 * overhead)).saturating_sub(began.elapsed());
        #[cfg(target_family = "wasm")]
        crate::host::pause_until(wait, || self.signals.is_stopped());
        #[cfg(not(target_family = "wasm"))]
        {
            let stopped = self.stopped.0.lock().unwrap_or_else(PoisonError::into_inner);
            drop(self.stopped.1.wait_timeout_while(stopped, wait, |stopped| !*stopped));
        }
    }

    /// False for pondering that has had no hit.
    pub fn is_on_move(&self) -> bool {
        self.is_on_move.load(Relaxed)
    }

    /// The limits that were asked for, before any handicap.
    pub fn limits(&self) -> Limits {
        self.turn.get().map_or_else(Limits::default, |&(_, limits)| limits)
    }

    pub fn nodes(&self) -> u64 {
        self.signals.nodes()
    }
}

/// What a move may take even if it needs no thought.
fn time_to_spare(limits: Limits) -> Duration {
    const MOVES_AHEAD: u32 = 20;
    let share = limits.clock.map(|clock| {
        let moves = clock.moves_to_go.map_or(MOVES_AHEAD, |moves| moves.saturating_add(1));
        (clock.remaining / moves).saturating_add(clock.increment).min(clock.remaining / 2)
    });
    // A clock that counts nodes would not notice a wait.
    let counts_nodes = limits.node_rate.map(|_| Duration::ZERO);
    [share, limits.move_time, counts_nodes].into_iter().flatten().min().unwrap_or(Duration::MAX)
}
