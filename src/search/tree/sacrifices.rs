//! Where pruning takes more care, to find sacrifices: at checks in the first plies. Further out that
//! costs more than it gains.

use super::worker::Worker;
use crate::chess::Move;
use crate::search::node::Node;
use crate::search::parameters;
use crate::search::piece_to::PieceTo;

impl Worker<'_> {
    #[inline(always)]
    pub fn is_an_early_check(&self, node: &Node, mv: Move) -> bool {
        self.is_near_the_root() && node.position.checks_directly(mv)
    }

    /// Whether the ancestor at `offset` was in check, and this node is near the root.
    #[inline(always)]
    pub fn follows_an_early_check(&self, offset: isize) -> bool {
        let ancestor = self.frame(offset);
        self.is_near_the_root()
            && ancestor.evaluation.is_none()
            && ancestor.piece_to != PieceTo::NONE
    }

    #[inline(always)]
    fn is_near_the_root(&self) -> bool {
        self.ply as i32 <= parameters::sacrifice_plies()
    }
}
