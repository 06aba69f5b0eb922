//! Giving up on nodes and moves that are very unlikely to matter.

use super::history::Arrival;
use super::node::{Best, Candidate, Expected, Node, Window};
use super::picker::Picker;
use super::reductions::{self, PLY};
use super::table::Entry;
use super::worker::{Searched, Worker};
use super::{Bound, Score, parameters};
use crate::chess::{Position, Role};

/// Material is worth about this many times its exchange value to the evaluation.
const EVALUATION_PER_EXCHANGE_VALUE: i32 = 2;

pub enum Verdict {
    Search,
    Skip,
    /// Skip this move and every quiet one after it.
    SkipAllQuiets,
}

impl Worker<'_> {
    /// A score for `node` that spares searching its moves in full, if one can be had.
    #[inline(always)]
    pub fn prune_node(&mut self, node: &Node) -> Searched<Option<Score>> {
        let (Some(evaluation), Some(estimate)) = (node.evaluation, node.estimate()) else {
            return Ok(None);
        };
        self.remember_evaluation(node);
        // A guess says nothing about the length of a mate.
        if node.is_pv() || node.window.beta.is_decisive() || self.is_exhaustive {
            return Ok(None);
        }
        if is_safely_above_beta(node, estimate) {
            return Ok(Some(estimate.halfway_to(node.window.beta)));
        }
        if let Some(score) = self.razor(node, estimate)? {
            return Ok(Some(score));
        }
        if let Some(score) = self.null_move(node, evaluation, estimate)? {
            return Ok(Some(score));
        }
        self.probcut(node, evaluation)
    }

    /// Razoring: this far below alpha only a capture can help, so quiescence may decide.
    #[inline(always)]
    fn razor(&mut self, node: &Node, estimate: Score) -> Searched<Option<Score>> {
        let margin = parameters::razoring_base()
            + parameters::razoring_per_ply_squared() * node.depth.pow(2);
        if estimate + margin >= node.window.alpha {
            return Ok(None);
        }
        self.search_captures(node.position, node.window, node.expected).map(Some)
    }

    /// Null move: if passing still reaches beta, a real move will too, unless this is zugzwang.
    #[inline(always)]
    fn null_move(
        &mut self,
        node: &Node,
        evaluation: Score,
        estimate: Score,
    ) -> Searched<Option<Score>> {
        let (position, beta) = (node.position, node.window.beta);
        let margin =
            parameters::null_move_margin() - parameters::null_move_margin_per_ply() * node.depth;
        let is_promising = node.expected == Expected::Cut
            && node.depth >= 3
            && estimate >= beta
            && evaluation >= beta + margin;
        let may_pass =
            self.frame(-1).arrival != Arrival::NONE && self.ply >= self.first_ply_to_pass;
        if !is_promising || !may_pass || !has_pieces(position) {
            return Ok(None);
        }
        let Some(passed) = position.pass() else { return Ok(None) };

        let depth = node.depth
            - parameters::null_move_reduction()
            - node.depth / parameters::null_move_depth_divisor()
            - ((estimate - beta) / parameters::null_move_surplus_divisor()).min(3);
        let score = self.after_pass(position, |worker| {
            worker.search(&passed, depth, node.window.flipped(), node.expected.of_reply())
        })?;
        if score < beta || !self.holds_without_passing(node, depth)? {
            return Ok(None);
        }
        // A mate that needed an illegal move is no mate.
        Ok(Some(if score.is_win() { beta } else { score }))
    }

    /// High in the tree a missed zugzwang is costly, so a null move's cutoff is checked there.
    fn holds_without_passing(&mut self, node: &Node, depth: i32) -> Searched<bool> {
        if node.depth < parameters::null_move_verification_depth() || self.first_ply_to_pass > 0 {
            return Ok(true);
        }
        self.first_ply_to_pass = self.ply + 1 + (3 * depth.max(0) / 4) as usize;
        let score = self.search(node.position, depth, node.window, Expected::All);
        self.first_ply_to_pass = 0;
        Ok(score? >= node.window.beta)
    }

    /// ProbCut: a capture that beats beta by far in a shallow search would beat it in a deep one.
    fn probcut(&mut self, node: &Node, evaluation: Score) -> Searched<Option<Score>> {
        let margin = parameters::probcut_margin()
            - parameters::probcut_improving() * i32::from(node.improving);
        let target = node.window.beta + margin;
        let is_known_to_fail = |entry: Entry| {
            entry.bound.is_some() && entry.depth + 3 >= node.depth && entry.score < target
        };
        if node.depth < parameters::probcut_depth() || node.entry.is_some_and(is_known_to_fail) {
            return Ok(None);
        }

        let depth = node.depth - parameters::probcut_reduction();
        let window = Window::reaching(target).flipped();
        let mut picker = Picker::forcing_moves(node);
        while let Some(mv) = picker.next(node, &self.experience.history, self.table) {
            let needed = (target - evaluation) / EVALUATION_PER_EXCHANGE_VALUE;
            if !node.position.exchange_gains(mv, needed) {
                continue;
            }
            let score = self.after_move(node, mv, |worker, child| {
                let score = worker.search_captures(child, window, node.expected)?;
                if -score < target {
                    return Ok(score);
                }
                worker.search(child, depth, window, node.expected.of_reply())
            })?;
            if score >= target {
                self.store(node, Best { score, mv: Some(mv) }, Some(Bound::Lower), depth + 1);
                return Ok(Some(if score.is_decisive() { score } else { score - margin }));
            }
        }
        Ok(None)
    }

    /// Whether a move is worth searching, given that one which does not lose is already known.
    #[inline(always)]
    pub fn judge_move(&self, node: &Node, candidate: Candidate, alpha: Score) -> Verdict {
        if !self.may_prune_moves(node) {
            return Verdict::Search;
        }
        let reduction = reductions::base(node, candidate) / PLY;
        let likely_depth = (node.depth - 1 - reduction + candidate.history / 8192).max(0);
        if candidate.is_quiet {
            if is_too_late(node, candidate.number)
                || is_futile(node, candidate, likely_depth, alpha)
            {
                return Verdict::SkipAllQuiets;
            }
            if has_bad_history(node, candidate) {
                return Verdict::Skip;
            }
        } else if captures_too_little(node, candidate, likely_depth, alpha) {
            return Verdict::Skip;
        }
        if loses_too_much(node, candidate, likely_depth) { Verdict::Skip } else { Verdict::Search }
    }

    /// Whether the next quiet move would come too late, which may spare listing them at all.
    #[inline(always)]
    pub fn has_tried_enough(&self, node: &Node, moves: i32) -> bool {
        self.may_prune_moves(node) && is_too_late(node, moves + 1)
    }

    #[inline(always)]
    fn may_prune_moves(&self, node: &Node) -> bool {
        !self.is_exhaustive && has_pieces(node.position)
    }
}

