//! `pause` and `resume`.
//!
//! A pause ends the search, and a new one takes its place with the time that was left. The hash
//! table has kept the work, so it is soon as deep.

use std::time::{Duration, Instant};

use super::{CecpSession, Goal};
use crate::protocol::session::Context;
use crate::search::Limits;

#[derive(Debug)]
pub(super) struct Pause {
    /// The limits of a search for a move, and the time that it had taken.
    unfinished_move: Option<(Limits, Duration)>,
}

impl CecpSession {
    pub(super) fn pause(&mut self, context: &mut Context) {
        let search = self.search.as_ref().filter(|search| search.goal == Goal::Move);
        let unfinished_move = search.map(|search| (self.move_limits, search.since.elapsed()));
        self.cancel_search(context);
        self.pause.get_or_insert(Pause { unfinished_move });
    }

    pub(super) fn resume(&mut self, context: &mut Context) {
        let Some(Pause { unfinished_move: Some((limits, spent)) }) = self.pause.take() else {
            return;
        };
        self.search_for_move(less(limits, spent), context);
        self.move_limits = limits;
        if let Some(search) = &mut self.search {
            search.since = Instant::now().checked_sub(spent).unwrap_or(search.since);
        }
    }
}

fn less(mut limits: Limits, spent: Duration) -> Limits {
    // Such a clock counts the nodes, which start again.
    if limits.node_rate.is_none() {
        let times = limits.clock.iter_mut().map(|clock| &mut clock.remaining);
        times.chain(&mut limits.move_time).for_each(|time| *time = time.saturating_sub(spent));
    }
    limits
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Clock;

    #[test]
    fn the_time_before_a_pause_comes_off_the_clock_and_off_a_fixed_time() {
        let limits = |seconds| {
            let remaining = Duration::from_secs(seconds);
            Limits {
                clock: Some(Clock { remaining, ..Clock::default() }),
                ..Limits::move_time(remaining)
            }
        };
        assert_eq!(less(limits(10), Duration::from_secs(3)), limits(7));
    }
}
