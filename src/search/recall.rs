//! What is known of a position without searching it: by rule, from the hash table, from the
//! tablebases and from the static evaluation.

use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::atomic::Ordering::Relaxed;

use super::node::{Best, Expected, Node, Window};
use super::table::Entry;
use super::worker::Worker;
use super::{Bound, MAX_PLY, Score};
use crate::chess::{Bitboard, Color, Position};
use crate::knowledge::{Wdl, bishop_and_knight};

/// The key ignores the fifty-move counter, so from here on a stored score may have missed the draw.
const LATE_HALFMOVE_CLOCK: u16 = 90;
/// A tablebase result is stored as if searched this much deeper.
const TABLEBASE_DEPTH_BONUS: i32 = 6;

impl Worker<'_> {
    /// The score if the rules alone decide it, or else the part of `window` that they leave open.
    #[inline(always)]
    pub fn apply_rules(
        &mut self,
        position: &Position,
        window: Window,
    ) -> ControlFlow<Score, Window> {
        if self.is_draw(position) {
            return Break(self.draw_score());
        }
        if let Some(winner) = bishop_and_knight::owner(position) {
            return Break(self.bishop_and_knight_score(position, winner));
        }
        if self.ply >= MAX_PLY {
            return Break(self.evaluator.evaluate(position));
        }
        // No line from here can beat a mate that was found nearer the root.
        let mut alpha = window.alpha.max(Score::mated_in(self.ply));
        let beta = window.beta.min(Score::mate_in(self.ply + 1));
        // An open window is left alone: its line must show the repetition, move by move.
        if beta == alpha + 1 && beta <= self.draw_score() && self.can_repeat(position) {
            alpha = self.draw_score();
        }
        if alpha >= beta { Break(alpha) } else { Continue(Window { alpha, beta }) }
    }

    #[cold]
    fn bishop_and_knight_score(&self, position: &Position, winner: Color) -> Score {
        let plies = bishop_and_knight::plies_to_mate(position, winner);
        match plies.filter(|&plies| plies <= plies_before_fifty_moves(position)) {
            None => self.draw_score(),
            Some(plies) if position.side_to_move() == winner => {
                Score::mate_in(self.ply + plies as usize)
            }
            Some(plies) => Score::mated_in(self.ply + plies as usize),
        }
    }

    /// A node with its hash entry, not yet evaluated.
    #[inline(always)]
    pub fn open<'p>(
        &self,
        position: &'p Position,
        depth: i32,
        window: Window,
        expected: Expected,
    ) -> Node<'p> {
        let predecessors = self.predecessors();
        self.experience.corrections.prefetch(position, predecessors);
        let mut entry = self.table.probe(position.key(), self.ply);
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
            was_pv: expected == Expected::Pv || entry.is_some_and(|entry| entry.was_pv),
            raw_evaluation: Score::DRAW,
            evaluation: None,
            correction: 0,
            improving: false,
            threats: Bitboard::EMPTY,
        }
    }

    /// The stored score, if it is deep enough and settles the window. A PV node needs its line.
    #[inline(always)]
    pub fn hash_cutoff(&self, node: &Node) -> Option<Score> {
        let entry = node.entry?;
        let settles = entry.is_at_least(node.window.beta) || entry.is_at_most(node.window.alpha);
        let is_sound = node.position.halfmove_clock() < LATE_HALFMOVE_CLOCK;
        (settles && is_sound && !node.is_pv() && entry.depth >= node.depth).then_some(entry.score)
    }

    /// The tablebases' result, if it settles the window. It holds only for a fresh fifty-move counter.
    #[inline]
    pub fn tablebase_cutoff(&self, node: &Node) -> Option<Score> {
        let (tablebases, position) = (self.job.request.tablebases.as_ref()?, node.position);
        if position.halfmove_clock() > 0
            || position.castling_rooks().any()
            || position.occupied().count() > tablebases.max_men()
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

    /// Gives `node` its static evaluation, unless it is in check.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &mut Node) {
        let position = node.position;
        if !position.is_check() {
            node.raw_evaluation = match node.entry {
                Some(entry) => entry.evaluation,
                None => self.evaluator.evaluate(position),
            };
            node.correction = self.experience.corrections.get(node);
            let faded = fade_towards_fifty_moves(node.raw_evaluation.value(), position);
            let evaluation = Score::from_centipawns(faded + node.correction);
            let earlier = self.frame(-2).evaluation.or(self.frame(-4).evaluation);
            node.improving = earlier.is_none_or(|earlier| evaluation > earlier);
            node.evaluation = Some(evaluation);
        }
        self.frame_mut(0).evaluation = node.evaluation;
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
        self.table.store(node.position.key(), self.ply, entry);
    }
}

#[inline]
fn plies_before_fifty_moves(position: &Position) -> i32 {
    (100 - i32::from(position.halfmove_clock())).max(0)
}

/// An advantage that makes no progress is worth less and less. A huge one fades no faster than a
/// large one, or the fading would drown the small steps that drive a bare king to its corner.
#[inline]
fn fade_towards_fifty_moves(evaluation: i32, position: &Position) -> i32 {
    evaluation - evaluation.clamp(-800, 800) * i32::from(position.halfmove_clock().min(100)) / 200
}
