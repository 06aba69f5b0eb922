//! The win-rate model: the chances of a win, a draw and a loss, by the search's score.
//!
//! The chance of winning is a logistic curve of the score, and the chance of losing its mirror image.
//! That model and its dependence on material follow Stockfish's. The numbers are fitted to Rocada's
//! own games.

use std::ops::Neg;

use crate::chess::{Position, Role};
use crate::search::Score;

// `scripts/calibrate/fit_wdl.py` reads and prints these two lines.
const ENDING: Curve = Curve { midpoint: 193.4, spread: 48.0 };
const OPENING: Curve = Curve { midpoint: 136.4, spread: 95.3 };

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

/// The score that wins half of its games with the material of `position`.
pub(super) fn even_odds(position: &Position) -> f64 {
    Curve::of(position).midpoint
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
    pub(crate) fn new(score: Score, position: &Position) -> Self {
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