/// With only pawns, zugzwang is common and any move may be the only one.
#[inline]
fn has_pieces(position: &Position) -> bool {
    let pawns_and_kings = position.by_role(Role::Pawn) | position.by_role(Role::King);
    (position.by_color(position.side_to_move()) & !pawns_and_kings).any()
}

/// Reverse futility: the opponent cannot win this much back in the plies that are left.
#[inline]
fn is_safely_above_beta(node: &Node, estimate: Score) -> bool {
    let margin = parameters::reverse_futility_per_ply() * node.depth
        - parameters::reverse_futility_improving() * i32::from(node.improving)
        + node.correction.abs() / 2;
    node.depth <= parameters::reverse_futility_depth() && estimate - margin >= node.window.beta
}

/// Late move pruning: with good ordering, the best move is seldom this far down the list.
#[inline]
fn is_too_late(node: &Node, number: i32) -> bool {
    let worth_trying = parameters::late_move_base() + node.depth.pow(2);
    number > if node.improving { worth_trying } else { worth_trying / 2 }
}

/// Futility: a quiet move will not make up this much in the plies that are left.
#[inline]
fn is_futile(node: &Node, candidate: Candidate, likely_depth: i32, alpha: Score) -> bool {
    let margin = parameters::futility_base()
        + parameters::futility_per_ply() * likely_depth
        + candidate.history / parameters::futility_history_divisor();
    likely_depth <= parameters::futility_depth()
        && node.evaluation.is_some_and(|evaluation| evaluation + margin <= alpha)
        && !node.position.checks_directly(candidate.mv)
}

/// Futility for captures: even if the victim comes free, alpha is out of reach.
#[inline]
fn captures_too_little(node: &Node, candidate: Candidate, likely_depth: i32, alpha: Score) -> bool {
    let margin = parameters::capture_futility_base()
        + parameters::capture_futility_per_ply() * likely_depth
        + EVALUATION_PER_EXCHANGE_VALUE * node.position.immediate_gain(candidate.mv)
        + candidate.history / parameters::futility_history_divisor();
    likely_depth <= parameters::futility_depth()
        && node.evaluation.is_some_and(|evaluation| evaluation + margin <= alpha)
        && !node.position.checks_directly(candidate.mv)
}

/// History pruning: the move has failed again and again in positions like this.
#[inline]
fn has_bad_history(node: &Node, candidate: Candidate) -> bool {
    node.depth <= parameters::history_pruning_depth()
        && candidate.history < -parameters::history_pruning_per_ply() * node.depth
}

/// Exchange pruning: the move gives away more than a search this shallow can justify.
#[inline]
fn loses_too_much(node: &Node, candidate: Candidate, likely_depth: i32) -> bool {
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
