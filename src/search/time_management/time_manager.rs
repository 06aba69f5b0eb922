//! Deciding when a search has had enough.
//!
//! The soft limit of its allocation stretches or shrinks with how settled the best move seems.

use std::time::Instant;

use super::allocation::{Allocation, share};
use crate::chess::Move;
use crate::search::job::Job;
use crate::search::{Score, parameters};

/// What a finished iteration says about how hard the position is.
#[derive(Clone, Copy)]
pub struct Iteration {
    pub depth: u32,
    /// The plies of its longest line.
    pub selective_depth: u32,
    pub best_move: Move,
    pub score: Score,
    /// The share of all nodes that went to the best move.
    pub best_move_effort: f64,
    /// There is one move, so no depth can change the choice.
    pub is_forced: bool,
}

#[derive(Default)]
pub struct TimeManager {
    /// None until the clock starts, which for a pondering search is at the hit.
    allocation: Option<Allocation>,
    latest: Option<Iteration>,
    /// Whether `latest` has yet to be held against the allocation.
    is_due_for_review: bool,
    /// Iterations in a row with the same best move.
    stability: u32,
    recent_score: f64,
}

impl TimeManager {
    pub fn record(&mut self, iteration: Iteration) {
        let score = f64::from(iteration.score.value());
        match self.latest.replace(iteration) {
            Some(previous) => {
                let is_same = previous.best_move == iteration.best_move;
                self.stability = if is_same { self.stability + 1 } else { 0 };
                self.recent_score += (f64::from(previous.score.value()) - self.recent_score) / 3.0;
            }
            None => self.recent_score = score,
        }
        self.is_due_for_review = true;
    }

