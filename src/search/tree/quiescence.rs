//! The search beyond the horizon: captures only, until the position is quiet enough to evaluate.

use std::ops::ControlFlow::{Break, Continue};

use super::worker::{Searched, Worker};
use crate::chess::{Move, Position};
use crate::search::node::{Best, Node, NodeType, Window};
use crate::search::ordering::MovePicker;
use crate::search::{Bound, Score, parameters};

/// After this many captures, only recaptures are tried.
const CAPTURES_TRIED: i32 = 2;

impl Worker<'_> {
    #[doc(alias = "qsearch")]
    #[inline(always)]
    pub fn quiescence(
        &mut self,
        position: &Position,
        window: Window,
        expected: NodeType,
    ) -> Searched {
        let mut window = match self.apply_rules(position, window) {
            Break(score) => return Ok(score),
            Continue(window) => window,
        };
        let mut node = self.open(position, 0, window, expected);
        if let Some(score) = self.transposition_cutoff(&node) {
            return Ok(score);
        }
        if let Some(proof) = self.proof_at_the_horizon(&node) {
            return Ok(proof);
        }
        self.prefetch_first_moves(&node);
        self.evaluate(&mut node);

        // Out of check, the side to move may stand pat: some quiet move surely keeps what it has.
        let mut best = Best::NONE;
        if let Some(estimate) = node.estimate() {
            if estimate >= window.beta {
                self.remember_evaluation(&node);
                return Ok(estimate.halfway_to(window.beta));
            }
            best.score = estimate;
            window.alpha = window.alpha.max(estimate);
        }

        let mut picker = MovePicker::forcing_moves(self.cpu, &node);
        let mut number = 0;
        while let Some(mv) = picker.next(&node, &self.histories.history, self.table) {
            number += 1;
            if !best.score.is_loss() {
                picker.skip_quiets();
                if self.is_hopeless(&node, mv, number, window.alpha) {
                    continue;
                }
            }
            let score = self.after_move(&node, mv, |worker, child| {
                worker.search_captures(child, window.flipped(), expected)
            })?;

            best.score = best.score.max(score);
            if score > window.alpha {
                best.mv = Some(mv);
                if node.is_pv() {
                    self.principal_variations.extend(self.ply, mv);
                }
                if score >= window.beta {
                    best.score = score.halfway_to(window.beta);
                    break;
                }
                window.alpha = score;
            }
        }

        if number == 0 && position.is_check() {
            return Ok(Score::mated_in(self.ply));
        }
        let bound = if best.score >= window.beta { Bound::Lower } else { Bound::Upper };
        self.store(&node, best, Some(bound), 0);
        Ok(best.score)
    }

    /// A capture is left out if it comes late, loses material, or wins too little to reach alpha.
    #[inline(always)]
    fn is_hopeless(&self, node: &Node, mv: Move, number: i32, alpha: Score) -> bool {
        let is_recapture = self.frame(-1).piece_to.is_on(mv.to());
        if !node.position.is_noisy(mv) || number > CAPTURES_TRIED && !is_recapture {
            return true;
        }
        let is_far_behind = node
            .evaluation
            .is_some_and(|evaluation| evaluation + parameters::quiescence_futility() <= alpha);
        let needed = if is_far_behind { 1 } else { parameters::quiescence_exchange() };
        !node.position.exchange_gains(mv, needed)
    }
}
