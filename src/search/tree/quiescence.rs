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
                let futile = futile_score(&node, window.alpha);
                if self.is_hopeless(position, mv, number, futile.map(|it| window.alpha - it)) {
                    best.score = best.score.max(futile.unwrap_or(best.score));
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

    /// A capture is left out if it comes late, loses material, or wins too little to make up the
    /// `shortfall` to alpha. One that gives check is left out only for losing material.
    #[inline(always)]
    fn is_hopeless(
        &self,
        position: &Position,
        mv: Move,
        number: i32,
        shortfall: Option<i32>,
    ) -> bool {
        if !position.is_noisy(mv) {
            return true;
        }
        let is_late = number > CAPTURES_TRIED && !self.frame(-1).piece_to.is_on(mv.to());
        let needed = match shortfall {
            _ if !is_late && shortfall.is_none() || position.checks_directly(mv) => {
                parameters::quiescence_exchange()
            }
            Some(shortfall) if !is_late => {
                (shortfall.min(2000) * parameters::quiescence_shortfall() / 128).max(1)
            }
            _ => return true,
        };
        !position.exchange_gains(mv, needed)
    }
}

/// The most to expect of a capture that wins nothing, if that does not reach alpha.
#[inline(always)]
fn futile_score(node: &Node, alpha: Score) -> Option<Score> {
    let score = node.evaluation? + parameters::quiescence_futility();
    (score <= alpha && !score.is_decisive()).then_some(score)
}
