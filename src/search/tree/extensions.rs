//! Singular extensions: searching a move more deeply when it is the only good one.

use super::worker::{Searched, Worker};
use crate::chess::Move;
use crate::search::node::{Node, NodeType, Window};
use crate::search::tables::Entry;
use crate::search::{Bound, Score, parameters};

pub enum Singularity {
    /// Search the move this many plies deeper; perhaps none, or fewer.
    Extend(i32),
    /// Another move reaches beta as well as the hash move, so the node needs no more proof.
    MultiCut(Score),
}

impl Worker<'_> {
    /// Only the hash move can be singular, and not so far out that extensions could go on for ever.
    #[inline(always)]
    pub fn singular_extension(&mut self, node: &Node, mv: Move) -> Searched<Singularity> {
        let may_extend = (self.ply as i32) < 2 * self.root_depth;
        let Some(entry) = node.entry.filter(|entry| may_extend && entry.best_move == Some(mv))
        else {
            return Ok(Singularity::Extend(0));
        };
        if node.depth < parameters::singular_depth() {
            Ok(Singularity::Extend(seems_singular(node, entry).into()))
        } else if is_worth_testing(node, entry) {
            self.compare_with_other_moves(node, mv, entry.score)
        } else {
            Ok(Singularity::Extend(0))
        }
    }

    /// Tests the hash move by searching all the others, at half the depth, against a lower bar.
    /// The double, triple and negative extensions follow Stockfish's.
    fn compare_with_other_moves(
        &mut self,
        node: &Node,
        mv: Move,
        stored: Score,
    ) -> Searched<Singularity> {
        let left_the_pv = node.was_pv && !node.is_pv();
        let margin = parameters::singular_margin() * node.depth * (1 + i32::from(left_the_pv)) / 16;
        let bar = stored - margin;
        let others = Node {
            depth: (node.depth - 1) / 2,
            window: Window::reaching(bar),
            expected: if node.is_pv() { NodeType::All } else { node.expected },
            excluded: Some(mv),
            ..*node
        };
        let second_best = self.search_moves(&others)?.score;

        let plies = if second_best < bar {
            let leads_by = |margin: i32| !node.is_pv() && second_best < bar - margin;
            let is_quiet = !node.position.is_noisy(mv);
            1 + i32::from(leads_by(parameters::double_extension_margin()))
                + i32::from(is_quiet && leads_by(parameters::triple_extension_margin()))
        } else if second_best >= node.window.beta && !second_best.is_decisive() && !node.is_pv() {
            return Ok(Singularity::MultiCut(second_best));
        } else if stored >= node.window.beta || node.expected == NodeType::Cut {
            -2
        } else {
            0
        };
        Ok(Singularity::Extend(plies))
    }
}

/// Too near the horizon for the test, a hash move that rescues a poor position is taken on trust.
#[inline]
fn seems_singular(node: &Node, entry: Entry) -> bool {
    let bar = node.window.alpha - parameters::shallow_singular_margin();
    node.expected == NodeType::Cut
        && entry.bound == Some(Bound::Lower)
        && node.evaluation.is_some_and(|evaluation| evaluation <= bar)
}

/// The test needs a score that the hash move is known to reach, from a search nearly as deep.
#[inline]
fn is_worth_testing(node: &Node, entry: Entry) -> bool {
    node.excluded.is_none()
        && entry.depth + 3 >= node.depth
        && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
        && !entry.score.is_decisive()
}
