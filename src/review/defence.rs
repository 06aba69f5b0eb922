//! Testing a reason against the loser's other moves.
//!
//! A search's line is only one of several that score alike. If another saves the material at no
//! cost, then the material is not what the score is about.

use super::analysis::analyse;
use super::path::Path;
use super::{MoveReview, Reason, Stance};
use crate::chess::{GameInstance, Move};
use crate::engine::Engine;
use crate::search::Limits;

/// A defence that scores no more than this many centipawns below the best is as good.
const MARGIN: i32 = 15;

impl MoveReview {
    /// Finds the reason, and puts up the stiffest defence to it. The engine stands after the move.
    pub(super) fn explain(&mut self, engine: &mut Engine, limits: Limits) {
        let game = engine.game().clone();
        self.reason = Reason::for_error(&game, &self.before, &self.after);
        let Some(reason) = self.reason.clone().filter(|it| it.theme.is_about_material()) else {
            return;
        };
        let is_missed = reason.stance == Stance::Misses;
        let mut start = game.clone();
        if is_missed {
            start.undo();
        }
        let path = Path::new(&reason.position, reason.line);
        for ply in (1..path.moves.len()).step_by(2).filter(|&ply| !path.takes_back(ply)) {
            let Some(line) = other_defence(engine, &start, &path.moves[..=ply], limits) else {
                continue;
            };
            let [mut before, mut after] = [self.before.clone(), self.after.clone()];
            let defended = if is_missed { &mut before } else { &mut after };
            defended.best_line = line;
            defended.extend(engine, limits);
            let rest = Reason::for_error(&game, &before, &after);
            if !rest.as_ref().is_some_and(|it| it.stance == reason.stance && it.theme.is_tactic()) {
                (self.before, self.after, self.reason) = (before, after, rest);
                break;
            }
        }
        *engine.game_mut() = game;
    }
}

/// `line` from `start`, with as good a move in place of its last one, and what follows that.
/// The engine is left at `start`.
fn other_defence(
    engine: &mut Engine,
    start: &GameInstance,
    line: &[Move],
    limits: Limits,
) -> Option<Vec<Move>> {
    let (&expected, lead_up) = line.split_last()?;
    engine.game_mut().clone_from(start);
    lead_up.iter().try_for_each(|&mv| engine.game_mut().play(mv)).ok()?;
    let has_a_choice = engine.game().position().legal_moves().len() > 1;
    let thinking = has_a_choice.then(|| analyse(engine, limits, 2)).flatten();
    engine.game_mut().clone_from(start);
    let thinking = thinking?;
    let other = thinking.lines.iter().find(|line| line.moves[0] != expected)?;
    let is_as_good = thinking.best().value.centipawns() - other.value.centipawns() <= MARGIN;
    is_as_good.then(|| [lead_up, &other.moves].concat())
}
