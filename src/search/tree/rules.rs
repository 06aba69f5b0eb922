//! What the rules alone say about a node: draws, known mates, and mate distance pruning.

use std::ops::ControlFlow::{self, Break, Continue};

use super::worker::Worker;
use crate::chess::{Color, FIFTY_MOVES, Position};
use crate::knowledge::solved_endings;
use crate::search::node::Window;
use crate::search::{MAX_PLY, Score};

impl Worker<'_> {
    /// The score if the rules alone decide it, or else the part of `window` that they leave open.
    #[inline(always)]
    pub fn apply_rules(
        &mut self,
        position: &Position,
        window: Window,
    ) -> ControlFlow<Score, Window> {
        if self.is_draw(position) {
            return Break(self.draw_score());
        }
        if let Some(winner) = solved_endings::stronger_side(position)
            && self.job.request.knows_solved_endings
            && let Some(score) = self.solved_score(position, winner)
        {
            return Break(score);
        }
        if self.ply >= MAX_PLY {
            return Break(self.evaluator.evaluate(position));
        }
        // Mate distance pruning: no line from here can beat a mate that was found nearer the root.
        let mut alpha = window.alpha.max(Score::mated_in(self.ply));
        let beta = window.beta.min(Score::mate_in(self.ply + 1));
        // An open window is left alone: its line must show the repetition, move by move.
        if beta == alpha + 1 && beta <= self.draw_score() && self.has_upcoming_repetition(position)
        {
            alpha = self.draw_score();
        }
        if alpha >= beta { Break(alpha) } else { Continue(Window { alpha, beta }) }
    }

    /// Short of a mate in time, a bare king has a draw. A rook may yet be taken in time, or even win.
    #[cold]
    fn solved_score(&self, position: &Position, winner: Color) -> Option<Score> {
        let plies = solved_endings::plies_to_mate(position, winner);
        match plies.filter(|&plies| plies <= plies_before_fifty_moves(position)) {
            None => (!position.by_color(!winner).has_several()).then(|| self.draw_score()),
            Some(plies) if position.side_to_move() == winner => {
                Some(Score::mate_in(self.ply + plies as usize))
            }
            Some(plies) => Some(Score::mated_in(self.ply + plies as usize)),
        }
    }
}

#[inline]
pub fn plies_before_fifty_moves(position: &Position) -> i32 {
    FIFTY_MOVES.saturating_sub(position.halfmove_clock()).into()
}
