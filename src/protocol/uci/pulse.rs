//! The `currmove` lines, which show that a long iteration is alive.

use std::time::{Duration, Instant};

use crate::engine::DETAILS_AFTER;
use crate::protocol::session::Context;
use crate::search::CurrentMove;

/// How often a client can expect to hear of a new move.
pub(super) const FASTEST: Duration = Duration::from_millis(100);
/// How often it hears that the move is still the same.
const SLOWEST: Duration = Duration::from_secs(1);

/// The pulse of one search.
#[derive(Debug)]
pub(super) struct Pulse {
    began: Instant,
    last: Option<(Duration, CurrentMove)>,
    /// Clients take the last `info` before `bestmove` for the result, so this must not stay true.
    pub had_last_word: bool,
}

impl Default for Pulse {
    fn default() -> Self {
        Self { began: Instant::now(), last: None, had_last_word: false }
    }
}

impl Pulse {
    pub fn beat(&mut self, context: &mut Context) {
        let elapsed = self.began.elapsed();
        let Some(current) = context.engine.current_move() else { return };
        let due = match self.last {
            None => DETAILS_AFTER,
            Some((shown_at, shown)) => shown_at + if shown == current { SLOWEST } else { FASTEST },
        };
        if elapsed < due {
            return;
        }
        (self.last, self.had_last_word) = (Some((elapsed, current)), true);
        let CurrentMove { depth, mv, number, .. } = current;
        let mv = mv.coordinates(context.engine.variant());
        let (nodes, time) = (context.engine.nodes(), elapsed.as_millis());
        context.output.send(format_args!(
            "info depth {depth} currmove {mv} currmovenumber {number} nodes {nodes} nps {} time {time}",
            u128::from(nodes) * 1000 / time,
        ));
    }
}
