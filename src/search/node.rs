//! What the search knows about the position that it is in.

use super::piece_to::Predecessors;
use super::tables::Entry;
use super::{Bound, Score, parameters};
use crate::chess::{Bitboard, Move, Position};

/// The scores that would change the choice of move: above `alpha` and below `beta`.
#[derive(Clone, Copy, Debug)]
pub struct Window {
    pub alpha: Score,
    pub beta: Score,
}

impl Window {
    pub const FULL: Self = Self { alpha: Score::NEGATIVE_INFINITY, beta: Score::INFINITY };

    /// The null window that asks only whether the score is above `alpha`.
    #[inline]
    pub fn above(alpha: Score) -> Self {
        Self { alpha, beta: alpha + 1 }
    }

    /// The null window that asks only whether the score reaches `beta`.
    #[inline]
    pub fn reaching(beta: Score) -> Self {
        Self { alpha: beta - 1, beta }
    }

    /// The same window as the opponent sees it.
    #[inline]
    pub fn flipped(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }

    /// What a search in this window proves by returning `score`.
    #[inline]
    pub fn bound_of(self, score: Score) -> Bound {
        if score >= self.beta {
            Bound::Lower
        } else if score > self.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        }
    }
}

/// What a node is expected to be, in Knuth's three types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeType {
    /// On the principal variation: its exact score is wanted.
    Pv,
    /// One move will reach beta.
    Cut,
    /// No move will raise alpha.
    All,
}

impl NodeType {
    /// The type of a child searched with a null window.
    #[inline]
    pub fn of_reply(self) -> Self {
        if self == Self::Cut { Self::All } else { Self::Cut }
    }
}

pub struct Node<'a> {
    pub position: &'a Position,
    pub depth: i32,
    pub window: Window,
    pub expected: NodeType,
    /// The move to leave out, while testing whether it is singular.
    pub excluded: Option<Move>,
    pub predecessors: Predecessors,
    pub entry: Option<Entry>,
    /// Whether this position is on a principal variation, or ever was.
    pub was_pv: bool,
    /// The static evaluation as the hash table stores it; zero in check.
    pub raw_evaluation: Score,
    /// The corrected static evaluation. A position in check has none.
    pub evaluation: Option<Score>,
    /// How much of `evaluation` is correction: where it is large, the position is hard to judge.
    pub correction: i32,
    /// Whether the evaluation is better than on this side's previous turn.
    pub improving: bool,
    /// By how much, or zero if there is nothing to compare.
    pub improvement: i32,
    /// The squares that the opponent attacks. Filled in only once moves are to be searched.
    pub threats: Bitboard,
}

impl Node<'_> {
    #[inline]
    pub fn is_pv(&self) -> bool {
        self.expected == NodeType::Pv
    }

    #[inline]
    pub fn is_well_above_beta(&self) -> bool {
        let bar = self.window.beta + parameters::improving_surplus();
        self.evaluation.is_some_and(|evaluation| evaluation >= bar)
    }

    /// It may come from a collision, so it is not known to be legal.
    #[inline]
    pub fn hash_move(&self) -> Option<Move> {
        self.entry?.best_move
    }

    #[inline]
    pub fn hash_move_captures(&self) -> bool {
        self.hash_move().is_some_and(|mv| self.position.piece_at(mv.to()).is_some())
    }

    /// The best guess at the score without searching: a stored bound beats the evaluation.
    #[inline]
    pub fn estimate(&self) -> Option<Score> {
        let evaluation = self.evaluation?;
        let is_better = |entry: &Entry| {
            !entry.score.is_decisive()
                && (entry.is_at_least(evaluation) || entry.is_at_most(evaluation))
        };
        Some(self.entry.filter(is_better).map_or(evaluation, |entry| entry.score))
    }
}

/// A move that is about to be searched.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub mv: Move,
    /// Its place in the order, from 1.
    pub number: i32,
    pub is_quiet: bool,
    pub history: i32,
}

/// The best of the moves searched so far.
#[derive(Clone, Copy)]
pub struct Best {
    pub score: Score,
    /// Only a move that raised alpha is known to be the best.
    pub mv: Option<Move>,
}

impl Best {
    pub const NONE: Self = Self { score: Score::NEGATIVE_INFINITY, mv: None };
}
