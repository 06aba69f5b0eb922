//! Turns the search's scores into what users see: chances, and centipawns on a fixed scale.
//!
//! The chance of winning is a logistic curve of the score, and the chance of losing its mirror image.
//! That model, its dependence on material, and the scale on which 100 centipawns win half of their
//! games follow Stockfish's win-rate model. The numbers are fitted to Rocada's own games.

use std::fmt;
use std::ops::Neg;

use crate::chess::{Position, Role};
use crate::search::Score;

// `scripts/fit_wdl.py` reads and prints these two lines.
const ENDING: Curve = Curve { midpoint: 192.0, spread: 45.0 };
const OPENING: Curve = Curve { midpoint: 122.2, spread: 83.0 };

/// The material of both sides, in pawns, at which `ENDING` and `OPENING` hold.
const ENDING_MATERIAL: f64 = 16.0;
const OPENING_MATERIAL: f64 = 78.0;

/// The chance of winning by the search's score.
#[derive(Clone, Copy)]
struct Curve {
    /// The score that wins half of its games.
    midpoint: f64,
    /// The gain in score that multiplies the odds of winning by e.
    spread: f64,
}

impl Curve {
    fn of(position: &Position) -> Self {
        let worth = Role::ALL.into_iter().zip([1, 3, 3, 5, 9]);
        let material: u32 = worth.map(|(role, pawns)| pawns * position.by_role(role).count()).sum();
        let share = (f64::from(material) - ENDING_MATERIAL) / (OPENING_MATERIAL - ENDING_MATERIAL);
        let blend = |ending: f64, opening: f64| ending + (opening - ending) * share.clamp(0.0, 1.0);
        Self {
            midpoint: blend(ENDING.midpoint, OPENING.midpoint),
            spread: blend(ENDING.spread, OPENING.spread),
        }
    }

    fn wins_per_thousand(self, score: Score) -> u32 {
        let odds_against = ((self.midpoint - f64::from(score.value())) / self.spread).exp();
        (1000.0 / (1.0 + odds_against)).round() as u32
    }
}

/// The search's equivalent of `centipawns` on the scale that users see.
pub(super) fn to_internal(centipawns: i32, position: &Position) -> i32 {
    (f64::from(centipawns) * Curve::of(position).midpoint / 100.0).round() as i32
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
    /// The centipawns of a win that the tablebases prove. Some clients take more for a mate.
    pub const TABLEBASE_WIN: i32 = 9900;
    const LARGEST_EVALUATION: f64 = 9000.0;

    /// `score` is for the side to move in `position`.
    pub fn new(score: Score, position: &Position) -> Self {
        if let Some(moves) = score.moves_to_mate() {
            return Self::Mate(moves);
        }
        if score.is_decisive() {
            return Self::Centipawns(score.value().signum() * Self::TABLEBASE_WIN);
        }
        let centipawns = (100.0 * f64::from(score.value()) / Curve::of(position).midpoint).round();
        Self::Centipawns(
            centipawns.clamp(-Self::LARGEST_EVALUATION, Self::LARGEST_EVALUATION) as i32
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

/// How a thousand games between equals would end. The three add up to 1000.
#[doc(alias = "WDL")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    /// Games won.
    pub win: u32,
    /// Games drawn.
    pub draw: u32,
    /// Games lost.
    pub loss: u32,
}

impl Chances {
    /// `score` is for the side to move in `position`.
    pub fn new(score: Score, position: &Position) -> Self {
        let curve = Curve::of(position);
        let (win, loss) = (curve.wins_per_thousand(score), curve.wins_per_thousand(-score));
        Self { win, draw: 1000 - win - loss, loss }
    }
}

/// The same chances for the other side.
impl Neg for Chances {
    type Output = Self;

    fn neg(self) -> Self {
        Self { win: self.loss, draw: self.draw, loss: self.win }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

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
        assert_eq!(shown(-Score::tablebase_win_in(7)), Value::Centipawns(-9900));
        assert!(shown(Score::from_centipawns(i32::MAX)).centipawns() < 9900);
        let certain = Chances { win: 1000, draw: 0, loss: 0 };
        assert_eq!(Chances::new(Score::tablebase_win_in(7), &start), certain);
    }
}
