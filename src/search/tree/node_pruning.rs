//! Giving up on nodes that are very unlikely to matter.

use super::reductions::PLY;
use super::worker::{Searched, Worker};
use crate::chess::{Position, Role};
use crate::search::node::{Best, Node, NodeType, Window};
use crate::search::ordering::MovePicker;
use crate::search::piece_to::PieceTo;
use crate::search::tables::Entry;
use crate::search::threats::is_harassed;
use crate::search::{Bound, Score, parameters};

/// Material is worth about this many times its exchange value to the evaluation.
pub const EVALUATION_PER_EXCHANGE_VALUE: i32 = 2;

impl Worker<'_> {
    /// A score for `node` that spares searching its moves in full, if one can be had.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node) -> Searched<Option<Score>> {
        let (Some(evaluation), Some(estimate)) = (node.evaluation, node.estimate()) else {
            return Ok(None);
        };
        self.remember_evaluation(node);
        // A guess says nothing about the length of a mate.
        if node.is_pv() || node.window.beta.is_decisive() || self.is_exhaustive {
            return Ok(None);
        }
        // After a sacrifice, the side that is being checked always looks well ahead.
        let is_hunted = self.follows_an_early_check(-2) && node.depth >= 2;
        if !is_hunted && reverse_futility_prunes(node, estimate, self.frame(-1).move_number) {
            return Ok(Some(estimate.halfway_to(node.window.beta)));
        }
        if let Some(score) = self.razoring(node, estimate)? {
            return Ok(Some(score));
        }
        if !is_hunted && let Some(score) = self.null_move_pruning(node, evaluation, estimate)? {
            return Ok(Some(score));
        }
        self.probcut(node, evaluation)
    }

    /// Razoring: this far below alpha only a capture can help, so quiescence may decide. A run of
    /// checks is the exception.
    #[inline(always)]
    fn razoring(&mut self, node: &Node, estimate: Score) -> Searched<Option<Score>> {
        let margin = parameters::razoring_base()
            + parameters::razoring_per_ply_squared() * node.depth.pow(2);
        if estimate + margin >= node.window.alpha || self.follows_an_early_check(-1) {
            return Ok(None);
        }
        self.search_captures(node.position, node.window, node.expected).map(Some)
    }

    /// If passing still reaches beta, a real move will too, unless this is zugzwang.
    #[doc(alias = "NMP")]
    #[inline(always)]
    fn null_move_pruning(
        &mut self,
        node: &Node,
        evaluation: Score,
        estimate: Score,
    ) -> Searched<Option<Score>> {
        let (position, beta) = (node.position, node.window.beta);
        let margin =
            parameters::null_move_margin() - parameters::null_move_margin_per_ply() * node.depth;
        let is_promising = node.expected == NodeType::Cut
            && node.depth >= 3
            && estimate >= beta
            && evaluation >= beta + margin;
        let may_pass =
            self.frame(-1).piece_to != PieceTo::NONE && self.ply >= self.first_ply_to_pass;
        if !is_promising || !may_pass || !has_pieces(position) {
            return Ok(None);
        }
        if estimate - beta < parameters::null_move_threat() && is_harassed(position) {
            return Ok(None);
        }
        let Some(passed) = position.pass() else { return Ok(None) };

        let depth = node.depth - null_move_reduction(node.depth, estimate - beta);
        let score = self.after_pass(position, |worker| {
            worker.search(&passed, depth, node.window.flipped(), node.expected.of_reply())
        })?;
        if score < beta || !self.verify_null_move(node, depth)? {
            return Ok(None);
        }
        // A mate that needed an illegal move is no mate.
        Ok(Some(if score.is_win() { beta } else { score }))
    }

    /// High in the tree a missed zugzwang is costly, so a null move's cutoff is checked there.
    /// The span without null moves follows Stockfish's.
    fn verify_null_move(&mut self, node: &Node, depth: i32) -> Searched<bool> {
        if node.depth < parameters::null_move_verification_depth() || self.first_ply_to_pass > 0 {
            return Ok(true);
        }
        self.first_ply_to_pass = self.ply + 1 + (3 * depth.max(0) / 4) as usize;
        let score = self.search(node.position, depth, node.window, NodeType::All);
        self.first_ply_to_pass = 0;
        Ok(score? >= node.window.beta)
    }

    /// ProbCut: a capture that beats beta by far in a shallow search would beat it in a deep one.
    fn probcut(&mut self, node: &Node, evaluation: Score) -> Searched<Option<Score>> {
        let margin = parameters::probcut_margin()
            - parameters::probcut_improving() * i32::from(node.improving);
        let target = node.window.beta + margin;
        let is_known_to_fail = |entry: Entry| {
            entry.bound.is_some() && entry.depth + 3 >= node.depth && entry.score < target
        };
        if node.depth < parameters::probcut_depth() || node.entry.is_some_and(is_known_to_fail) {
            return Ok(None);
        }

        let depth = node.depth - parameters::probcut_reduction();
        let window = Window::reaching(target).flipped();
        let mut picker = MovePicker::forcing_moves(self.cpu, node);
        while let Some(mv) = picker.next(node, &self.histories.history, self.table) {
            let needed = (target - evaluation) / EVALUATION_PER_EXCHANGE_VALUE;
            if !node.position.exchange_gains(mv, needed) {
                continue;
            }
            let score = self.after_move(node, mv, |worker, child| {
                let score = worker.search_captures(child, window, node.expected)?;
                if -score < target {
                    return Ok(score);
                }
                worker.search(child, depth, window, node.expected.of_reply())
            })?;
            if score >= target {
                self.store(node, Best { score, mv: Some(mv) }, Some(Bound::Lower), depth + 1);
                return Ok(Some(if score.is_decisive() { score } else { score - margin }));
            }
        }
        Ok(None)
    }
}

