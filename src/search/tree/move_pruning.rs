//! Skipping moves that are very unlikely to matter.

use super::node_pruning::{EVALUATION_PER_EXCHANGE_VALUE, has_pieces};
use super::reductions::{PLY, late_move_reduction};
use super::worker::Worker;
use crate::search::node::{Candidate, Node};
use crate::search::{Score, parameters};

pub enum Verdict {
    Search,
    Skip,
    /// Skip this move and every quiet one after it.
    SkipAllQuiets,
}

impl Worker<'_> {
    /// Whether a move is worth searching, given that one which does not lose is already known.
    #[inline(always)]
    pub fn judge_move(&self, node: &Node, candidate: Candidate, alpha: Score) -> Verdict {
        if !self.may_prune_moves(node) {
            return Verdict::Search;
        }
        let reduction = late_move_reduction(node, candidate) / PLY;
        let merit = candidate.history / parameters::likely_depth_history_divisor();
        let likely_depth = (node.depth - 1 - reduction + merit).max(0);
        if candidate.is_quiet {
            if late_move_prunes(node, candidate.number) {
                return Verdict::SkipAllQuiets;
            }
            if futility_prunes(node, candidate, likely_depth, alpha) {
                // In a run of checks, the next one may come later in the order.
                let looks_on = self.follows_an_early_check(-1);
                return if looks_on { Verdict::Skip } else { Verdict::SkipAllQuiets };
            }
            if history_prunes(node, candidate) {
                return Verdict::Skip;
            }
        } else if futility_prunes(node, candidate, likely_depth, alpha) {
            return Verdict::Skip;
        }
        let may_sacrifice = self.is_an_early_check(node, candidate.mv);
        if !may_sacrifice && static_exchange_prunes(node, candidate, likely_depth) {
            Verdict::Skip
        } else {
            Verdict::Search
        }
    }

    /// Whether the next quiet move would come too late, which may spare listing them at all.
    #[inline(always)]
    pub fn has_tried_enough(&self, node: &Node, moves: i32) -> bool {
        self.may_prune_moves(node) && late_move_prunes(node, moves + 1)
    }

    #[inline(always)]
    fn may_prune_moves(&self, node: &Node) -> bool {
        !self.is_exhaustive && has_pieces(node.position)
    }
}

/// Late move pruning: with good ordering, the best move is seldom this far down the list.
/// The count follows Stockfish's, and shrinks as the evaluation falls below alpha.
#[doc(alias = "LMP")]
#[inline]
fn late_move_prunes(node: &Node, number: i32) -> bool {
    let worth_trying = parameters::late_move_count()
        + parameters::late_move_count_per_ply_squared() * node.depth.pow(2);
    let lead =
        node.evaluation.map_or(0, |evaluation| evaluation - node.window.alpha).clamp(-80, 80);
    let worth_trying =
        worth_trying + worth_trying * (lead * parameters::late_move_lead_weight() / 128) / 128;
    let share = if node.improving { 128 } else { parameters::late_move_share_not_improving() };
    number * 256 > worth_trying / 128 * share
}

/// Futility pruning: the move will not make up this much in the plies that are left, even if what
/// it captures comes free.
#[inline(always)]
fn futility_prunes(node: &Node, candidate: Candidate, likely_depth: i32, alpha: Score) -> bool {
    let gain = if candidate.is_quiet {
        parameters::futility_base() + parameters::futility_per_ply() * likely_depth
    } else {
        parameters::capture_futility_base()
            + parameters::capture_futility_per_ply() * likely_depth
            + EVALUATION_PER_EXCHANGE_VALUE * node.position.immediate_gain(candidate.mv)
    };
    let margin = gain + candidate.history / parameters::futility_history_divisor();
    likely_depth <= parameters::futility_depth()
        && node.evaluation.is_some_and(|evaluation| evaluation + margin <= alpha)
        && !node.position.checks_directly(candidate.mv)
}

/// History pruning: the move has failed again and again in positions like this, and this one needs more.
#[inline]
fn history_prunes(node: &Node, candidate: Candidate) -> bool {
    node.depth <= parameters::history_pruning_depth()
        && candidate.history < -parameters::history_pruning_per_ply() * node.depth
        && node.evaluation.is_some_and(|evaluation| evaluation <= node.window.alpha)
}

/// Static exchange pruning: the move gives away more than a search this shallow can justify.
#[inline(always)]
fn static_exchange_prunes(node: &Node, candidate: Candidate, likely_depth: i32) -> bool {
    let (from, to) = (candidate.mv.from(), candidate.mv.to());
    if !node.threats.contains(to) && !node.threats.contains(from) {
        return false;
    }
    let allowance = if candidate.is_quiet {
        parameters::quiet_exchange_per_ply_squared() * likely_depth.pow(2)
    } else {
        parameters::noisy_exchange_per_ply() * node.depth
            + candidate.history / parameters::noisy_exchange_history_divisor()
    };
    !node.position.exchange_gains(candidate.mv, -allowance.max(0))
}
