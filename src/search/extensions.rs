//! Singular extensions: searching a move more deeply when it is the only good one.

use super::node::{Expected, Node, Window};
use super::worker::{Searched, Worker};
use super::{Bound, Score, parameters};
use crate::chess::Move;

pub enum Singularity {
    /// Search the move this many plies deeper; perhaps none, or fewer.
    Extend(i32),
    /// Another move reaches beta as well as the hash move, so the node needs no more proof.
    MultiCut(Score),
}

impl Worker<'_> {
    /// Tests the hash move by searching all the others, at half the depth, against a lower bar.
    #[inline(always)]
    pub fn singularity(&mut self, node: &Node, mv: Move) -> Searched<Singularity> {
        let is_worth_testing = node.depth >= parameters::singular_depth()
            && node.excluded.is_none()
            && (self.ply as i32) < 2 * self.root_depth;
        match node.entry {
            Some(entry)
                if is_worth_testing
                    && entry.best_move == Some(mv)
                    && entry.depth + 3 >= node.depth
                    && matches!(entry.bound, Some(Bound::Lower | Bound::Exact))
                    && !entry.score.is_decisive() =>
            {
                self.compare_with_other_moves(node, mv, entry.score)
            }
            _ => Ok(Singularity::Extend(self.seems_singular(node, mv).into())),
        }
    }

    /// Too near the horizon for the test, a hash move that rescues a poor position is taken on trust.
    #[inline(always)]
    fn seems_singular(&self, node: &Node, mv: Move) -> bool {
        let bar = node.window.alpha - parameters::shallow_singular_margin();
        node.depth < parameters::singular_depth()
            && node.expected == Expected::Cut
            && (self.ply as i32) < 2 * self.root_depth
            && node.evaluation.is_some_and(|evaluation| evaluation <= bar)
            && node.entry.is_some_and(|entry| {
                entry.best_move == Some(mv) && entry.bound == Some(Bound::Lower)
            })
    }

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
            expected: if node.is_pv() { Expected::All } else { node.expected },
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
        } else if stored >= node.window.beta || node.expected == Expected::Cut {
            -2
        } else {
            0
        };
        Ok(Singularity::Extend(plies))
    }
}
