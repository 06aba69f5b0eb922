//! The root of the tree, which keeps its own list of moves from one iteration to the next.

use std::cmp::Reverse;

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;

use super::worker::{Searched, Worker};
use crate::chess::Move;
use crate::search::node::{Best, NodeType, Window};
use crate::search::{Bound, CurrentMove, Line, Request, Score};

pub struct RootMove {
    /// The latest line that begins with this move. Its score is stale unless the move is in front.
    pub line: Line,
    /// The nodes spent on it in all iterations.
    pub nodes: u64,
}

impl RootMove {
    pub fn mv(&self) -> Move {
        self.line.moves[0]
    }
}

/// The moves of a request, in the order that breaks ties.
///
/// A move takes the lead only by a strictly better score, so of several equal moves the first one
/// wins, and shuffling makes that a fair draw. Choosing afterwards would not do: a move that failed
/// low may show the best score while being far worse.
pub fn root_moves(request: &Request, score: Score) -> Vec<RootMove> {
    let mut moves = request.position.legal_moves();
    moves.retain(|mv| request.root_moves.contains(mv));
    if let Some(seed) = request.tie_break_seed {
        moves.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    }
    let line = |mv| Line { score, bound: Bound::Exact, moves: vec![mv] };
    moves.into_iter().map(|mv| RootMove { line: line(mv), nodes: 0 }).collect()
}

/// The moves that took longest to refute are the likeliest to take the lead.
pub fn order_by_effort(moves: &mut [RootMove]) {
    moves.sort_by_key(|root_move| Reverse(root_move.nodes));
}

impl Worker<'_> {
    /// Searches `moves` and brings the best to the front, even if the search is then stopped.
    pub fn search_root(&mut self, moves: &mut [RootMove], depth: i32, window: Window) -> Searched {
        let position = &self.job.request.position;
        let mut node = self.open(position, depth, window, NodeType::Pv);
        self.evaluate(&mut node);
        self.prepare_descendants();
        node.threats = position.threats();

        let mut best = Best::NONE;
        for index in 0..moves.len() {
            self.publish_current_move(moves[index].mv(), moves.len() - index - 1);
            let window = Window { alpha: window.alpha.max(best.score), ..window };
            let candidate = self.candidate(&node, moves[index].mv(), index as i32 + 1);
            let nodes_before = self.nodes;
            let score = self.principal_variation_search(&node, candidate, depth - 1, window)?;
            moves[index].nodes += self.nodes - nodes_before;

            best.score = best.score.max(score);
            if score > window.alpha {
                best.mv = Some(candidate.mv);
                self.principal_variations.extend(0, candidate.mv);
                let line = &mut moves[index].line;
                (line.score, line.bound) = (score, window.bound_of(score));
                // A line that failed high breaks off early, and the last exact one says more.
                if line.bound == Bound::Exact || line.moves.len() == 1 {
                    line.moves = self.principal_variations.at_root();
                }
                moves[..=index].rotate_right(1);
                if score >= window.beta {
                    break;
                }
            }
        }
        // For a later search from before this position, as when a game is analysed backwards.
        if moves.len() == position.count_moves() as usize {
            self.store(&node, best, Some(window.bound_of(best.score)), depth);
        }
        Ok(best.score)
    }

    /// Only the main thread's move is shown.
    fn publish_current_move(&self, mv: Move, moves_left: usize) {
        if self.time_manager.is_some() {
            let (depth, total) = (self.root_depth as u32, self.job.request.root_moves.len());
            let current = CurrentMove { depth, mv, number: total - moves_left, total };
            self.job.signals.set_current_move(Some(current));
        }
    }
}
