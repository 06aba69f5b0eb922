//! The main search: fail-soft alpha-beta in negamax form, with null windows after the first move.
//!
//! It recurses through [`Worker::search`], which turns to quiescence when the depth runs out.

use std::ops::ControlFlow::{Break, Continue};

use smallvec::SmallVec;

use super::move_pruning::Verdict;
use super::worker::{Searched, Worker};
use crate::chess::{Move, Position};
use crate::search::Score;
use crate::search::node::{Best, Candidate, Node, NodeType, Window};
use crate::search::ordering::MovePicker;

impl Worker<'_> {
    /// The value of `position` to the side to move. Outside `window` it is only a bound.
    #[inline(always)]
    pub fn negamax(
        &mut self,
        position: &Position,
        depth: i32,
        window: Window,
        expected: NodeType,
    ) -> Searched {
        let window = match self.apply_rules(position, window) {
            Break(score) => return Ok(score),
            Continue(window) => window,
        };

        let mut node = self.open(position, depth, window, expected);
        if let Some(score) = self.transposition_cutoff(&node) {
            self.update_history_by_hash_cutoff(&mut node, score);
            return Ok(score);
        }
        self.prefetch_first_moves(&node);
        self.evaluate(&mut node);
        if let Some(score) = self.tablebase_cutoff(&node) {
            return Ok(score);
        }
        self.update_history_by_evaluation(&node);
        self.prepare_descendants();
        node.depth += self.hindsight(&node);

        if let Some(score) = self.prune_node(&node)? {
            return Ok(score);
        }
        node.depth -= self.internal_iterative_reduction(&node);
        self.histories.history.prefetch_quiets(&node);
        node.threats = position.threats();
        node.improving |= node.is_well_above_beta();

        let best = self.search_moves(&node)?;
        if let Some(proof) = self.uphold_proof(&node, best.score) {
            return Ok(proof);
        }
        self.store(&node, best, Some(window.bound_of(best.score)), node.depth);
        self.update_history_by_result(&node, best);
        Ok(best.score)
    }

    /// Tries the moves of `node`, likeliest first, until one reaches beta.
    #[inline(always)]
    pub fn try_moves(&mut self, node: &Node) -> Searched<Best> {
        let mut window = node.window;
        let mut best = Best::NONE;
        let mut picker = MovePicker::all_moves(self.cpu, node, self.frame(0).killer);
        let mut failures = SmallVec::<[Move; 32]>::new();
        let mut number = 0;
        let extensions = match self.extensions(node)? {
            Break(score) => return Ok(Best { score, mv: None }),
            Continue(extensions) => extensions,
        };

        while let Some(mv) = picker.next(node, &self.histories.history, self.table) {
            if Some(mv) == node.excluded {
                continue;
            }
            number += 1;
            let candidate = self.candidate(node, mv, number);

            // Prune only once some move avoids a loss, or false mates would appear.
            if !best.score.is_loss() {
                match self.judge_move(node, candidate, window.alpha) {
                    Verdict::Search => {}
                    Verdict::Skip => continue,
                    Verdict::SkipAllQuiets => {
                        picker.skip_quiets();
                        continue;
                    }
                }
            }

            let depth = node.depth - 1 + extensions.of(node, mv) - self.after_new_best(node, best);
            let score = self.principal_variation_search(node, candidate, depth, window)?;

            best.score = best.score.max(score);
            if score > window.alpha {
                best.mv = Some(mv);
                if node.is_pv() {
                    self.principal_variations.extend(self.ply, mv);
                }
                if score >= window.beta {
                    self.update_history_by_cutoff(node, mv, score, &failures);
                    best.score = score.tempered(window.beta, node.depth.max(1));
                    break;
                }
                window.alpha = score;
            } else if failures.len() < failures.inline_size() {
                failures.push(mv);
            }
            if !best.score.is_loss() && self.has_tried_enough(node, number) {
                picker.skip_quiets();
            }
        }

        if number == 0 {
            best.score = self.score_without_moves(node);
        }
        Ok(best)
    }

    /// A later move must first prove, cheaply, that it beats alpha.
    #[doc(alias = "PVS")]
    #[inline(always)]
    pub fn principal_variation_search(
        &mut self,
        node: &Node,
        candidate: Candidate,
        mut depth: i32,
        window: Window,
    ) -> Searched {
        self.frame_mut(0).move_number = candidate.number;
        self.after_move(
            node,
            candidate.mv,
            #[inline(always)]
            |worker, child| {
                if candidate.number > 1 || !node.is_pv() {
                    let score = worker.null_window_search(
                        node,
                        candidate,
                        child,
                        &mut depth,
                        window.alpha,
                    )?;
                    if !node.is_pv() || -score <= window.alpha {
                        return Ok(score);
                    }
                }
                worker.search(child, depth, window.flipped(), NodeType::Pv)
            },
        )
    }

    /// The null-window search of `child`: reduced if the move is late, and again in full if it
    /// surprises. The score is the child's own.
    #[inline(always)]
    fn null_window_search(
        &mut self,
        node: &Node,
        candidate: Candidate,
        child: &Position,
        depth: &mut i32,
        alpha: Score,
    ) -> Searched {
        let window = Window::above(alpha).flipped();
        let Some(reduced) = self.reduced_depth(node, candidate, child, *depth) else {
            return self.search(child, *depth, window, node.expected.of_reply());
        };
        self.frame_mut(-1).reduction = *depth - reduced;
        let mut score = self.search(child, reduced, window, NodeType::Cut)?;
        self.frame_mut(-1).reduction = 0;
        if -score > alpha {
            *depth += self.re_search_adjustment(-score - alpha, *depth);
            if reduced < *depth {
                score = self.search(child, *depth, window, node.expected.of_reply())?;
            }
        }
        if -score > alpha && candidate.is_quiet {
            self.update_history_by_surprise(node);
        }
        Ok(score)
    }

    fn score_without_moves(&self, node: &Node) -> Score {
        if node.excluded.is_some() {
            node.window.alpha
        } else if node.position.is_check() {
            Score::mated_in(self.ply)
        } else {
            self.draw_score()
        }
    }
}
