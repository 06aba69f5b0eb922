//! Asking the engine for its opinion.

use crate::engine::{Engine, Task, Thinking};
use crate::search::Limits;

/// A speed that any machine reaches, to turn a time into nodes.
const MODEST_NODES_PER_SECOND: f64 = 250_000.0;

/// The best `lines` in the engine's position, at full strength. `None` if there is no move.
pub fn analyse(engine: &mut Engine, mut limits: Limits, lines: usize) -> Option<Thinking> {
    // A timed search answers at once if the move is forced, but here the score matters too.
    let is_forced = engine.game().position().count_moves() == 1;
    if let Some(time) = limits.move_time.take_if(|_| is_forced) {
        let nodes = (time.as_secs_f64() * MODEST_NODES_PER_SECOND) as u64;
        limits.nodes = Some(limits.nodes.map_or(nodes, |asked| asked.min(nodes)));
    }
    engine.search(Task::analyse(limits).with_lines(lines)).thinking
}
