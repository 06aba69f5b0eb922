//! Fail-soft negamax with alpha-beta: the work of one thread.

use smallvec::SmallVec;

use super::table::{Bound, Entry, Table};
use super::{Control, INFINITY, WIN};
use crate::game::{Game, MOVE_SLOTS, MoveList, Outcome, Score};

/// The nodes between two looks at the clock.
const POLL_INTERVAL: u64 = 512;
/// Nearer the leaves, a search costs less than a wait for the table's memory.
const TABLE_DEPTH: u8 = 3;

/// The search met a limit. As an error, it cannot be mistaken for a score.
pub(super) struct Aborted;

pub(super) struct Worker<'a> {
    table: &'a Table,
    control: &'a Control,
    /// The keys of the game's positions, then those of the line being searched.
    path: Vec<u64>,
    ply: Score,
    /// How well each move has done at causing cutoffs, for the two sides.
    history: Vec<[i32; 2]>,
    nodes: u64,
    may_abort: bool,
}

impl<'a> Worker<'a> {
    pub(super) fn new(table: &'a Table, control: &'a Control, path: Vec<u64>) -> Self {
        let history = vec![[0; 2]; MOVE_SLOTS];
        Self { table, control, path, ply: 0, history, nodes: 0, may_abort: false }
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The value of playing `next` in `position`, which has `depth` plies left. It is exact between
    /// `alpha` and `beta`, and a bound outside them.
    pub(super) fn score_move<G: Game>(
        &mut self,
        position: &G,
        next: G::Move,
        depth: u8,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Aborted> {
        // The first iteration always finishes, so that there is a move to play.
        self.may_abort |= depth > 1;
        self.ply += 1;
        let score = self.negamax(&position.play(next), depth.saturating_sub(1), -beta, -alpha);
        self.ply -= 1;
        Ok(-score?)
    }

    /// [`Self::score_move`] for a move that is probably no better than `alpha`, which a window of
    /// no width proves at less cost.
    pub(super) fn score_later_move<G: Game>(
        &mut self,
        position: &G,
        next: G::Move,
        depth: u8,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Aborted> {
        let score = self.score_move(position, next, depth, alpha, alpha + 1)?;
        if alpha < score && score < beta {
            return self.score_move(position, next, depth, alpha, beta);
        }
        Ok(score)
    }

    fn negamax<G: Game>(
        &mut self,
        position: &G,
        depth: u8,
        alpha: Score,
        beta: Score,
    ) -> Result<Score, Aborted> {
        self.count_node()?;
        match position.outcome() {
            Some(Outcome::Win) => return Ok(WIN - self.ply),
            Some(Outcome::Loss) => return Ok(self.ply - WIN),
            Some(Outcome::Draw) => return Ok(0),
            None if self.repeats(position) => return Ok(0),
            None if depth == 0 && position.is_quiet() => return Ok(position.evaluate()),
            None => {}
        }

        // Where earlier positions can recur, the value depends on the way here.
        let stands_alone = position.reversible_plies() == 0;
        let key = position.key();
        let uses_table = depth >= TABLE_DEPTH;
        let entry = if uses_table { self.table.probe(key, self.ply) } else { None };
        if let Some(entry) = entry.filter(|e| stands_alone && e.settles(depth, alpha, beta)) {
            return Ok(entry.score);
        }

        self.path.push(key);
        let best = self.best_move(position, entry.map(|e| e.best_index), depth, alpha, beta);
        self.path.pop();
        let (best_index, score) = best?;

        if uses_table {
            let bound = match score {
                _ if !stands_alone => Bound::Unknown,
                _ if score >= beta => Bound::AtLeast,
                _ if score <= alpha => Bound::AtMost,
                _ => Bound::Exact,
            };
            self.table.store(key, self.ply, Entry { score, bound, depth, best_index });
        }
        Ok(score)
    }

    /// Tries the moves until one reaches `beta`, and returns the index and score of the best.
    fn best_move<G: Game>(
        &mut self,
        position: &G,
        remembered: Option<usize>,
        depth: u8,
        mut alpha: Score,
        beta: Score,
    ) -> Result<(usize, Score), Aborted> {
        let mut moves = MoveList::new();
        position.generate(&mut moves);
        let mut untried: SmallVec<[(i32, u32); 64]> = SmallVec::new();
        for (index, &next) in moves.iter().enumerate() {
            let merit = if Some(index) == remembered { i32::MAX } else { *self.merit::<G>(next) };
            untried.push((merit, index as u32));
        }

        let mut best = (0, -INFINITY);
        // Picking beats sorting, as most nodes end after a move or two.
        while let Some(pick) = (0..untried.len()).max_by_key(|&at| untried[at].0) {
            let index = untried.swap_remove(pick).1 as usize;
            let next = moves[index];
            let score = if best.1 == -INFINITY {
                self.score_move(position, next, depth, alpha, beta)?
            } else {
                self.score_later_move(position, next, depth, alpha, beta)?
            };
            if score > best.1 {
                best = (index, score);
                alpha = alpha.max(score);
            }
            if moves.len() > 1 {
                learn(self.merit::<G>(next), depth, score >= beta);
            }
            if score >= beta {
                break;
            }
        }
        Ok(best)
    }

    fn merit<G: Game>(&mut self, next: G::Move) -> &mut i32 {
        &mut self.history[G::move_slot(next)][self.ply as usize % 2]
    }

    /// One repetition counts as a draw: what was best the first time will be best again.
    fn repeats<G: Game>(&self, position: &G) -> bool {
        let plies = position.reversible_plies();
        plies >= 4 && self.path[self.path.len().saturating_sub(plies)..].contains(&position.key())
    }

    fn count_node(&mut self) -> Result<(), Aborted> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(POLL_INTERVAL) {
            self.control.count_nodes(POLL_INTERVAL);
            if self.may_abort && self.control.must_abort() {
                return Err(Aborted);
            }
        }
        Ok(())
    }
}

/// Keeps `merit` a running average of how often its move causes a cutoff. Deep results weigh more.
fn learn(merit: &mut i32, depth: u8, caused_cutoff: bool) {
    const CERTAIN: i32 = 1 << 16;
    let target = if caused_cutoff { CERTAIN } else { -CERTAIN };
    *merit += (target - *merit) * i32::from(depth.min(8)) / 32;
}
