//! The shortest way from a position to a move.

use crate::chess::{GameInstance, Move, Position};
use crate::engine::{Engine, Task};
use crate::search::Limits;

/// The best move that a search within `limits` finds, or `None` after mate or stalemate.
///
/// It blocks until then, and starts from nothing each time. To play a game, keep an [`Engine`]: it
/// knows the moves so far, and so their repetitions, and remembers its earlier searches.
///
/// ```
/// use rocada::chess::{Position, Variant};
/// use rocada::search::Limits;
///
/// let stalemate = Position::from_fen("7k/5Q2/6K1/8/8/8/8/8 b", Variant::Standard)?;
/// assert_eq!(rocada::best_move(&stalemate, Limits::depth(5)), None);
/// # Ok::<(), rocada::chess::FenError>(())
/// ```
#[doc(alias = "bestmove")]
pub fn best_move(position: &Position, limits: Limits) -> Option<Move> {
    let mut engine = Engine::new();
    engine.new_game(GameInstance::new(*position, position.variant()));
    engine.search(Task::analyse(limits)).best_move
}
