//! Late move reductions (LMR), and other ways to search the unpromising less deeply.

use std::sync::LazyLock;

use super::worker::Worker;
use crate::chess::Position;
use crate::search::node::{Best, Candidate, Node, NodeType};
use crate::search::parameters;

/// Reductions add up in fractions of a ply, and are rounded once.
pub const PLY: i32 = 1024;

/// Natural logarithms, times 32.
static LOGARITHMS: LazyLock<[i32; 64]> =
    LazyLock::new(|| std::array::from_fn(|n| (32.0 * (n.max(1) as f64).ln()).round() as i32));

/// Late move reduction: it grows slowly with the depth and with the move's place in the order.
#[doc(alias = "LMR")]
#[inline]
pub fn late_move_reduction(node: &Node, candidate: Candidate) -> i32 {
    let logarithms = &*LOGARITHMS;
    let log = |n: i32| logarithms[n.clamp(0, 63) as usize];
    let constant = if candidate.is_quiet {
        parameters::reduction_quiet_base()
    } else {
        parameters::reduction_noisy_base()
    };
    constant + parameters::reduction_growth() * log(node.depth) * log(candidate.number) / (32 * 32)
}

impl Worker<'_> {
    /// The depth for a first look at `child`, if its move comes late enough to be doubted.
    #[inline(always)]
    pub fn reduced_depth(
        &self,
        node: &Node,
        candidate: Candidate,
        child: &Position,
        depth: i32,
    ) -> Option<i32> {
        let trusted_moves = if self.ply == 1 { 2 } else { 1 };
        if node.depth < 2 || candidate.number <= trusted_moves || self.is_exhaustive {
            return None;
        }
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let reduction = late_move_reduction(node, candidate)
            + when(node.expected == NodeType::Cut, parameters::reduction_cut_node())
            + when(
                node.expected == NodeType::Cut && node.hash_move().is_none(),
                parameters::reduction_no_hash_move(),
            )
            + when(!node.improving, parameters::reduction_not_improving())
            + when(node.hash_move_captures(), parameters::reduction_noisy_hash_move())
            + when(self.frame(0).cutoffs > 2, parameters::reduction_many_cutoffs())
            - when(node.was_pv, parameters::reduction_was_pv())
            - when(node.is_pv(), parameters::reduction_pv())
            - when(child.is_check(), parameters::reduction_check())
            - when(node.position.is_check(), parameters::reduction_evasion())
            - (candidate.number - 5) * parameters::reduction_per_move()
            - node.correction.abs() * parameters::reduction_correction_weight() / 16
            - PLY * candidate.history / parameters::reduction_history_per_ply();
        Some((depth - reduction / PLY).min(depth + 1).max(1))
    }

    /// A reduced move that beat alpha by `surplus` is searched again: a ply deeper if it won
    /// easily, a ply less if it scraped by. The idea is Stockfish's.
    #[inline]
    pub fn re_search_adjustment(&self, surplus: i32, depth: i32) -> i32 {
        let for_depth = parameters::deeper_margin_per_ply() * depth / 16;
        let is_easy = surplus > parameters::deeper_margin() + for_depth;
        let is_narrow = surplus < parameters::shallower_margin() && depth > 1 && self.ply > 1;
        i32::from(is_easy) - i32::from(is_narrow)
    }

    /// Once a move has raised alpha, the rest are less likely to, and get a ply less.
    #[inline]
    pub fn after_new_best(&self, node: &Node, best: Best) -> i32 {
        let depths = 3..=parameters::new_best_depth();
        let applies = best.mv.is_some() && depths.contains(&node.depth) && !self.is_exhaustive;
        i32::from(applies && !best.score.is_decisive())
    }

    /// A node that should have a good move but has none on record is searched a ply less; if it
    /// matters, the next iteration finds one waiting.
    #[doc(alias = "IIR")]
    #[inline]
    pub fn internal_iterative_reduction(&self, node: &Node) -> i32 {
        let lacks_move = node.expected != NodeType::All && node.hash_move().is_none();
        i32::from(lacks_move && node.depth >= parameters::no_hash_move_depth())
    }

    /// Revises the parent's reduction by a ply, now that the evaluation shows what its move did.
    /// The idea is Stockfish's.
    #[inline]
    pub fn hindsight(&self, node: &Node) -> i32 {
        let parent = self.frame(-1);
        let (Some(before), Some(after)) = (parent.evaluation, node.evaluation) else { return 0 };
        let our_gain = after - -before;
        if parent.reduction >= parameters::hindsight_extension_reduction() && our_gain < 0 {
            return 1;
        }
        let was_poor = our_gain > parameters::hindsight_reduction_margin();
        -i32::from(parent.reduction > 0 && was_poor && node.depth >= 2 && !node.is_pv())
    }
}
