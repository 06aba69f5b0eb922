//! Asking the engine for its opinion.

use super::Evaluation;
use crate::chess::{Move, Outcome};
use crate::engine::{Engine, Task, Thinking, Value};
use crate::search::Limits;

/// A speed that any machine reaches, to turn a time into nodes.
const MODEST_NODES_PER_SECOND: f64 = 250_000.0;
/// A line this long shows what comes of its captures.
const TELLING_PLIES: usize = 10;
/// A perpetual check may chase the king round before a position comes back.
const PERPETUAL_PLIES: usize = 16;
const MOST_EXTENSIONS: usize = 6;

/// The best `lines` in the engine's position, at full strength. `None` if there is no move.
pub fn analyse(engine: &mut Engine, limits: Limits, lines: usize) -> Option<Thinking> {
    let moves = engine.game().position().legal_moves();
    analyse_among(engine, limits, lines, &moves)
}

/// The best `lines` that begin with one of the legal `moves`.
pub fn analyse_among(
    engine: &mut Engine,
    mut limits: Limits,
    lines: usize,
    moves: &[Move],
) -> Option<Thinking> {
    // A timed search answers at once if the move is forced, but here the score matters too.
    if let Some(time) = limits.move_time.take_if(|_| moves.len() == 1) {
        let nodes = (time.as_secs_f64() * MODEST_NODES_PER_SECOND) as u64;
        limits.nodes = Some(limits.nodes.map_or(nodes, |asked| asked.min(nodes)));
    }
    engine.search(Task::analyse(limits).with_lines(lines).among(moves.iter().copied())).thinking
}

/// Three times the work.
pub fn deeper(limits: Limits) -> Limits {
    Limits {
        depth: limits.depth.map(|depth| depth.saturating_add(2)),
        nodes: limits.nodes.map(|nodes| nodes.saturating_mul(3)),
        move_time: limits.move_time.map(|time| time.saturating_mul(3)),
        ..limits
    }
}

/// A quarter of the work.
pub fn shallower(limits: Limits) -> Limits {
    Limits {
        depth: limits.depth.map(|depth| depth.saturating_sub(3).max(depth.min(4))),
        nodes: limits.nodes.map(|nodes| nodes.div_ceil(4)),
        move_time: limits.move_time.map(|time| time / 4),
        ..limits
    }
}

/// What the engine makes of one position.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The score of the best line.
    pub evaluation: Evaluation,
    /// Empty if there is no move.
    pub best_line: Vec<Move>,
}

impl Finding {
    pub(super) fn new(engine: &mut Engine, limits: Limits) -> Self {
        let thinking = analyse(engine, limits, 1);
        thinking.as_ref().map(Self::from_thinking).unwrap_or_else(|| {
            let winner = engine.game().outcome().and_then(Outcome::winner);
            let evaluation =
                winner.map_or(Evaluation::DRAW, |winner| Evaluation::Checkmate { winner });
            Self { evaluation, best_line: Vec::new() }
        })
    }

    /// The best of the legal moves that are `wanted`, if there is one.
    pub(super) fn among(
        engine: &mut Engine,
        limits: Limits,
        wanted: impl Fn(Move) -> bool,
    ) -> Option<Self> {
        let mut moves = engine.game().position().legal_moves();
        moves.retain(|mv| wanted(*mv));
        analyse_among(engine, limits, 1, &moves).as_ref().map(Self::from_thinking)
    }

    pub(super) fn from_thinking(thinking: &Thinking) -> Self {
        let best = thinking.best();
        let evaluation = Evaluation::for_side(best.value, thinking.position.side_to_move());
        Self { evaluation, best_line: best.moves.clone() }
    }

    /// Plays on from the end of a line that breaks off before it has made its point.
    /// The engine must stand where the line starts, and is left there.
    pub(super) fn extend(&mut self, engine: &mut Engine, limits: Limits) {
        let wanted = match self.evaluation {
            Evaluation::ForWhite(Value::Mate(moves)) => 2 * moves.unsigned_abs() as usize,
            evaluation if evaluation.is_dead_level() => PERPETUAL_PLIES,
            _ => TELLING_PLIES,
        };
        for _ in 0..MOST_EXTENSIONS {
            if self.best_line.len() >= wanted {
                break;
            }
            for &mv in &self.best_line {
                engine.game_mut().play(mv).expect("the moves of a line are legal");
            }
            let is_over = engine.game().outcome().is_some();
            let sequel = if is_over { None } else { analyse(engine, shallower(limits), 1) };
            for _ in &self.best_line {
                engine.game_mut().undo();
            }
            let Some(sequel) = sequel else { break };
            self.best_line.extend(&sequel.best().moves);
        }
    }
}
