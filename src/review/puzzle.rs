//! Turning a missed win into a puzzle.

use super::analysis::deeper;
use super::{Finding, MoveReview, Stance, Verdict};
use crate::chess::Move;
use crate::engine::Engine;
use crate::search::Limits;

/// A puzzle's solution keeps winning chances of this many percent, and beats the next best by
/// `PUZZLE_MARGIN` points.
const PUZZLE_WIN: f64 = 70.0;
const PUZZLE_MARGIN: f64 = 10.0;
const MOST_SOLUTIONS: usize = 3;

impl MoveReview {
    /// The few moves that win, if the move played missed a clear win. Otherwise none.
    /// The engine must stand before the move.
    pub fn puzzle_solutions(&self, engine: &mut Engine, limits: Limits) -> Vec<Move> {
        let (us, best) = (self.mover(), self.before.evaluation);
        let missed = self.reason.as_ref().filter(|reason| reason.stance == Stance::Misses);
        let misses_mate = missed.is_some() && best.mate_for(us).is_some();
        let misses_win = missed.is_some()
            && self.verdict() >= Some(Verdict::Mistake)
            && best.chances(us) >= PUZZLE_WIN;
        if !misses_mate && !misses_win {
            return Vec::new();
        }
        let is_as_good = |other: &Finding| match best.mate_for(us) {
            Some(moves) => other.evaluation.mate_for(us).is_some_and(|other| other <= moves),
            None => best.chances(us) - other.evaluation.chances(us) < PUZZLE_MARGIN,
        };
        let mut solutions = Vec::from_iter(self.best_move());
        while solutions.len() <= MOST_SOLUTIONS && !solutions.contains(&self.played) {
            let next = Finding::among(engine, deeper(limits), |mv| !solutions.contains(&mv));
            match next.filter(is_as_good) {
                Some(next) => solutions.push(next.best_line[0]),
                None => return solutions,
            }
        }
        Vec::new()
    }
}
