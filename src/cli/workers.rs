//! Spreading a stream of jobs over threads, with the results in order and memory that stays flat.

use std::sync::{Arc, Mutex, mpsc};
use std::{io, thread};

use crate::huge_pages;

/// How far each worker may run ahead of a slow job, or of a slow reader of the results.
const JOBS_AHEAD: usize = 32;

/// Fails unless the system would grant another engine, and then a thread for each of `workers`.
pub fn check_room(workers: usize) -> io::Result<()> {
    // Most of it is address space that glibc sets aside for each thread.
    const ENGINE_MEGABYTES: usize = 192;
    const WORKER_MEGABYTES: usize = 72;
    huge_pages::check_room(ENGINE_MEGABYTES + WORKER_MEGABYTES * workers.min(8))?;
    thread::Builder::new().spawn(|| ()).map(|probe| drop(probe.join()))
}

/// Applies `work` to every job, on one thread for each of `workers`.
///
/// A result is handed over as soon as it and those before it are ready, even if `jobs` is waiting
/// for input. Dropping the iterator lets the threads run out without waiting for them.
pub fn map_in_order<Worker, Job, Output>(
    workers: Vec<Worker>,
    jobs: impl Iterator<Item = Job> + Send + 'static,
    work: impl Fn(&mut Worker, Job) -> Output + Clone + Send + 'static,
) -> impl Iterator<Item = Output>
where
    Worker: Send + 'static,
    Job: Send + 'static,
    Output: Send + 'static,
{
    let (promises, promised) = mpsc::sync_channel(JOBS_AHEAD * workers.len());
    let jobs = Arc::new(Mutex::new(jobs.fuse()));
    for (index, mut worker) in workers.into_iter().enumerate() {
        let (jobs, promises, work) = (Arc::clone(&jobs), promises.clone(), work.clone());
        // Taking a job and a place in the queue under one lock is what keeps the order.
        let take_job = move || {
            let mut jobs = jobs.lock().ok()?;
            let (reply, promise) = mpsc::sync_channel(1);
            promises.send(promise).ok()?;
            Some((jobs.next(), reply))
        };
        let spawned = thread::Builder::new().spawn(move || {
            while let Some((job, reply)) = take_job() {
                let is_last = job.is_none();
                if reply.send(job.map(|job| work(&mut worker, job))).is_err() || is_last {
                    break;
                }
            }
        });
        // The other workers take over the jobs of one that gets no thread.
        if index == 0 {
            spawned.expect("the system allows one more thread");
        }
    }
    // The end is announced, so that a dead worker cannot pass for the end of the input.
    promised.into_iter().map_while(|promise| promise.recv().expect("a worker has panicked"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_their_jobs() {
        let squares = map_in_order(vec![(); 4], 0..2000, |(), number: u32| number * number);
        assert!(squares.eq((0..2000).map(|number| number * number)));
    }

    #[test]
    #[should_panic = "a worker has panicked"]
    fn a_dead_worker_does_not_end_the_stream_in_silence() {
        map_in_order(vec![(); 2], 0..10, |(), number| assert_ne!(number, 5)).count();
    }
}