    /// How many more nodes may be searched: none if the search must stop now.
    pub fn nodes_allowed(&mut self, job: &Job, nodes: u64) -> u64 {
        if self.allocation.is_none() {
            let start = job.signals.clock_start();
            self.allocation =
                start.map(|&(started, limits)| Allocation::new(started, limits, &job.request));
        }
        let Some(allocation) = self.allocation else { return u64::MAX };
        if allocation.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return 0;
        }
        // Only the clock may cut depth 1 short, since until its end the move is a random one.
        let Some(latest) = self.latest else { return u64::MAX };
        if std::mem::take(&mut self.is_due_for_review) {
            // Time spent pondering has done its work, and counts towards the soft limit.
            let spent = match allocation.limits.node_rate {
                Some(rate) => nodes as f64 / rate.max(1) as f64,
                None => job.began.min(allocation.started).elapsed().as_secs_f64(),
            };
            if self.is_satisfied(&allocation, latest, spent) {
                return 0;
            }
        }
        allocation.nodes.saturating_sub(nodes)
    }

    fn is_satisfied(&self, allocation: &Allocation, latest: Iteration, seconds_spent: f64) -> bool {
        let limits = allocation.limits;
        let mate = latest.score.moves_to_mate();
        let is_timed = limits.clock.is_some() || limits.move_time.is_some();
        // Pruning can hide a faster mate for some plies, but not for this many.
        // A mate beyond the longest line was looked up. Going deeper would spend seconds on the
        // lines that leave the solved ending, with the answer already known.
        let is_mate_settled = mate.map(i32::unsigned_abs).is_some_and(|moves| {
            let is_looked_up = latest.selective_depth < moves;
            latest.depth > 10 + if is_looked_up { latest.selective_depth } else { 6 * moves }
        });
        limits.depth.is_some_and(|depth| latest.depth >= depth)
            || limits.mate.zip(mate).is_some_and(|(most, moves)| moves.unsigned_abs() <= most)
            || is_timed && (latest.is_forced || is_mate_settled)
            || allocation
                .soft
                .is_some_and(|soft| seconds_spent >= soft.as_secs_f64() * self.doubt(latest))
    }

    /// The factor on the soft limit. It is high if other moves are hard to refute, if the best move
    /// has just changed, or if the score is falling.
    fn doubt(&self, latest: Iteration) -> f64 {
        let rivalry = share(parameters::time_effort_base())
            - share(parameters::time_effort_weight()) * latest.best_move_effort;
        let (stable, unstable) =
            (share(parameters::time_stable()), share(parameters::time_unstable()));
        let kept = share(parameters::time_instability_kept()).powi(self.stability as i32);
        let instability = stable + (unstable - stable) * kept;
        let fall = self.recent_score - f64::from(latest.score.value());
        let worry = (1.0 + fall / f64::from(parameters::time_doubling_fall()))
            .clamp(share(parameters::time_least_worry()), share(parameters::time_most_worry()));
        rivalry * instability * worry
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::chess::Position;
    use crate::eval::Evaluator;
    use crate::search::{Limits, Request};

    fn iteration(move_index: usize, centipawns: i32, best_move_effort: f64) -> Iteration {
        let best_move = Position::start().legal_moves()[move_index];
        let score = Score::from_centipawns(centipawns);
        Iteration {
            depth: 10,
            selective_depth: 30,
            best_move,
            score,
            best_move_effort,
            is_forced: false,
        }
    }

    /// After ten iterations that agree, and then `last`.
    fn doubt_after(last: Iteration) -> f64 {
        let mut manager = TimeManager::default();
        (0..10).for_each(|_| manager.record(iteration(0, 50, 0.95)));
        manager.record(last);
        manager.doubt(last)
    }

    #[test]
    fn a_settled_move_saves_time_and_a_rival_a_change_or_a_fall_spends_it() {
        let settled = doubt_after(iteration(0, 50, 0.95));
        assert!((0.3..1.0).contains(&settled), "{settled}");
        for unsettled in [iteration(0, 50, 0.4), iteration(1, 50, 0.95), iteration(0, -30, 0.95)] {
            assert!(doubt_after(unsettled) > 1.3 * settled);
        }
        assert!(doubt_after(iteration(0, 130, 0.95)) < settled);
    }

    #[test]
    fn the_worry_over_a_fall_fades_once_the_score_holds() {
        let (mut manager, fallen) = (TimeManager::default(), iteration(0, -30, 0.95));
        (0..10).for_each(|_| manager.record(iteration(0, 50, 0.95)));
        (0..20).for_each(|_| manager.record(fallen));
        let settled = doubt_after(iteration(0, 50, 0.95));
        assert!((manager.doubt(fallen) / settled - 1.0).abs() < 0.05);
    }

    /// Pondering may have gone to any depth by the time that the clock starts.
    #[test]
    fn a_mate_is_settled_at_every_depth_beyond_the_first_that_settles_it() {
        let request = Request::new(Position::start(), Evaluator::Classical);
        let limits = Limits::move_time(Duration::from_secs(60));
        let allocation = Allocation::new(Instant::now(), limits, &request);
        for score in [Score::mate_in(3), Score::mated_in(4)] {
            let is_settled = |depth| {
                let latest = Iteration { depth, score, ..iteration(0, 0, 1.0) };
                TimeManager::default().is_satisfied(&allocation, latest, 0.0)
            };
            assert_eq!([4, 40, 41, 100].map(is_settled), [false, true, true, true]);
        }
    }

    #[test]
    fn a_long_mate_is_settled_once_the_tree_stops_growing() {
        let request = Request::new(Position::start(), Evaluator::Classical);
        let limits = Limits::move_time(Duration::from_secs(60));
        let allocation = Allocation::new(Instant::now(), limits, &request);
        let is_settled = |selective_depth| {
            let score = Score::mated_in(56);
            let latest = Iteration { depth: 12, selective_depth, score, ..iteration(0, 0, 1.0) };
            TimeManager::default().is_satisfied(&allocation, latest, 0.0)
        };
        assert_eq!([1, 12].map(is_settled), [true, false]);
    }
}
