//! Keeping a mate once it is proved.
//!
//! A forced mate is true at any depth, but pruning can hide it from a later search, even a deeper
//! one. So a stored mate gives way only to a faster one, and a mate that was announced stays.

use super::worker::Worker;
use crate::search::node::{Best, Node};
use crate::search::{Bound, Score};

impl Worker<'_> {
    /// The stored proof, if the search of `node` found nothing better than `score` to replace it.
    #[inline(always)]
    pub fn uphold_proof(&mut self, node: &Node, score: Score) -> Option<Score> {
        let proof = node.entry?.proof()?;
        let is_replaced = if proof.is_win() {
            score >= proof && score > node.window.alpha
        } else {
            score <= proof && score < node.window.beta
        };
        if is_replaced || node.is_pv() && !self.show_proof(node, proof) {
            return None;
        }
        self.store(node, Best { score: proof, mv: None }, Some(Bound::Exact), node.depth);
        Some(proof)
    }

    /// Captures alone would not better it.
    #[inline(always)]
    pub fn proof_at_the_horizon(&mut self, node: &Node) -> Option<Score> {
        node.entry?.proof().filter(|&proof| !node.is_pv() || self.show_proof(node, proof))
    }

    /// Ends the principal variation with the proof's move. False if the entry is another position's,
    /// which must never announce a mate.
    #[cold]
    fn show_proof(&mut self, node: &Node, proof: Score) -> bool {
        let position = node.position;
        let evaluation =
            if position.is_check() { Score::DRAW } else { self.evaluator.evaluate(position) };
        if node.entry.is_none_or(|entry| entry.evaluation != evaluation) {
            return false;
        }
        self.principal_variations.clear(self.ply);
        if let Some(mv) = node.hash_move().filter(|&mv| proof.is_win() && position.is_legal(mv)) {
            self.principal_variations.clear(self.ply + 1);
            self.principal_variations.extend(self.ply, mv);
        }
        true
    }
}
