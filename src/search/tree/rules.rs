//! What the rules alone say about a node: draws, known mates, and mate distance pruning.

use std::ops::ControlFlow::{self, Break, Continue};

use super::worker::Worker;
use crate::chess::{Color, Position};
use crate::knowledge::bishop_and_knight;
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
        if let Some(winner) = bishop_and_knight::owner(position) {
            return Break(self.bishop_and_knight_score(position, winner));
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

    #[cold]
    fn bishop_and_knight_score(&self, position: &Position, winner: Color) -> Score {
        let plies = bishop_and_knight::plies_to_mate(position, winner);
        match plies.filter(|&plies| plies <= plies_before_fifty_moves(position)) {
            None => self.draw_score(),
            Some(plies) if position.side_to_move() == winner => {
                Score::mate_in(self.ply + plies as usize)
            }
            Some(plies) => Score::mated_in(self.ply + plies as usize),
        }
    }
}

#[inline]
pub fn plies_before_fifty_moves(position: &Position) -> i32 {
    (100 - i32::from(position.halfmove_clock())).max(0)
}
