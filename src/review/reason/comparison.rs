//! Two futures of one position: after the best move, and after the one played.

use crate::chess::{Color, Move, Position};
use crate::review::path::Path;
use crate::review::{Evaluation, Finding};

/// Winning chances, in percent, at which a game is taken to be won.
pub const WON: f64 = 65.0;
/// A pawn, a tempo or the like does not explain a loss of more centipawns.
pub const MOST_FOR_A_SMALL_GAIN: i32 = 400;
/// Beyond this many centipawns, a lead is no measure of material.
const GREATEST_LEAD: i32 = 2000;

pub struct Comparison {
    pub us: Color,
    pub best: Path,
    pub played: Path,
    /// `played` from the opponent's reply on.
    pub refutation: Path,
    pub before: Evaluation,
    pub after: Evaluation,
}

impl Comparison {
    pub fn new(position: &Position, played: Move, before: &Finding, after: &Finding) -> Self {
        let played = Path::new(position, [played].into_iter().chain(after.best_line.clone()));
        Self {
            us: position.side_to_move(),
            best: Path::new(position, before.best_line.clone()),
            refutation: played.without_first(),
            played,
            before: before.evaluation,
            after: after.evaluation,
        }
    }

    /// In centipawns.
    pub fn loss(&self) -> i32 {
        let lead =
            |score: Evaluation| score.centipawns(self.us).clamp(-GREATEST_LEAD, GREATEST_LEAD);
        lead(self.before) - lead(self.after)
    }
}
