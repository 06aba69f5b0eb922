//! Ctrl-C: the searches that have begun give what they have, and no other begins.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::cli::files::interrupts;
use crate::engine::Engine;
use crate::search::Signals;

#[derive(Clone, Default)]
pub struct Interruption {
    signals: Arc<Signals>,
    /// The positions that have been taken up and not yet answered.
    unanswered: Arc<Mutex<usize>>,
}

impl Interruption {
    pub fn watch(engines: &mut [Engine]) -> Self {
        let this = Self::default();
        engines.iter_mut().for_each(|engine| engine.obey(&this.signals));
        let watcher = this.clone();
        interrupts::ask_first(move || {
            let unanswered = watcher.unanswered();
            watcher.signals.stop();
            *unanswered > 0
        });
        this
    }

    /// Whether another position may be taken up. If so, [`Self::answered`] has to follow.
    pub fn admits(&self) -> bool {
        let mut unanswered = self.unanswered();
        let admits = !self.signals.is_stopped();
        *unanswered += usize::from(admits);
        admits
    }

    /// Returns whether that was the last answer of an interrupted run.
    pub fn answered(&self) -> bool {
        let mut unanswered = self.unanswered();
        *unanswered -= 1;
        *unanswered == 0 && self.signals.is_stopped()
    }

    fn unanswered(&self) -> MutexGuard<'_, usize> {
        self.unanswered.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
