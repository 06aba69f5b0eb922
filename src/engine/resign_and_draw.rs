//! When to resign, and when to offer or accept a draw, going by the engine's recent scores.

use super::{Decision, Value};
use crate::chess::{Color, Position};

/// No draw is agreed in a level position before this move: there is still a game to play.
const FIRST_DRAW_MOVE: u32 = 30;
/// With an even chance of losing, a draw is welcome at any time.
const CLEARLY_WORSE: i32 = -100;
/// The same below full strength, where a short search misjudges a level position by over a pawn.
const CLEARLY_WORSE_AT_A_GLANCE: i32 = -250;

/// The thresholds, which are options, and the scores to hold against them.
#[derive(Default)]
pub(super) struct ResignAndDraw {
    pub may_resign: bool,
    pub resign_score: i32,
    pub resign_moves: usize,
    pub may_offer_draw: bool,
    pub may_accept_draw: bool,
    pub draw_score: i32,
    pub draw_moves: usize,
    /// The centipawns of the engine's latest moves, one after another, oldest first.
    scores: Vec<i32>,
    /// The ply at which the last of `scores` was found.
    last_ply: u64,
}

impl ResignAndDraw {
    pub fn forget(&mut self) {
        self.scores.clear();
    }

    /// Takes note of a move's score, and adds any resignation or offer to the decision.
    pub fn advise(&mut self, decision: &mut Decision, contempt: i32) {
        let Some(thinking) = &decision.thinking else { return };
        let position = &thinking.position;
        // After an undo, a new position or a change of sides, the old scores say nothing.
        if ply(position) != self.last_ply + 2 {
            self.forget();
        }
        self.last_ply = ply(position);
        self.scores.push(thinking.best().value.centipawns());

        // A proven loss is hopeless, however far off it is.
        let hopeless = -self.resign_score.min(Value::LARGEST_EVALUATION + 1);
        let hopeless_moves = self.streak(|score| score <= hopeless);
        decision.resigns = self.may_resign && hopeless_moves >= self.resign_moves;

        // The search scores a draw at minus the contempt.
        let level_moves = self.streak(|score| (score + contempt).abs() <= self.draw_score);
        decision.offers_draw = self.may_offer_draw
            && position.fullmove_number() >= FIRST_DRAW_MOVE
            && level_moves > 0
            && level_moves.is_multiple_of(self.draw_moves);
    }

    pub fn accepts_draw(&self, position: &Position, contempt: i32, is_limited: bool) -> bool {
        let worse = if is_limited { CLEARLY_WORSE_AT_A_GLANCE } else { CLEARLY_WORSE };
        let is_losing = self.streak(|score| score + contempt <= worse) > 0;
        let has_nothing = position.fullmove_number() >= FIRST_DRAW_MOVE
            && self.streak(|score| score + contempt <= self.draw_score) >= self.draw_moves;
        self.are_scores_current(position) && (is_losing || has_nothing)
    }

    /// The side that the engine has just moved for, if it has.
    pub fn side(&self, position: &Position) -> Option<Color> {
        self.are_scores_current(position).then(|| Color::ALL[self.last_ply as usize % 2])
    }

    fn are_scores_current(&self, position: &Position) -> bool {
        !self.scores.is_empty() && (self.last_ply..=self.last_ply + 2).contains(&ply(position))
    }

    /// For how many of the latest moves in a row `holds` is true.
    fn streak(&self, holds: impl Fn(i32) -> bool) -> usize {
        self.scores.iter().rev().take_while(|&&score| holds(score)).count()
    }
}

fn ply(position: &Position) -> u64 {
    2 * u64::from(position.fullmove_number()) + position.side_to_move().index() as u64
}
