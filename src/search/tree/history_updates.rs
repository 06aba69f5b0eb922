//! Updating the history tables, the correction history and the killer moves after each node.

use super::worker::Worker;
use crate::chess::Move;
use crate::search::node::{Best, Node, NodeType};
use crate::search::{Bound, Score, parameters};

impl Worker<'_> {
    /// Forgets what the cousins of this node left in its frame and those below it.
    #[inline]
    pub fn prepare_descendants(&mut self) {
        self.frame_mut(0).move_number = 0;
        self.frame_mut(1).killer = None;
        self.frame_mut(2).cutoffs = 0;
    }

    /// A quiet move that raised the static evaluation is worth trying sooner elsewhere.
    /// The idea is Stockfish's.
    #[inline]
    pub fn update_history_by_evaluation(&mut self, node: &Node) {
        let parent = self.frame(-1);
        if let (Some(from_to), Some(before), Some(after)) =
            (parent.from_to, parent.evaluation, node.evaluation)
        {
            let limit = parameters::history_evaluation_limit();
            let gain = (-after - before).clamp(-limit, limit);
            let bonus = gain * parameters::history_evaluation_weight() / 16;
            self.histories.history.reward_butterfly(from_to, bonus);
        }
    }

    /// Rewards the move that reached beta, and penalises those that were tried before it.
    pub fn update_history_by_cutoff(
        &mut self,
        node: &Node,
        best: Move,
        score: Score,
        failures: &[Move],
    ) {
        // A surprise or a wide margin teaches as much as a ply more of depth.
        let is_surprise = node.evaluation.is_some_and(|evaluation| evaluation <= node.window.alpha);
        let is_clear = score - node.window.beta > parameters::history_clear_margin();
        let depth = node.depth + i32::from(is_surprise) + i32::from(is_clear);
        let is_quiet = !node.position.is_noisy(best);
        let frame = self.frame_mut(0);
        frame.cutoffs += 1;
        if is_quiet {
            frame.killer = Some(best);
        }

        let history = &mut self.histories.history;
        let was_routine =
            is_quiet && failures.is_empty() && node.depth <= parameters::history_routine_depth();
        if !was_routine {
            history.reward(node, best, bonus(depth));
        }
        // A capture's success says nothing against the quiet moves, but any success counts against
        // the captures that were put before it. Most was expected of the earliest.
        let mut penalty = penalty(depth);
        for &failure in failures.iter().filter(|&&mv| is_quiet || node.position.is_noisy(mv)) {
            history.reward(node, failure, -penalty);
            penalty = penalty * parameters::history_next_penalty() / 128;
        }
    }

    /// A stored refutation counts for its move, and against an early quiet move that it refutes.
    /// The idea is Stockfish's.
    #[inline(always)]
    pub fn update_history_by_hash_cutoff(&mut self, node: &mut Node, score: Score) {
        let (position, parent) = (node.position, *self.frame(-1));
        if score < node.window.beta {
            return;
        }
        if let Some(mv) = node.hash_move()
            && !position.is_noisy(mv)
            && position.is_legal(mv)
        {
            node.threats = position.threats();
            let bonus = bonus(node.depth) * parameters::history_hash_share() / 128;
            self.histories.history.reward(node, mv, bonus);
        }
        if parent.from_to.is_some() && parent.move_number <= parameters::history_early_moves() {
            let earlier = self.predecessors(-1);
            let penalty = penalty(node.depth + 1) * parameters::history_hash_share() / 128;
            self.histories.history.reward_continuation(earlier, parent.piece_to, -penalty);
        }
    }

    /// A late quiet move beat alpha after all. The search is in its child. The idea is Stockfish's.
    #[inline]
    pub fn update_history_by_surprise(&mut self, node: &Node) {
        let (piece_to, bonus) = (self.frame(-1).piece_to, parameters::history_surprise_bonus());
        self.histories.history.reward_continuation(node.predecessors, piece_to, bonus);
    }

    pub fn update_history_by_result(&mut self, node: &Node, best: Best) {
        let bound = node.window.bound_of(best.score);
        match (bound, best.mv) {
            (Bound::Upper, _) => self.credit_previous_move(node, best.score),
            (Bound::Exact, Some(mv)) => self.histories.history.reward(node, mv, bonus(node.depth)),
            _ => {}
        }

        // What a capture wins is not an error of the evaluation, and a bound shows only one sign.
        let Some(evaluation) = node.evaluation else { return };
        let is_informative = match bound {
            Bound::Exact => true,
            Bound::Lower => best.score > evaluation,
            Bound::Upper => best.score < evaluation,
        };
        if is_informative && !best.mv.is_some_and(|mv| node.position.is_noisy(mv)) {
            let error = best.score - evaluation;
            self.histories.corrections.update(node.position, node.predecessors, node.depth, error);
        }
    }

    /// Nothing worked here, so the opponent's quiet move was a good one. That is news if this node
    /// was expected to refute it, or if `score` is well below what the evaluations promised.
    fn credit_previous_move(&mut self, node: &Node, score: Score) {
        let parent = *self.frame(-1);
        let Some(from_to) = parent.from_to else { return };
        let falls_short = |promised: Option<Score>| {
            promised.is_some_and(|promised| promised - score > parameters::history_clear_margin())
        };
        let surprises = i32::from(node.expected != NodeType::All)
            + i32::from(falls_short(node.evaluation))
            + i32::from(falls_short(parent.evaluation.map(|theirs| -theirs)));
        if surprises > 0 {
            let earlier = self.predecessors(-1);
            let bonus = bonus(node.depth) * surprises * parameters::history_fail_low_share() / 100;
            self.histories.history.reward_butterfly(from_to, bonus);
            self.histories.history.reward_continuation(earlier, parent.piece_to, bonus);
        }
    }
}

fn bonus(depth: i32) -> i32 {
    (parameters::history_bonus_per_ply() * depth - parameters::history_bonus_offset())
        .min(parameters::history_bonus_limit())
}

fn penalty(depth: i32) -> i32 {
    (parameters::history_penalty_per_ply() * depth - parameters::history_penalty_offset())
        .min(parameters::history_penalty_limit())
}
