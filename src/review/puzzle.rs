//! The moves that would have put a mistake right, for trying again and for puzzles.

use super::{Finding, MoveReview, Review, Stance, Verdict};
use crate::chess::{GameInstance, Move};
use crate::engine::Engine;
use crate::search::Limits;

/// A puzzle's solution keeps winning chances of this many percent, and beats every other move by
/// `PUZZLE_MARGIN` points.
const PUZZLE_WIN: f64 = 70.0;
const PUZZLE_MARGIN: f64 = 10.0;
const MOST_SOLUTIONS: usize = 4;

/// The moves that are as good as the best.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solutions {
    /// Best first.
    pub moves: Vec<Move>,
    /// Whether there is no other.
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
            if review.verdict() >= Some(Verdict::Mistake) || misses_mate(review) {
                review.solutions = Some(solve(engine, review, limits));
            }
        }
    }
}

fn misses_something(review: &MoveReview) -> bool {
    review.reason.as_ref().is_some_and(|reason| reason.stance == Stance::Misses)
}

fn misses_mate(review: &MoveReview) -> bool {
    misses_something(review) && review.before.evaluation.mate_for(review.mover()).is_some()
}

fn solve(engine: &mut Engine, review: &MoveReview, limits: Limits) -> Solutions {
    let (us, best) = (review.mover(), review.before.evaluation);
    let shortfall = |other: &Finding| match best.mate_for(us).filter(|_| misses_mate(review)) {
        Some(moves) if other.evaluation.mate_for(us).is_some_and(|other| other <= moves) => 0.0,
        Some(_) => f64::INFINITY,
        None => best.chances(us) - other.evaluation.chances(us),
    };
    let mut moves = Vec::from_iter(review.best_move());
    while moves.len() < MOST_SOLUTIONS {
        let next = Finding::among(engine, limits, |mv| mv != review.played && !moves.contains(&mv));
        let margin = next.as_ref().map_or(f64::INFINITY, shortfall);
        match next.filter(|_| margin < Verdict::Inaccuracy.threshold()) {
            Some(next) => moves.push(next.best_line[0]),
            None => {
                let is_win = misses_something(review) && best.chances(us) >= PUZZLE_WIN;
                return Solutions {
                    moves,
                    is_complete: true,
                    is_puzzle: is_win && margin >= PUZZLE_MARGIN,
                };
            }
        }
    }
    Solutions { moves, is_complete: false, is_puzzle: false }
}