/// With only pawns, zugzwang is common and any move may be the only one.
#[inline]
pub fn has_pieces(position: &Position) -> bool {
    let pawns_and_kings = position.by_role(Role::Pawn) | position.by_role(Role::King);
    (position.by_color(position.side_to_move()) & !pawns_and_kings).any()
}

/// In plies. The `surplus` is how far the node seems to stand above beta.
#[inline]
fn null_move_reduction(depth: i32, surplus: i32) -> i32 {
    let for_depth = PLY * 64 * depth / parameters::null_move_depth_per_ply();
    let for_surplus = surplus / parameters::null_move_surplus_divisor();
    (parameters::null_move_base_reduction() + for_depth) / PLY
        + for_surplus.min(parameters::null_move_surplus_plies())
}

/// Reverse futility pruning: the opponent cannot win this much back in the plies that are left.
/// It takes less to be sure of that if their move came late in the order, and more while a piece is
/// under attack. A node that once needed a quiet move is searched.
#[doc(alias = "RFP")]
#[inline(always)]
fn reverse_futility_prunes(node: &Node, estimate: Score, their_move_number: i32) -> bool {
    let margin = parameters::reverse_futility_per_ply() * node.depth
        - parameters::reverse_futility_improving() * i32::from(node.improving)
        - parameters::reverse_futility_improvement() * node.improvement.clamp(-100, 100) / 128
        - parameters::reverse_futility_per_move() * (their_move_number.min(8) - 3)
        + parameters::reverse_futility_was_pv() * i32::from(node.was_pv)
        + node.correction.abs() * parameters::reverse_futility_correction() / 128;
    let to_spare = estimate - node.window.beta - margin.max(0);
    node.depth <= parameters::reverse_futility_depth()
        && to_spare >= 0
        && (node.hash_move().is_none() || node.hash_move_captures())
        && (to_spare >= parameters::reverse_futility_threat() || !is_harassed(node.position))
}
