//! The static evaluation of a node, as the search corrects it.

use super::worker::Worker;
use crate::chess::{FIFTY_MOVES, Position};
use crate::eval::fortresses;
use crate::search::node::Node;
use crate::search::{Score, parameters};

impl Worker<'_> {
    /// Gives `node` its static evaluation, unless it is in check.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &mut Node) {
        let position = node.position;
        if !position.is_check() {
            node.raw_evaluation = match node.entry {
                Some(entry) => entry.evaluation,
                None => self.evaluator.evaluate(position),
            };
            // What is learnt from positions just outside a fortress must not undo it.
            let learnt = self.histories.corrections.get(position, node.predecessors);
            node.correction =
                fortresses::scale_along_with(learnt, node.raw_evaluation.value(), position);
            let faded = fade_towards_fifty_moves(node.raw_evaluation.value(), position);
            let evaluation = if self.runs_into_fifty_moves(position) {
                self.draw_score()
            } else {
                Score::from_centipawns(faded + node.correction)
            };
            let earlier = self.frame(-2).evaluation.or(self.frame(-4).evaluation);
            node.improving = earlier.is_none_or(|earlier| evaluation > earlier);
            node.improvement = earlier.map_or(0, |earlier| evaluation - earlier);
            node.evaluation = Some(evaluation);
        }
        self.frame_mut(0).evaluation = node.evaluation;
    }
}

/// An advantage that makes no progress is worth less and less. A huge one fades no faster than a
/// large one, or the fading would drown the small steps that drive a bare king to its corner.
#[inline]
fn fade_towards_fifty_moves(evaluation: i32, position: &Position) -> i32 {
    let plies = i32::from(position.halfmove_clock().min(FIFTY_MOVES));
    evaluation - evaluation.clamp(-800, 800) * plies / parameters::fifty_move_fade_divisor()
}
