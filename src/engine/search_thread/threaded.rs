//! Jobs done on a thread of their own.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::Job;
use crate::search::threads::{STACK_BYTES, Searcher};

/// A handle on the thread, which ends when the handle is dropped.
pub struct Runner(Sender<Job>);

impl Runner {
    /// Returns at once; the searcher is built on the new thread.
    pub fn new() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        let work = move || {
            let mut searcher = Searcher::new();
            queue.into_iter().for_each(|job| job(&mut searcher));
        };
        let builder = thread::Builder::new().name("search".to_owned()).stack_size(STACK_BYTES);
        builder.spawn(work).expect("the system allows one more thread");
        Self(jobs)
    }

    pub fn queue(&self, job: impl FnOnce(&mut Searcher) + Send + 'static) {
        self.0.send(Box::new(job)).expect("the search thread lives as long as the engine");
    }

    pub fn wait_for(
        &self,
        job: impl FnOnce(&mut Searcher) -> io::Result<()> + Send + 'static,
    ) -> io::Result<()> {
        let (sender, result) = mpsc::channel();
        self.queue(move |searcher| drop(sender.send(job(searcher))));
        result.recv().expect("the search thread finishes every job")
    }
}
