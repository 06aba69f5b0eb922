//! Scores as users see them. As in Stockfish, 100 centipawns win half of their games.

use std::fmt;
use std::ops::Neg;

use super::wdl::even_odds;
use crate::chess::Position;
use crate::search::Score;

/// The search's equivalent of `centipawns` on the scale that users see.
pub(super) fn to_internal(centipawns: i32, position: &Position) -> i32 {
    (f64::from(centipawns) * even_odds(position) / 100.0).round() as i32
}

/// A score as users see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// 100 wins half of its games. Never beyond [`Value::TABLEBASE_WIN`].
    Centipawns(i32),
    /// Mate in this many moves; negative for the side that is mated.
    Mate(i32),
}

impl Value {
    /// The centipawns of a win that the tablebases prove, less one for each ply to the capture or
    /// pawn move that it takes. Some clients take more for a mate.
    pub const TABLEBASE_WIN: i32 = 9900;
    pub(super) const LARGEST_EVALUATION: i32 = 9000;

    /// `score` is for the side to move in `position`.
    pub(crate) fn new(score: Score, position: &Position) -> Self {
        if let Some(moves) = score.moves_to_mate() {
            return Self::Mate(moves);
        }
        if let Some(plies) = score.plies_to_result() {
            return Self::Centipawns(score.value().signum() * (Self::TABLEBASE_WIN - plies));
        }
        let centipawns = (100.0 * f64::from(score.value()) / even_odds(position)).round();
        Self::Centipawns(
            (centipawns as i32).clamp(-Self::LARGEST_EVALUATION, Self::LARGEST_EVALUATION),
        )
    }

    /// One number to compare by, in which every mate is just beyond a tablebase win.
    pub fn centipawns(self) -> i32 {
        match self {
            Self::Centipawns(centipawns) => centipawns,
            Self::Mate(moves) if moves > 0 => Self::TABLEBASE_WIN + 1,
            Self::Mate(_) => -Self::TABLEBASE_WIN - 1,
        }
    }
}

/// The same value for the other side.
impl Neg for Value {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Centipawns(centipawns) => Self::Centipawns(-centipawns),
            Self::Mate(moves) => Self::Mate(-moves),
        }
    }
}

/// `+0.35`, `#3` or `#-2`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Centipawns(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
            Self::Mate(moves) => format!("#{moves}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::engine::Chances;

    fn positions() -> [Position; 3] {
        [Position::START_FEN, "r3k3/pppq4/8/8/8/8/PPPQ4/R3K3 w - -", "4k3/8/8/8/8/8/P7/4K3 w - -"]
            .map(|fen| Position::from_fen(fen, Variant::Standard).unwrap())
    }

    #[test]
    fn one_pawn_is_an_even_chance_of_winning_whatever_the_material() {
        for position in positions() {
            let score = Score::from_centipawns(to_internal(100, &position));
            assert!(Value::new(score, &position).centipawns().abs_diff(100) <= 1);
            assert!(Chances::new(score, &position).win.abs_diff(500) <= 5);
        }
    }

    #[test]
    fn a_mate_for_either_side_lies_just_beyond_a_tablebase_win() {
        let values = [Value::Mate(30), Value::Mate(-30)].map(Value::centipawns);
        assert_eq!(values, [Value::TABLEBASE_WIN + 1, -Value::TABLEBASE_WIN - 1]);
    }

    #[test]
    fn chances_grow_with_the_score_and_mirror_for_the_other_side() {
        for position in positions() {
            let mut fewest_wins = 0;
            for score in (-3000..=3000).map(Score::from_centipawns) {
                let chances = Chances::new(score, &position);
                assert_eq!(-chances, Chances::new(-score, &position));
                assert!(chances.win >= fewest_wins);
                fewest_wins = chances.win;
            }
        }
    }

    #[test]
    fn only_proven_results_reach_the_top_of_the_scale() {
        let start = Position::start();
        let shown = |score| Value::new(score, &start);
        assert_eq!(shown(Score::mated_in(4)), Value::Mate(-2));
        assert_eq!(shown(-Score::tablebase_win_in(7)), Value::Centipawns(-9893));
        assert!(shown(Score::from_centipawns(i32::MAX)).centipawns() <= 9000);
        let certain = Chances { win: 1000, draw: 0, loss: 0 };
        assert_eq!(Chances::new(Score::tablebase_win_in(7), &start), certain);
    }
}
