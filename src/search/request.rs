//! What to search.

use std::sync::Arc;
use std::time::Duration;

use crate::chess::{Move, Position};
use crate::eval::Evaluator;
use crate::knowledge::Tablebases;

/// Everything about a search but its limits, which come through [`Signals`](super::Signals).
#[derive(Clone)]
pub struct Request {
    /// The root.
    pub position: Position,
    /// The keys of the game's positions before this one, oldest first, for repetitions.
    pub earlier_keys: Vec<u64>,
    /// The legal moves to choose from.
    pub root_moves: Vec<Move>,
    /// How many of the best moves get an exact score and a line.
    pub multi_pv: usize,
    /// How far below zero a draw is for the side to move at the root.
    pub contempt: i32,
    /// What judges the positions at the horizon.
    pub evaluator: Evaluator,
    /// Probed below the root.
    pub tablebases: Option<Arc<Tablebases>>,
    /// Whether the built-in tables of two endings are probed. A limited level does without,
    /// and inherits nothing from a search that had them.
    pub knows_solved_endings: bool,
    /// Decides among exactly equal best moves. Without it the same one wins every time.
    pub tie_break_seed: Option<u64>,
    /// Time that each move loses on its way to the client's clock.
    pub move_overhead: Duration,
    /// Ponder hits will save time later, so more can be spent now.
    pub expects_to_ponder: bool,
    /// Once a search for one line has run this long, it also reports each fail high or low.
    pub reports_bounds_after: Option<Duration>,
}

impl Request {
    /// A search of every legal move, for one line, with no game before it.
    pub fn new(position: Position, evaluator: Evaluator) -> Self {
        Self {
            position,
            earlier_keys: Vec::new(),
            root_moves: position.legal_moves().to_vec(),
            multi_pv: 1,
            contempt: 0,
            evaluator,
            tablebases: None,
            knows_solved_endings: true,
            tie_break_seed: None,
            move_overhead: Duration::ZERO,
            expects_to_ponder: false,
            reports_bounds_after: None,
        }
    }
}
