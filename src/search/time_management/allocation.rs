//! How much a move may spend.
//!
//! A clock gives two limits. The hard one stops the search wherever it is. The soft one is looked
//! at between iterations.

use std::time::{Duration, Instant};

use crate::search::{Clock, Limits, Request, parameters};

#[derive(Clone, Copy)]
pub struct Allocation {
    pub started: Instant,
    pub limits: Limits,
    pub soft: Option<Duration>,
    pub deadline: Option<Instant>,
    pub nodes: u64,
}

impl Allocation {
    pub fn new(started: Instant, limits: Limits, request: &Request) -> Self {
        let overhead =
            if limits.node_rate.is_some() { Duration::ZERO } else { request.move_overhead };
        let shares = limits.clock.map(|clock| divide(clock, overhead, request.expects_to_ponder));
        let move_time = limits.move_time.map(|time| usable_part(time, overhead));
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

/// Of a fixed time for the move. It has no clock behind it to absorb a stall, so it keeps back up to
/// three overheads where it can afford them.
fn usable_part(time: Duration, overhead: Duration) -> Duration {
    time.saturating_sub((overhead * 3).min(time / 5 * 3).max(overhead))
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

    let most = if horizon == 1.0 { 80 } else { parameters::time_most_of_the_clock() };
    let most_of_the_clock = spendable * share(most);
    let hard = (fair * share(parameters::time_hard_share())).min(most_of_the_clock);
    let pondering = if expects_to_ponder { share(parameters::time_ponder_share()) } else { 1.0 };
    let soft = (fair * share(parameters::time_soft_share()) * pondering).min(hard);
    Shares { soft: Duration::from_secs_f64(soft), hard: Duration::from_secs_f64(hard) }
}

pub fn share(percent: i32) -> f64 {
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
    fn a_fixed_time_keeps_back_up_to_three_overheads() {
        let usable = |time| usable_part(Duration::from_millis(time), Duration::from_millis(10));
        assert_eq!([5, 15, 20, 50, 1000].map(|time| usable(time).as_millis()), [0, 5, 8, 20, 970]);
    }

    #[test]
    fn overhead_is_set_aside_for_the_later_moves_that_no_increment_pays_for() {
        let hard = |increment, moves| {
            divide(clock(10_000, increment, Some(moves)), Duration::from_millis(10), false).hard
        };
        assert_eq!(hard(0, 1), hard(10, 1));
        assert!(hard(0, 2) < hard(10, 2));
    }

    #[test]
    fn a_move_counts_on_its_increment_but_on_no_more_than_that() {
        let soft = |remaining, increment| {
            divide(clock(remaining, increment, Some(10)), Duration::ZERO, false).soft
        };
        assert!(soft(60_000, 0) < soft(60_000, 1000));
        assert!(soft(60_000, 1000) <= soft(70_000, 0));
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
