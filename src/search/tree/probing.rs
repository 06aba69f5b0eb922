//! Probing the transposition table and the tablebases for a node, and storing its result.

use std::sync::atomic::Ordering::Relaxed;

use super::draws::LATE_HALFMOVE_CLOCK;
use super::rules::plies_before_fifty_moves;
use super::worker::Worker;
use crate::chess::{Bitboard, Position};
use crate::knowledge::Wdl;
use crate::search::node::{Best, Node, NodeType, Window};
use crate::search::tables::Entry;
use crate::search::{Bound, MAX_PLY, Score};

/// A tablebase result is stored as if searched this much deeper.
const TABLEBASE_DEPTH_BONUS: i32 = 6;

impl Worker<'_> {
    /// A node with its hash entry, not yet evaluated.
    #[inline(always)]
    pub fn open<'p>(
        &self,
        position: &'p Position,
        depth: i32,
        window: Window,
        expected: NodeType,
    ) -> Node<'p> {
        let predecessors = self.predecessors(0);
        self.histories.corrections.prefetch(position, predecessors);
        let mut entry = self.table.probe(table_key(position), self.ply);
        // Entries that feed each other in a circle put a mate further off each time round.
        if let Some(entry) = &mut entry
            && let Some(plies) = entry.score.plies_to_result()
            && plies - self.ply as i32 > plies_before_fifty_moves(position)
        {
            entry.bound = None;
        }
        Node {
            position,
            depth: depth.min(MAX_PLY as i32 - 1),
            window,
            expected,
            excluded: None,
            predecessors,
            entry,
            was_pv: expected == NodeType::Pv || entry.is_some_and(|entry| entry.was_pv),
            raw_evaluation: Score::DRAW,
            evaluation: None,
            correction: 0,
            improving: false,
            improvement: 0,
            threats: Bitboard::EMPTY,
        }
    }

    /// The stored score, if it is deep enough and settles the window. A PV node needs its line.
    #[inline(always)]
    pub fn transposition_cutoff(&self, node: &Node) -> Option<Score> {
        let entry = node.entry?;
        let settles = entry.is_at_least(node.window.beta) || entry.is_at_most(node.window.alpha);
        let is_deep_enough = entry.depth >= node.depth
            || entry.proof().is_some_and(|proof| proof.is_win() == (proof >= node.window.beta));
        (settles && !node.is_pv() && is_deep_enough).then_some(entry.score)
    }

    /// The tablebases' result, if it settles the window. It holds only for a fresh fifty-move counter.
    #[inline]
    pub fn tablebase_cutoff(&self, node: &Node) -> Option<Score> {
        let (tablebases, position) = (self.job.request.tablebases.as_ref()?, node.position);
        if position.halfmove_clock() > 0
            || position.castling_rooks().any()
            || position.occupied().count() > tablebases.max_men_at(node.depth)
        {
            return None;
        }
        let win = Score::tablebase_win_in(self.ply);
        let (score, bound) = match tablebases.probe_wdl(position)? {
            // A mate is worth more than a win, so beyond the window the search goes on to find it.
            Wdl::Win if node.window.alpha < win => (win, Bound::Lower),
            Wdl::Loss if node.window.beta > -win => (-win, Bound::Upper),
            Wdl::Draw => (self.draw_score(), Bound::Exact),
            Wdl::Win | Wdl::Loss => return None,
        };
        self.job.tablebase_hits.fetch_add(1, Relaxed);
        self.store(node, Best { score, mv: None }, Some(bound), node.depth + TABLEBASE_DEPTH_BONUS);
        Some(score)
    }

    /// The first moves to be tried are known already, so their entries can load during the evaluation.
    #[inline(always)]
    pub fn prefetch_first_moves(&self, node: &Node) {
        let killer = self.frame(0).killer.filter(|_| node.depth > 0);
        for mv in [node.hash_move(), killer].into_iter().flatten() {
            self.table.prefetch(node.position, mv);
        }
    }

    /// Stores the evaluation alone, which is dearer to compute than to look up.
    #[inline(always)]
    pub fn remember_evaluation(&self, node: &Node) {
        if node.entry.is_none() {
            self.store(node, Best { score: Score::DRAW, mv: None }, None, 0);
        }
    }

    #[inline(always)]
    pub fn store(&self, node: &Node, best: Best, bound: Option<Bound>, depth: i32) {
        let (evaluation, was_pv) = (node.raw_evaluation, node.was_pv);
        let entry =
            Entry { best_move: best.mv, score: best.score, bound, depth, evaluation, was_pv };
        self.table.store(table_key(node.position), self.ply, entry);
    }
}

/// Late in the fifty moves, each value of the counter has entries of its own.
#[inline(always)]
pub fn table_key(position: &Position) -> u64 {
    let late_plies = position.halfmove_clock().saturating_sub(LATE_HALFMOVE_CLOCK - 1);
    position.salted_key(late_plies)
}
