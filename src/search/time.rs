//! Deciding when a search has had enough.
//!
//! A clock gives two limits. The hard one stops the search wherever it is. The soft one is looked
//! at between iterations, and stretches or shrinks with how settled the best move seems.

use std::time::{Duration, Instant};

use super::worker::Job;
use super::{Clock, Limits, Request, Score, parameters};
use crate::chess::Move;

/// What a finished iteration says about how hard the position is.
#[derive(Clone, Copy)]
pub struct Iteration {
    pub depth: u32,
    pub best_move: Move,
    pub score: Score,
    /// The share of all nodes that went to the best move.
    pub best_move_effort: f64,
    pub is_forced: bool,
}

#[derive(Default)]
pub struct Timekeeper {
    /// None until the clock starts, which for a pondering search is at the hit.
    budget: Option<Budget>,
    latest: Option<Iteration>,
    /// Whether `latest` has yet to be held against the budget.
    is_due_for_review: bool,
    /// Iterations in a row with the same best move.
    stability: u32,
    recent_score: f64,
}

impl Timekeeper {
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
        if self.budget.is_none() {
            let start = job.signals.clock_start();
            self.budget =
                start.map(|&(started, limits)| Budget::new(started, limits, &job.request));
        }
        let Some(budget) = self.budget else { return u64::MAX };
        if budget.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return 0;
        }
        // Only the clock may cut depth 1 short, since until its end the move is a random one.
        let Some(latest) = self.latest else { return u64::MAX };
        if std::mem::take(&mut self.is_due_for_review) {
            // Time spent pondering has done its work, and counts towards the soft limit.
            let spent = match budget.limits.node_rate {
                Some(rate) => nodes as f64 / rate.max(1) as f64,
                None => job.began.min(budget.started).elapsed().as_secs_f64(),
            };
            if self.is_satisfied(&budget, latest, spent) {
                return 0;
            }
        }
        budget.nodes.saturating_sub(nodes)
    }

    fn is_satisfied(&self, budget: &Budget, latest: Iteration, seconds_spent: f64) -> bool {
        let limits = budget.limits;
        let mate = latest.score.moves_to_mate();
        let is_timed = limits.clock.is_some() || limits.move_time.is_some();
        // Pruning can hide a faster mate for some plies, but not for this many.
        let is_mate_settled =
            mate.is_some_and(|moves| latest.depth > 10 + 6 * moves.unsigned_abs());
        limits.depth.is_some_and(|depth| latest.depth >= depth)
            || limits.mate.zip(mate).is_some_and(|(most, moves)| moves > 0 && moves as u32 <= most)
            || is_timed && (latest.is_forced || is_mate_settled)
            || budget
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
        let instability = stable + (unstable - stable) * 0.65_f64.powi(self.stability as i32);
        let fall = self.recent_score - f64::from(latest.score.value());
        let worry = (1.0 + fall / f64::from(parameters::time_doubling_fall())).clamp(0.85, 1.6);
        rivalry * instability * worry
    }
}

#[derive(Clone, Copy)]
struct Budget {
    started: Instant,
    limits: Limits,
    soft: Option<Duration>,
    deadline: Option<Instant>,
    nodes: u64,
}

impl Budget {
    fn new(started: Instant, limits: Limits, request: &Request) -> Self {
        let overhead =
            if limits.node_rate.is_some() { Duration::ZERO } else { request.move_overhead };
        let shares = limits.clock.map(|clock| divide(clock, overhead, request.expects_to_ponder));
        let move_time = limits.move_time.map(|time| time.saturating_sub(overhead));
        let hard = shares.map(|shares| shares.hard).into_iter().chain(move_time).min();

        let mut nodes = limits.nodes.unwrap_or(u64::MAX);
        let mut deadline = hard.and_then(|hard| started.checked_add(hard));
        if let (Some(rate), Some(hard)) = (limits.node_rate, hard) {
            nodes = nodes.min((hard.as_secs_f64() * rate as f64) as u64);
            deadline = None;
        }
        Self { started, limits, soft: shares.map(|shares| shares.soft), deadline, nodes }
    }
}

#[derive(Clone, Copy, Debug)]
struct Shares {
    soft: Duration,
    hard: Duration,
}

/// One move's part of a clock. The increment comes after the move, so it never lifts the hard
/// limit above what is on the clock now.
fn divide(clock: Clock, overhead: Duration, expects_to_ponder: bool) -> Shares {
    const LONGEST: Duration = Duration::from_secs(365 * 24 * 60 * 60);
    const STALL_OVERHEADS: f64 = 10.0;
    let seconds = |duration: Duration| duration.min(LONGEST).as_secs_f64();
    let usable = seconds(clock.remaining.saturating_sub(overhead));
    let horizon = match clock.moves_to_go {
        Some(moves) => f64::from(moves.clamp(1, parameters::time_horizon_sudden_death() as u32)),
        None if clock.increment.is_zero() => parameters::time_horizon_sudden_death().into(),
        None => parameters::time_horizon().into(),
    };
    // Every later move pays the overhead too, out of its increment or else out of the clock.
    let later_overhead = seconds(overhead.saturating_sub(clock.increment)) * (horizon - 1.0);
    // A busy machine can stall for many times the usual overhead, so the clock is kept above that.
    let reserve = later_overhead + seconds(overhead) * STALL_OVERHEADS;
    let spendable = usable - reserve.min(usable * 0.75);
    let fair =
        spendable / horizon + seconds(clock.increment) * share(parameters::time_increment_share());

    let most_of_the_clock = spendable * if horizon == 1.0 { 0.8 } else { 0.55 };
    let hard = (fair * share(parameters::time_hard_share())).min(most_of_the_clock);
    let pondering = if expects_to_ponder { share(parameters::time_ponder_share()) } else { 1.0 };
    let soft = (fair * share(parameters::time_soft_share()) * pondering).min(hard);
    Shares { soft: Duration::from_secs_f64(soft), hard: Duration::from_secs_f64(hard) }
}

fn share(percent: i32) -> f64 {
    f64::from(percent) / 100.0
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn clock(remaining: u64, increment: u64, moves_to_go: Option<u32>) -> Clock {
        let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
        Clock { remaining, increment, moves_to_go }
    }

    proptest! {
        #[test]
        fn a_move_never_takes_more_than_the_clock_less_the_overhead(
            remaining in prop_oneof![0..3000_u64, any::<u64>()],
            increment in prop_oneof![0..3000_u64, any::<u64>()],
            moves_to_go in proptest::option::of(0..100_u32),
            overhead in 0..200_u64,
            ponders: bool,
        ) {
            let (clock, overhead) = (clock(remaining, increment, moves_to_go), Duration::from_millis(overhead));
            let shares = divide(clock, overhead, ponders);
            prop_assert!(shares.soft <= shares.hard);
            prop_assert!(shares.hard <= clock.remaining.saturating_sub(overhead));
        }
    }

    #[test]
    fn a_low_clock_is_left_to_grow_by_its_increment() {
        let shares = divide(clock(100, 20, None), Duration::from_millis(10), true);
        assert!(shares.hard < Duration::from_millis(15), "{shares:?}");
    }

    #[test]
    fn the_last_move_of_a_control_may_take_far_more_than_the_first() {
        let soft = |moves| divide(clock(60_000, 0, Some(moves)), Duration::ZERO, false).soft;
        assert!(soft(40) < Duration::from_secs(2));
        assert!(soft(1) > Duration::from_secs(30));
    }
}
