//! The thread that owns the searcher, and does one job after another with it.

#[cfg_attr(target_family = "wasm", path = "inline.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "threaded.rs")]
mod runner;

use std::io;

pub(crate) use runner::Runner;

use crate::knowledge::Notes;
use crate::search::Searcher;

type Job = Box<dyn FnOnce(&mut Searcher) + Send>;

pub(super) struct SearchThread {
    pub runner: Runner,
    /// Whether the searcher has anything to forget.
    is_used: bool,
}

/// Something that the searcher asks the machine for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Resource {
    /// In megabytes.
    Hash,
    Threads,
}

impl Resource {
    fn provide(self, searcher: &mut Searcher, amount: usize, notes: &Notes) -> io::Result<()> {
        match self {
            // XBoard repeats the amount before every game.
            Self::Hash if searcher.hash_megabytes() == amount => Ok(()),
            Self::Hash => searcher.set_hash_megabytes(amount),
            Self::Threads => {
                // One at a time, to keep those that the system grants.
                let mut counts = searcher.threads().min(amount)..=amount;
                if let Err(error) = counts.try_for_each(|count| searcher.set_threads(count)) {
                    let granted = searcher.threads();
                    notes.add(format!("going on with {granted} of {amount} threads: {error}"));
                }
                Ok(())
            }
        }
    }
}

impl SearchThread {
    pub fn spawn() -> Self {
        Self { runner: Runner::new(), is_used: false }
    }

    pub fn search(&mut self, job: impl FnOnce(&mut Searcher) + Send + 'static) {
        self.is_used = true;
        self.runner.queue(job);
    }

    /// Also waits for the searcher to be built, so that no first move pays for that.
    pub fn clear(&mut self) {
        self.clear_later();
        let _ = self.runner.wait_for(|_| Ok(()));
    }

    pub fn clear_later(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.runner.queue(Searcher::clear);
        }
    }

    pub fn provide(&self, resource: Resource, amount: usize, notes: Notes) -> io::Result<()> {
        self.runner.wait_for(move |searcher| resource.provide(searcher, amount, &notes))
    }

    pub fn provide_later(&self, resource: Resource, amount: usize, notes: Notes) {
        self.runner.queue(move |searcher| {
            if let Err(error) = resource.provide(searcher, amount, &notes) {
                notes.add(format!("{resource:?} is unchanged: {error}"));
            }
        });
    }
}
