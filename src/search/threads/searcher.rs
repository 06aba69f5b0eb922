//! The owner of the transposition table and the threads.
//!
//! Threads cooperate by Lazy SMP: all search the same position, and share only that table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Instant;
use std::{io, thread};

use super::voting::{elect, helpers_may_vote};
use crate::chess::Position;
use crate::eval::PathEvaluator;
use crate::huge_pages::{Pages, check_room};
use crate::search::job::Job;
use crate::search::tables::TranspositionTable;
use crate::search::time_management::TimeManager;
use crate::search::tree::{Histories, Worker};
use crate::search::{Report, Request, Signals};

/// The stack that a searching thread needs, with room to spare in an unoptimised build.
pub const STACK_BYTES: usize = 16 << 20;
const DEFAULT_HASH_MEGABYTES: usize = 16;
/// What each thread may allocate while it searches.
const WORKING_MEGABYTES: usize = 4;
/// The address space that a new thread takes at first: its stack, and glibc's heap for it.
const NEW_THREAD_MEGABYTES: usize = 160;

/// The search by itself: a transposition table, and threads that keep their histories from one
/// search to the next.
#[doc(alias("negamax", "alpha-beta", "Lazy SMP"))]
pub struct Searcher {
    table: Arc<TranspositionTable>,
    main: ThreadState,
    helpers: Vec<Helper>,
    /// Whether the table may hold mates from the built-in endings.
    knew_solved_endings: bool,
}

impl Searcher {
    /// One thread and a hash table of 16 MB.
    pub fn new() -> Self {
        const NO_MEMORY: &str = "a few megabytes of memory are free";
        let table = Arc::new(TranspositionTable::new(DEFAULT_HASH_MEGABYTES).expect(NO_MEMORY));
        table.wipe();
        let main = ThreadState::new().expect(NO_MEMORY);
        Self { table, main, helpers: Vec::new(), knew_solved_endings: false }
    }

    pub(crate) fn hash_megabytes(&self) -> usize {
        self.table.megabytes()
    }

    pub(in crate::search) fn table(&self) -> Arc<TranspositionTable> {
        Arc::clone(&self.table)
    }

    pub(crate) fn threads(&self) -> usize {
        self.helpers.len() + 1
    }

    /// For a search of another kind to borrow, since one is costly to make.
    pub(crate) fn evaluator(&mut self) -> &mut PathEvaluator {
        &mut self.main.evaluator
    }

    /// Replaces the hash table with an empty one. A failure changes nothing.
    #[doc(alias("TT", "transposition table"))]
    pub fn set_hash_megabytes(&mut self, megabytes: usize) -> io::Result<()> {
        // The old table goes before the new one takes its pages, so the two are never held at once.
        let table = TranspositionTable::new(megabytes)?;
        check_room(WORKING_MEGABYTES * self.threads())?;
        self.table = Arc::new(table);
        self.table.wipe();
        Ok(())
    }

    /// Sets the number of threads, the caller's included. A failure changes nothing.
    pub fn set_threads(&mut self, threads: usize) -> io::Result<()> {
        let wanted = threads.saturating_sub(1);
        let spawn = |_| {
            check_room(NEW_THREAD_MEGABYTES + WORKING_MEGABYTES * threads)?;
            Helper::spawn()
        };
        let added: Vec<_> = (self.helpers.len()..wanted).map(spawn).collect::<io::Result<_>>()?;
        self.helpers.extend(added);
        self.helpers.truncate(wanted);
        Ok(())
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
        self.main.forget();
        self.helpers.iter().for_each(|helper| helper.order(Order::Forget));
    }

    /// Searches until a limit, a signal or the greatest depth, reporting after every iteration.
    /// The calling thread takes part, and needs [`STACK_BYTES`] of stack.
    pub fn search(
        &mut self,
        request: Request,
        signals: &Arc<Signals>,
        on_progress: &mut dyn FnMut(&Report),
    ) -> Report {
        if self.knew_solved_endings && !request.knows_solved_endings {
            self.table.clear();
        }
        self.knew_solved_endings = request.knows_solved_endings;
        self.table.begin_search();
        let job = Arc::new(Job {
            request,
            table: Arc::clone(&self.table),
            signals: Arc::clone(signals),
            began: Instant::now(),
            is_over: false.into(),
            tablebase_hits: 0.into(),
        });
        self.helpers.iter().for_each(|helper| helper.order(Order::Search(Arc::clone(&job))));
        let main = self.main.search(&job, Some(TimeManager::default()), on_progress);
        job.is_over.store(true, Relaxed);

        let mut reports = vec![main];
        reports.extend(self.helpers.iter().filter_map(|helper| helper.reports.recv().ok()));
        let depth_limit = signals.clock_start().and_then(|(_, limits)| limits.depth);
        if !helpers_may_vote(job.request.multi_pv, depth_limit) {
            reports.truncate(1);
        }
        Report { nodes: signals.nodes(), elapsed: job.began.elapsed(), ..elect(reports) }
    }
}

/// Shows `watcher` each position that the calling thread's searches ask the network about, and its value.
pub fn watch_evaluations(
    searcher: &mut Searcher,
    watcher: impl FnMut(&Position, i32) + Send + 'static,
) {
    searcher.evaluator().watcher = Some(Box::new(watcher));
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

/// What a thread keeps between searches.
struct ThreadState {
    histories: Pages<Histories>,
    evaluator: PathEvaluator,
}

impl ThreadState {
    fn new() -> io::Result<Self> {
        Ok(Self { histories: Pages::zeroed(1)?, evaluator: PathEvaluator::default() })
    }

    fn forget(&mut self) {
        bytemuck::fill_zeroes(&mut self.histories);
    }

    fn search(
        &mut self,
        job: &Job,
        time_manager: Option<TimeManager>,
        on_progress: &mut dyn FnMut(&Report),
    ) -> Report {
        Worker::new(job, &mut self.histories[0], &mut self.evaluator, time_manager)
            .iterative_deepening(on_progress)
    }
}

enum Order {
    Search(Arc<Job>),
    Forget,
}

/// A thread that sleeps between searches, and ends when this is dropped.
struct Helper {
    orders: mpsc::Sender<Order>,
    reports: mpsc::Receiver<Report>,
}

impl Helper {
    fn spawn() -> io::Result<Self> {
        let (orders, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let mut state = ThreadState::new()?;
        let serve = move || {
            drop(outbox.send(Report::default()));
            for order in inbox {
                match order {
                    Order::Search(job) => drop(outbox.send(state.search(&job, None, &mut |_| {}))),
                    Order::Forget => state.forget(),
                }
            }
        };
        thread::Builder::new().name("search helper".into()).stack_size(STACK_BYTES).spawn(serve)?;
        // The first report says that the thread runs, and has taken its share of memory.
        reports.recv().map_err(io::Error::other)?;
        Ok(Self { orders, reports })
    }

    /// If the helper has died, the search goes on without it.
    fn order(&self, order: Order) {
        let _ = self.orders.send(order);
    }
}
