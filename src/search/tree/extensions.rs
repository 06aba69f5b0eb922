//! Extensions: searching a node's moves more deeply when its hash move is the only good one, or
//! the principal variation needs it.

use std::ops::ControlFlow::{self, Break, Continue};

use super::worker::{Searched, Worker};
use crate::chess::Move;
use crate::search::node::{Node, NodeType, Window};
use crate::search::tables::Entry;
use crate::search::{Bound, Score, parameters};

/// The plies to add to the depth of a node's moves. They may be negative.
#[derive(Clone, Copy, Default)]
pub struct Extensions {
    hash_move: i32,
    other_moves: i32,
}

impl Extensions {
    #[inline(always)]
    pub fn of(self, node: &Node, mv: Move) -> i32 {
        if node.hash_move() == Some(mv) { self.hash_move } else { self.other_moves }
    }
}

impl Worker<'_> {
    /// Breaks with a score if another move reaches beta as well as the hash move (multi-cut).
    #[inline(always)]
    pub fn extensions(&mut self, node: &Node) -> Searched<ControlFlow<Score, Extensions>> {
        // Far from the root, extensions could go on for ever.
        let may_extend = node.excluded.is_none() && (self.ply as i32) < 2 * self.root_depth;
        let (Some(entry), Some(mv), true) = (node.entry, node.hash_move(), may_extend) else {
            return Ok(Continue(Extensions::default()));
        };
        let is_deep = node.depth >= parameters::singular_depth();
        let mut plies = 0;
        if !is_deep {
            plies = seems_singular(node, entry).into();
        } else if is_worth_testing(node, entry) && node.position.is_legal(mv) {
            plies = match self.compare_with_other_moves(node, mv, entry.score)? {
                Break(score) => return Ok(Break(score)),
                Continue(plies) => plies,
            };
        }
        if plies == 0 && node.is_pv() {
            plies = (self.takes_back(node, mv) || self.ends_a_known_line(node, entry)).into();
        }
        // If the only good move fails after all, much depends on the rest. The idea is Stockfish's.
        Ok(Continue(Extensions { hash_move: plies, other_moves: (is_deep && plies > 0).into() }))
    }

    #[inline(always)]
    fn takes_back(&self, node: &Node, mv: Move) -> bool {
        let parent = self.frame(-1);
        parent.from_to.is_none()
            && parent.piece_to.is_on(mv.to())
            && node.position.is_legal(mv)
            && node.position.is_noisy(mv)
    }

    /// Whether the hash move would drop into quiescence, though an earlier search saw further.
    /// The idea is Stockfish's.
    #[inline(always)]
    fn ends_a_known_line(&self, node: &Node, entry: Entry) -> bool {
        node.depth == 1 && entry.depth > 1 && self.root_depth >= parameters::known_line_root_depth()
    }

    /// Tests the hash move by searching all the others, at half the depth, against a lower bar.
    /// Continues with its extension. The double, triple and negative ones follow Stockfish's.
    fn compare_with_other_moves(
        &mut self,
        node: &Node,
        mv: Move,
        stored: Score,
    ) -> Searched<ControlFlow<Score, i32>> {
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
            let for_doubt = node.correction.abs() * parameters::extension_correction() / 128;
            let for_pv = i32::from(node.is_pv()) * parameters::extension_pv_margin();
            let leads_by = |margin: i32| second_best < bar - (margin + for_pv - for_doubt);
            let is_quiet = !node.position.is_noisy(mv);
            1 + i32::from(leads_by(parameters::double_extension_margin()))
                + i32::from(is_quiet && leads_by(parameters::triple_extension_margin()))
        } else if second_best >= node.window.beta && !second_best.is_decisive() && !node.is_pv() {
            return Ok(Break(second_best));
        } else if stored >= node.window.beta || node.expected == NodeType::Cut {
            -2
        } else {
            0
        };
        Ok(Continue(plies))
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
    entry.depth + 3 >= node.depth
        && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
        && !entry.score.is_decisive()
}
