//! The moves that would have put a mistake right, for those who try again without an engine.

use super::analysis::{deeper, shallower};
use super::{Finding, MoveReview, Review, Stance, Verdict};
use crate::chess::{GameInstance, Move};
use crate::engine::Engine;
use crate::search::Limits;

/// A test position's solutions keep winning chances of this many percent, beat every other move by
/// `PUZZLE_MARGIN` points, and are few.
pub(super) const PUZZLE_WIN: f64 = 70.0;
const PUZZLE_MARGIN: f64 = 10.0;
const FEW_SOLUTIONS: usize = 3;

/// The moves that a review would not have marked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solutions {
    /// Best first.
    pub moves: Vec<Move>,
    /// Whether there is no other. Only a review that was read from JSON may lack some.
    pub is_complete: bool,
    /// Whether they are a clear win that the move played missed, and nothing else comes near.
    pub is_puzzle: bool,
}

impl Review {
    /// Searches for the [solutions](MoveReview::solutions) of each mistake, blunder and missed
    /// mate. `game` ends where the review does, and replaces the engine's.
    pub fn find_solutions(&mut self, engine: &mut Engine, game: GameInstance, limits: Limits) {
        *engine.game_mut() = game;
        for review in self.moves.iter_mut().rev() {
            engine.game_mut().undo();
            if review.is_worth_retrying() {
                review.solutions = Some(solve(engine, review, limits));
            }
        }
    }
}

impl MoveReview {
    pub(super) fn is_worth_retrying(&self) -> bool {
        self.verdict() >= Some(Verdict::Mistake) || self.misses_mate()
    }

    pub(super) fn misses_something(&self) -> bool {
        self.reason.as_ref().is_some_and(|reason| reason.stance == Stance::Misses)
    }

    fn misses_mate(&self) -> bool {
        self.misses_something() && self.before.evaluation.mate_for(self.mover()).is_some()
    }
}

/// Goes down the moves from the best, until one loses too much of the chances.
fn solve(engine: &mut Engine, review: &MoveReview, limits: Limits) -> Solutions {
    let mut moves = Vec::from_iter(review.best_move());
    let mut seen = [&moves[..], &[review.played]].concat();
    let margin = loop {
        let mut best_unseen = |limits| {
            Finding::among(engine, limits, |mv| !seen.contains(&mv))
                .map(|line| review.in_place_of_played(line))
        };
        // Where many moves will do, the table knows them all by now. But a glance can only accept
        // a move: to fall short, it must have had as deep a search as the best move had.
        let other = if seen.len() > FEW_SOLUTIONS + 1 {
            best_unseen(shallower(limits))
                .filter(|other| other.earned_verdict().is_none())
                .or_else(|| best_unseen(deeper(limits)))
        } else {
            best_unseen(limits)
        };
        let Some(other) = other else { break f64::INFINITY };
        seen.push(other.played);
        match other.earned_verdict() {
            None => moves.push(other.played),
            Some(_) if other.mishandles_mate() && review.misses_mate() => break f64::INFINITY,
            Some(_) if other.lost_chances() < Verdict::Inaccuracy.threshold() => {}
            Some(_) => break other.lost_chances(),
        }
    };
    let is_win =
        review.misses_something() && review.before.evaluation.chances(review.mover()) >= PUZZLE_WIN;
    let is_puzzle = is_win && margin >= PUZZLE_MARGIN && moves.len() <= FEW_SOLUTIONS;
    Solutions { moves, is_complete: true, is_puzzle }
}
