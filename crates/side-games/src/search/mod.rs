//! Iterative deepening, with the root moves shared out among threads.
//!
//! Nothing here is selective: a search to a given depth returns the value that plain minimax
//! would, whatever the table holds and however many threads run.

mod limits;
mod negamax;
mod table;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use rand::prelude::*;

use crate::game::{Game, MAX_EVALUATION, Record, Score};
pub(crate) use limits::{Budget, Control};
pub use limits::{Limits, MAX_DEPTH};
use negamax::{Aborted, Worker};
use table::Table;

/// The score of a game won at the root. Each ply before the win costs one point.
pub const WIN: Score = 10_000;
const INFINITY: Score = WIN + 1;

pub(crate) const MAX_THREADS: usize = 64;
pub(crate) const MAX_HASH_MIB: usize = 1024;

/// The plies until the game is won or lost, if the score says that it will be.
pub(crate) fn plies_to_end(score: Score) -> Option<Score> {
    (score.abs() > MAX_EVALUATION).then_some(WIN - score.abs())
}

#[derive(Debug, Clone, Copy)]
pub struct Settings {
    pub threads: usize,
    pub hash_mib: usize,
    /// Fixes the choice among equally good moves.
    pub seed: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { threads: 1, hash_mib: 16, seed: None }
    }
}

/// What a search has found.
#[derive(Debug, Clone, Copy)]
pub struct Report<M> {
    pub best: M,
    /// The expected answer to `best`.
    pub reply: Option<M>,
    pub score: Score,
    pub depth: u8,
    pub nodes: u64,
    pub time: Duration,
}

/// The search, with the hash table that it keeps from move to move.
pub struct Searcher {
    settings: Settings,
    table: Table,
    /// What the system has refused.
    shortage: Mutex<Option<&'static str>>,
}

impl Searcher {
    pub fn new(settings: Settings) -> Self {
        let table = Table::try_new(settings.hash_mib);
        let shortage =
            table.is_none().then_some("no memory for the hash table: going on with 1 MiB");
        Self { settings, table: table.unwrap_or_else(|| Table::new(1)), shortage: shortage.into() }
    }

    /// What the search has had to do without since the last call.
    pub(crate) fn take_shortage(&self) -> Option<&'static str> {
        self.shortage.lock().ok()?.take()
    }

    /// Searches the record's last position. There is a report unless it has no legal move.
    pub fn choose<G: Game>(&self, record: &Record<G>, limits: Limits) -> Option<Report<G::Move>> {
        let control = Control::new(limits);
        control.start_clock();
        self.search(record, &control, |_| {})
    }

    /// Like [`Self::choose`], for a caller that follows the search or steers it from another thread.
    pub(crate) fn search<G: Game>(
        &self,
        record: &Record<G>,
        control: &Control,
        mut on_progress: impl FnMut(&Report<G::Move>),
    ) -> Option<Report<G::Move>> {
        let root = record.position();
        let mut candidates = self.candidates(root);
        let mut workers: Vec<_> = (0..self.settings.threads.max(1).min(candidates.len()))
            .map(|_| Worker::new(&self.table, control, record.keys().collect()))
            .collect();

        let mut report = None;
        for depth in 1..=control.max_depth() {
            let Some(leader) = search_root(root, &candidates, depth, &mut workers, &self.shortage)
            else {
                break;
            };
            candidates[..=leader.index].rotate_right(1);
            let best = candidates[0].root_move;
            on_progress(report.insert(Report {
                best,
                reply: self.remembered_move(&root.play(best)),
                score: leader.score,
                depth,
                nodes: workers.iter().map(Worker::nodes).sum(),
                time: control.elapsed(),
            }));

            let solved = plies_to_end(leader.score).is_some_and(|plies| plies <= depth.into());
            let forced = candidates.len() == 1 && control.clock_is_running();
            if solved || forced || !control.allows_another_iteration() {
                break;
            }
        }
        report
    }

    /// The root moves in a random order, which also settles ties.
    fn candidates<G: Game>(&self, root: &G) -> Vec<Candidate<G::Move>> {
        let seed = self.settings.seed.unwrap_or_else(rand::random);
        let mut moves = root.moves();
        moves.shuffle(&mut SmallRng::seed_from_u64(seed ^ root.key()));
        moves.into_iter().enumerate().map(|(lot, root_move)| Candidate { root_move, lot }).collect()
    }

    fn remembered_move<G: Game>(&self, position: &G) -> Option<G::Move> {
        let entry = self.table.probe(position.key(), 0)?;
        position.moves().get(entry.best_index).copied()
    }
}

#[derive(Clone, Copy)]
struct Candidate<M> {
    root_move: M,
    /// Among moves of equal value, the lowest lot is played.
    lot: usize,
}

/// The best candidate so far. Its score is exact, never a bound.
#[derive(Clone, Copy)]
struct Leader {
    index: usize,
    lot: usize,
    score: Score,
}

impl Leader {
    /// The score that a candidate must exceed. One that would win a tie is searched with a window
    /// one point lower, which tells a true tie from a bound that merely equals the best score.
    fn bar_for(self, lot: usize) -> Score {
        self.score - Score::from(lot < self.lot)
    }
}

/// One iteration. The first candidate is searched alone to give the others a bound; then every
/// worker takes candidates until none is left. An iteration that is cut short still counts once
/// the first candidate, the best of the iteration before, has its score.
fn search_root<G: Game>(
    root: &G,
    candidates: &[Candidate<G::Move>],
    depth: u8,
    workers: &mut [Worker],
    shortage: &Mutex<Option<&'static str>>,
) -> Option<Leader> {
    let (main, helpers) = workers.split_first_mut()?;
    let first = candidates.first()?;
    let score = main.score_move(root, first.root_move, depth, -INFINITY, INFINITY).ok()?;

    let leader = Mutex::new(Leader { index: 0, lot: first.lot, score });
    let lock_leader = || leader.lock().unwrap_or_else(PoisonError::into_inner);
    let next = AtomicUsize::new(1);
    let take_candidates = |worker: &mut Worker| -> Result<(), Aborted> {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(&Candidate { root_move, lot }) = candidates.get(index) else { return Ok(()) };
            let bar = lock_leader().bar_for(lot);
            let score = worker.score_later_move(root, root_move, depth, bar, INFINITY)?;
            // Another thread may have raised the bar meanwhile.
            let mut leader = lock_leader();
            if score > leader.bar_for(lot) {
                *leader = Leader { index, lot, score };
            }
        }
    };
    thread::scope(|scope| {
        for helper in helpers {
            if thread::Builder::new().spawn_scoped(scope, || take_candidates(helper)).is_err() {
                *shortage.lock().unwrap_or_else(PoisonError::into_inner) =
                    Some("the system refused a thread: going on with fewer");
                break;
            }
        }
        take_candidates(main).ok();
    });
    Some(*lock_leader())
}
