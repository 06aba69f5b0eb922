//! What each evaluator makes of a position, without searching.

use std::array;

use super::{Engine, Value};
use crate::chess::{Position, Square};
use crate::eval::Score;
use crate::eval::classical::{self, Breakdown};

/// The judgement of a position at a glance. It means little if the king is in check.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StaticEvaluation {
    /// The position that was judged.
    pub position: Position,
    /// By the evaluator in use, for White, on the scale of a search's output.
    pub value: Value,
    /// Whether the option `Evaluation` chooses the classical terms over the network.
    pub is_classical: bool,
    /// The classical terms, one by one.
    pub terms: Breakdown,
    /// The network's own centipawns, for White.
    pub network: i32,
    piece_worths: [[Option<i32>; 8]; 8],
}

impl StaticEvaluation {
    /// The centipawns that the man on `square` is worth to its side, by the network.
    /// `None` for a king or an empty square.
    pub fn piece_worth(&self, square: Square) -> Option<i32> {
        self.piece_worths[square.index() / 8][square.index() % 8]
    }
}

impl Engine {
    /// Judges the current position without searching it.
    pub fn static_evaluation(&self) -> StaticEvaluation {
        let position = self.game.position();
        let for_white = position.side_to_move().pick(1, -1);
        let score = Score::from_centipawns(for_white * self.evaluator().evaluate(position).value());
        let worth = |file, rank| self.network.piece_worth(position, Square::new(file, rank));
        StaticEvaluation {
            position: *position,
            value: Value::new(score, position),
            is_classical: self.settings.classical,
            terms: classical::breakdown(position),
            network: for_white * self.network.evaluate(position),
            piece_worths: array::from_fn(|rank| {
                array::from_fn(|file| worth(file as u8, rank as u8))
            }),
        }
    }
}
