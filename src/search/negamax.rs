//! The main search: fail-soft alpha-beta in negamax form, with null windows after the first move.
//!
//! It recurses through [`Worker::search`], which turns to quiescence when the depth runs out.

use std::ops::ControlFlow::{Break, Continue};

use smallvec::SmallVec;

use super::Score;
use super::extensions::Singularity;
use super::move_pruning::Verdict;
use super::node::{Best, Candidate, Expected, Node, Window};
use super::picker::Picker;
use super::worker::{Searched, Worker};
use crate::chess::{Move, Position};

impl Worker<'_> {
    /// The value of `position` to the side to move. Outside `window` it is only a bound.
    #[inline(always)]
    pub fn negamax(
        &mut self,
        position: &Position,
        depth: i32,
        window: Window,
        expected: Expected,
    ) -> Searched {
        let window = match self.apply_rules(position, window) {
            Break(score) => return Ok(score),
            Continue(window) => window,
        };

        let mut node = self.open(position, depth, window, expected);
        if let Some(score) = self.hash_cutoff(&node) {
            return Ok(score);
        }
        self.prefetch_first_moves(&node);
        self.evaluate(&mut node);
        if let Some(score) = self.tablebase_cutoff(&node) {
            return Ok(score);
        }
        self.learn_from_evaluation(&node);
        self.prepare_descendants();
        node.depth += self.hindsight(&node);

        if let Some(score) = self.prune_node(&node)? {
            return Ok(score);
        }
        node.depth -= self.no_hash_move_reduction(&node);
        node.threats = position.threats();

        let best = self.search_moves(&node)?;
        self.store(&node, best, Some(window.bound_of(best.score)), node.depth);
        self.learn_from_result(&node, best);
        Ok(best.score)
    }

    /// Tries the moves of `node`, likeliest first, until one reaches beta.
    #[inline(always)]
    pub fn try_moves(&mut self, node: &Node) -> Searched<Best> {
        let mut window = node.window;
        let mut best = Best::NONE;
        let mut picker = Picker::all_moves(node, self.frame(0).killer);
        let mut failures = SmallVec::<[Move; 32]>::new();
        let mut number = 0;

        while let Some(mv) = picker.next(node, &self.experience.history, self.table) {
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

            let extension = match self.singularity(node, mv)? {
                Singularity::Extend(plies) => plies,
                Singularity::MultiCut(score) => return Ok(Best { score, mv: None }),
            };
            let depth = node.depth - 1 + extension - self.after_new_best(node, best);
            let score = self.search_move(node, candidate, depth, window)?;

            best.score = best.score.max(score);
            if score > window.alpha {
                best.mv = Some(mv);
                if node.is_pv() {
                    self.variations.extend(self.ply, mv);
                }
                if score >= window.beta {
                    self.learn_from_cutoff(node, mv, score, &failures);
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

    /// Principal variation search: a later move must first prove, cheaply, that it beats alpha.
    #[inline(always)]
    pub fn search_move(
        &mut self,
        node: &Node,
        candidate: Candidate,
        mut depth: i32,
        window: Window,
    ) -> Searched {
        self.after_move(
            node,
            candidate.mv,
            #[inline(always)]
            |worker, child| {
                if candidate.number > 1 || !node.is_pv() {
                    let score = worker.scout(node, candidate, child, &mut depth, window.alpha)?;
                    if !node.is_pv() || -score <= window.alpha {
                        return Ok(score);
                    }
                }
                worker.search(child, depth, window.flipped(), Expected::Pv)
            },
        )
    }

    /// The null-window search of `child`: reduced if the move is late, and again in full if it
    /// surprises. The score is the child's own.
    #[inline(always)]
    fn scout(
        &mut self,
        node: &Node,
        candidate: Candidate,
        child: &Position,
        depth: &mut i32,
        alpha: Score,
    ) -> Searched {
        let window = Window::above(alpha).flipped();
        if let Some(reduced) = self.reduced_depth(node, candidate, child, *depth) {
            self.frame_mut(-1).reduction = *depth - reduced;
            let score = self.search(child, reduced, window, Expected::Cut)?;
            self.frame_mut(-1).reduction = 0;
            if -score <= alpha {
                return Ok(score);
            }
            *depth += self.second_look(-score - alpha, *depth);
            if reduced >= *depth {
                return Ok(score);
            }
        }
        self.search(child, *depth, window, node.expected.of_reply())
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
