//! Jobs done on the caller's thread, for WebAssembly, which has no other.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::rc::Rc;

use super::Job;
use crate::search::Searcher;

/// Keeps jobs until [`Runner::run`]. Its clones share them, so a search can pause while the engine
/// takes a command.
#[derive(Clone)]
pub struct Runner(Rc<Shared>);

#[derive(Default)]
struct Shared {
    jobs: RefCell<VecDeque<Job>>,
    searcher: RefCell<Searcher>,
}

impl Runner {
    pub fn new() -> Self {
        Self(Rc::default())
    }

    pub fn queue(&self, job: impl FnOnce(&mut Searcher) + Send + 'static) {
        self.0.jobs.borrow_mut().push_back(Box::new(job));
    }

    /// Nothing can wait for a paused search, so behind one the job is queued, and cannot report.
    pub fn wait_for(
        &self,
        job: impl FnOnce(&mut Searcher) -> io::Result<()> + Send + 'static,
    ) -> io::Result<()> {
        if let Ok(mut searcher) = self.0.searcher.try_borrow_mut()
            && self.0.jobs.borrow().is_empty()
        {
            return job(&mut searcher);
        }
        self.queue(|searcher| drop(job(searcher)));
        Ok(())
    }

    /// Does every job, and returns whether there was one.
    // The only indirect call that leads to a pause, so scripts/build-web names it to Asyncify.
    #[inline(never)]
    pub fn run(&self) -> bool {
        let mut has_worked = false;
        while let Some(job) = self.next_job() {
            job(&mut self.0.searcher.borrow_mut());
            has_worked = true;
        }
        has_worked
    }

    fn next_job(&self) -> Option<Job> {
        self.0.jobs.borrow_mut().pop_front()
    }
}
