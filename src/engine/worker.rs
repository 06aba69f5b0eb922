//! The thread that owns the searcher, and does one job after another with it.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;

use crate::knowledge::Notes;
use crate::search::{STACK_BYTES, Searcher};

type Job = Box<dyn FnOnce(&mut Workshop) + Send>;

/// A handle on the thread, which ends when the handle is dropped.
pub(super) struct Worker {
    jobs: Sender<Job>,
    /// False from a clearing to the next search.
    is_used: bool,
}

/// Something that the searcher asks the machine for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Resource {
    /// In megabytes.
    Hash,
    Threads,
}

struct Workshop {
    searcher: Searcher,
    /// The amount of each resource last provided.
    amounts: [Option<usize>; 2],
}

impl Workshop {
    fn provide(&mut self, resource: Resource, amount: usize) -> io::Result<()> {
        // XBoard repeats both amounts before every game.
        if self.amounts[resource as usize] != Some(amount) {
            match resource {
                Resource::Hash => self.searcher.set_hash_megabytes(amount)?,
                Resource::Threads => self.searcher.set_threads(amount)?,
            }
            self.amounts[resource as usize] = Some(amount);
        }
        Ok(())
    }
}

impl Worker {
    /// Returns at once; the searcher is built on the new thread.
    pub fn spawn() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let work = move || {
            let mut workshop = Workshop { searcher: Searcher::new(), amounts: [None; 2] };
            queue.into_iter().for_each(|job| job(&mut workshop));
        };
        let builder = thread::Builder::new().name("search".to_owned()).stack_size(STACK_BYTES);
        builder.spawn(work).expect("the system allows one more thread");
        // So the first new game waits for the searcher, and the first move does not.
        Self { jobs, is_used: true }
    }

    pub fn search(&mut self, job: impl FnOnce(&mut Searcher) + Send + 'static) {
        self.is_used = true;
        self.queue(|workshop| job(&mut workshop.searcher));
    }

    pub fn clear(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.wait_for(|workshop| workshop.searcher.clear());
        }
    }

    pub fn clear_later(&mut self) {
        if std::mem::take(&mut self.is_used) {
            self.queue(|workshop| workshop.searcher.clear());
        }
    }

    pub fn provide(&self, resource: Resource, amount: usize) -> io::Result<()> {
        self.wait_for(move |workshop| workshop.provide(resource, amount))
    }

    pub fn provide_later(&self, resource: Resource, amount: usize, notes: Notes) {
        self.queue(move |workshop| {
            if let Err(error) = workshop.provide(resource, amount) {
                notes.add(format!("{resource:?} is unchanged: {error}"));
            }
        });
    }

    fn queue(&self, job: impl FnOnce(&mut Workshop) + Send + 'static) {
        self.jobs.send(Box::new(job)).expect("the search thread lives as long as the engine");
    }

    fn wait_for<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Workshop) -> T + Send + 'static,
    ) -> T {
        let (sender, result) = mpsc::channel();
        self.queue(move |workshop| drop(sender.send(job(workshop))));
        result.recv().expect("the search thread finishes every job")
    }
}
