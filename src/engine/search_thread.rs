//! The thread that owns the searcher, and does one job after another with it.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::knowledge::Notes;
use crate::search::{STACK_BYTES, Searcher};

type Job = Box<dyn FnOnce(&mut Searcher) + Send>;

/// A handle on the thread, which ends when the handle is dropped.
pub(super) struct SearchThread {
    jobs: Sender<Job>,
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
    /// Returns at once; the searcher is built on the new thread.
    pub fn spawn() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let work = move || {
            let mut searcher = Searcher::new();
            queue.into_iter().for_each(|job| job(&mut searcher));
        };
        let builder = thread::Builder::new().name("search".to_owned()).stack_size(STACK_BYTES);
        builder.spawn(work).expect("the system allows one more thread");
        Self { jobs, is_used: false }
    }

    pub fn search(&mut self, job: impl FnOnce(&mut Searcher) + Send + 'static) {
        self.is_used = true;
        self.queue(job);
    }

    /// Also waits for the searcher to be built, so that no first move pays for that.
    pub fn clear(&mut self) {
        self.clear_later();
        self.wait_for(|_| ());
    }

    pub fn clear_later(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.queue(Searcher::clear);
        }
    }

    pub fn provide(&self, resource: Resource, amount: usize, notes: Notes) -> io::Result<()> {
        self.wait_for(move |searcher| resource.provide(searcher, amount, &notes))
    }

    pub fn provide_later(&self, resource: Resource, amount: usize, notes: Notes) {
        self.queue(move |searcher| {
            if let Err(error) = resource.provide(searcher, amount, &notes) {
                notes.add(format!("{resource:?} is unchanged: {error}"));
            }
        });
    }

    fn queue(&self, job: impl FnOnce(&mut Searcher) + Send + 'static) {
        self.jobs.send(Box::new(job)).expect("the search thread lives as long as the engine");
    }

    fn wait_for<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Searcher) -> T + Send + 'static,
    ) -> T {
        let (sender, result) = mpsc::channel();
        self.queue(move |searcher| drop(sender.send(job(searcher))));
        result.recv().expect("the search thread finishes every job")
    }
}
