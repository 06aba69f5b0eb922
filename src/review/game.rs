//! Judging each move of a game by the winning chances that it lost.

use std::fmt;

use super::{Evaluation, analyse};
use crate::chess::{Color, GameInstance, Move, Outcome, Position};
use crate::engine::Engine;
use crate::formats::pgn::Nag;
use crate::search::Limits;

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Verdict {
    /// From the mildest to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The least loss of winning chances that earns it, in percentage points.
    fn threshold(self) -> f64 {
        match self {
            Self::Inaccuracy => 5.0,
            Self::Mistake => 10.0,
            Self::Blunder => 15.0,
        }
    }

    /// Its mark in PGN.
    pub fn nag(self) -> Nag {
        match self {
            Self::Inaccuracy => Nag::DUBIOUS,
            Self::Mistake => Nag::MISTAKE,
            Self::Blunder => Nag::BLUNDER,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Inaccuracy", "Mistake", "Blunder"][*self as usize])
    }
}

/// What the engine makes of one position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The score of the best line.
    pub evaluation: Evaluation,
    /// Empty if there is no move.
    pub best_line: Vec<Move>,
}

impl Finding {
    fn new(engine: &mut Engine, limits: Limits) -> Self {
        let Some(mut thinking) = analyse(engine, limits, 1) else {
            let winner = engine.game().outcome().and_then(Outcome::winner);
            let evaluation =
                winner.map_or(Evaluation::DRAW, |winner| Evaluation::Checkmate { winner });
            return Self { evaluation, best_line: Vec::new() };
        };
        let best = thinking.lines.swap_remove(0);
        let evaluation = Evaluation::for_side(best.value, thinking.position.side_to_move());
        Self { evaluation, best_line: best.moves }
    }
}

/// One move of a game, with the findings on both sides of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveReview {
    /// Before the move.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// What the engine would have played.
    pub before: Finding,
    /// The score once the move is made.
    pub after: Evaluation,
}

impl MoveReview {
    /// The side that played the move.
    pub fn mover(&self) -> Color {
        self.position.side_to_move()
    }

    /// In percentage points. The engine's own choice loses none, whatever it sees afterwards.
    pub fn lost_chances(&self) -> f64 {
        if self.played == Move::NULL || self.before.best_line.first() == Some(&self.played) {
            return 0.0;
        }
        let chances = |evaluation: Evaluation| evaluation.chances(self.mover());
        (chances(self.before.evaluation) - chances(self.after)).max(0.0)
    }

    /// `None` for a sound move.
    pub fn verdict(&self) -> Option<Verdict> {
        Verdict::ALL.into_iter().rfind(|verdict| self.lost_chances() >= verdict.threshold())
    }

    /// The move that should have been played, if the one played has a verdict.
    pub fn better_move(&self) -> Option<Move> {
        self.verdict().and(self.before.best_line.first().copied())
    }

    /// From 100 down: it halves with each blunder's worth of chances lost.
    fn accuracy(&self) -> f64 {
        100.0 * 0.5_f64.powf(self.lost_chances() / Verdict::Blunder.threshold())
    }
}

/// The moves of a main line, in order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// One for each ply.
    pub moves: Vec<MoveReview>,
}

impl Review {
    /// Goes through the game backwards, so that each search knows what came of the move played.
    pub fn new(
        engine: &mut Engine,
        game: GameInstance,
        limits: Limits,
        on_move: impl Fn(),
    ) -> Self {
        engine.new_game(game);
        let mut after = Finding::new(engine, limits).evaluation;
        let mut moves = Vec::new();
        while let Some(played) = engine.game_mut().undo() {
            let (position, before) = (*engine.game().position(), Finding::new(engine, limits));
            let after = std::mem::replace(&mut after, before.evaluation);
            moves.push(MoveReview { position, played, before, after });
            on_move();
        }
        moves.reverse();
        Self { moves }
    }

    /// The mean over a side's moves, from 0 to 100, if it made any.
    pub fn accuracy(&self, side: Color) -> Option<f64> {
        let count = self.moves_of(side).count();
        let total: f64 = self.moves_of(side).map(MoveReview::accuracy).sum();
        (count > 0).then(|| total / count as f64)
    }

    /// How many moves of `side` earned `verdict`.
    pub fn count(&self, side: Color, verdict: Verdict) -> usize {
        self.moves_of(side).filter(|review| review.verdict() == Some(verdict)).count()
    }

    /// The indices of the costliest moves that have a verdict, in the order of the game.
    pub fn turning_points(&self, at_most: usize) -> Vec<usize> {
        let mut plies: Vec<usize> =
            (0..self.moves.len()).filter(|&ply| self.moves[ply].verdict().is_some()).collect();
        let loss = |ply: usize| self.moves[ply].lost_chances();
        plies.sort_by(|&one, &other| loss(other).total_cmp(&loss(one)));
        plies.truncate(at_most);
        plies.sort_unstable();
        plies
    }

    fn moves_of(&self, side: Color) -> impl Iterator<Item = &MoveReview> {
        self.moves
            .iter()
            .filter(move |review| review.mover() == side && review.played != Move::NULL)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Value;

    fn first_move(played: &str, before: i32, after: i32) -> MoveReview {
        let position = Position::start();
        let best_line = vec![position.parse_move("e4").unwrap()];
        MoveReview {
            position,
            played: position.parse_move(played).unwrap(),
            before: Finding {
                evaluation: Evaluation::ForWhite(Value::Centipawns(before)),
                best_line,
            },
            after: Evaluation::ForWhite(Value::Centipawns(after)),
        }
    }

    #[test]
    fn verdicts_follow_lost_chances_and_not_lost_pawns() {
        let verdict = |before, after| first_move("f3", before, after).verdict();
        assert_eq!(verdict(0, -40), None);
        assert_eq!(verdict(0, -70), Some(Verdict::Inaccuracy));
        assert_eq!(verdict(0, -130), Some(Verdict::Mistake));
        assert_eq!(verdict(0, -200), Some(Verdict::Blunder));
        assert_eq!(verdict(1200, 900), None);
        assert_eq!(first_move("e4", 0, -900).verdict(), None);
    }

    #[test]
    fn accuracy_is_the_mean_over_the_moves_of_one_side() {
        let review = Review { moves: vec![first_move("e4", 0, 0), first_move("f3", 0, -170)] };
        assert_eq!(review.accuracy(Color::White).map(f64::round), Some(75.0));
        assert_eq!(review.accuracy(Color::Black), None);
    }
}
