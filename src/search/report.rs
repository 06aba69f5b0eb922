//! What a search has found.

use std::time::Duration;

use super::Score;
use crate::chess::Move;

/// How a score relates to the true value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bound {
    /// The value is the score.
    Exact,
    /// The value is at least the score.
    Lower,
    /// The value is at most the score.
    Upper,
}

/// A root move with the play expected to follow it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// For the side to move at the root.
    pub score: Score,
    /// Whether the score is exact.
    pub bound: Bound,
    /// The principal variation: legal, and never empty.
    pub moves: Vec<Move>,
}

/// The root move that a search is working on.
#[doc(alias("currmove", "stat01"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CurrentMove {
    /// The plies of the iteration.
    pub depth: u32,
    /// The move.
    pub mv: Move,
    /// Its place in the iteration, from 1.
    pub number: usize,
    /// How many moves the iteration has.
    pub total: usize,
}

/// The state of a search, after an iteration or at its end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// Best first, as many as were asked for. Empty only if there is no move to search.
    pub lines: Vec<Line>,
    /// The plies of the last iteration that was finished, or of the one that a bound comes from.
    pub depth: u32,
    /// The furthest ply reached.
    pub selective_depth: u32,
    /// The positions visited, by all threads.
    pub nodes: u64,
    /// Real time since the search began, pondering included.
    pub elapsed: Duration,
    /// The positions that the tablebases answered.
    pub tablebase_hits: u64,
    /// How much of the hash table this search has filled, in thousandths.
    pub hash_permille: u32,
}

impl Report {
    /// The first move of the first line.
    pub fn best_move(&self) -> Option<Move> {
        self.lines.first().map(|line| line.moves[0])
    }

    /// The mean speed so far.
    pub fn nodes_per_second(&self) -> u64 {
        (u128::from(self.nodes) * 1_000_000 / self.elapsed.as_micros().max(1)) as u64
    }
}
