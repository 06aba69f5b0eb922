//! A game: its start, its moves and its outcome.

use super::{IllegalMove, Move, Outcome, Position, Variant};

/// A game of any length. It checks every move, and a refused one changes nothing.
///
/// ```
/// use rocada::chess::{Color, GameInstance, Outcome};
///
/// let mut game = GameInstance::default();
/// for text in ["f3", "e7e5", "g4", "Qh4#"] {
///     game.play_text(text)?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::Black }));
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), rocada::chess::IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameInstance {
    variant: Variant,
    position: Position,
    /// The position before each of `moves`, so that undoing one replays nothing.
    earlier: Vec<Position>,
    moves: Vec<Move>,
}

impl Default for GameInstance {
    fn default() -> Self {
        Self::new(Position::start(), Variant::Standard)
    }
}

impl GameInstance {
    /// A game with no moves yet. The default is standard chess from its usual start.
    pub fn new(start: Position, variant: Variant) -> Self {
        Self { variant, position: start, earlier: Vec::new(), moves: Vec::new() }
    }

    /// Standard chess or Chess960.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        self.earlier.first().unwrap_or(&self.position)
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The moves so far, with [`Move::NULL`] for each pass.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move so far, with the position that it was played in.
    pub fn history(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&Position, Move)> + ExactSizeIterator {
        self.earlier.iter().zip(self.moves.iter().copied())
    }

    /// Plays `mv` if it is legal here. [`Move::NULL`] passes.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        let next = if mv == Move::NULL {
            self.position.pass().ok_or(IllegalMove::StillInCheck)?
        } else {
            self.position.check_move(mv)?;
            self.position.play(mv)
        };
        self.earlier.push(std::mem::replace(&mut self.position, next));
        self.moves.push(mv);
        Ok(())
    }

    /// Plays a move in any form that [`Position::parse_move`] reads.
    pub fn play_text(&mut self, text: &str) -> Result<Move, IllegalMove> {
        let mv = self.position.parse_move(text)?;
        self.play(mv)?;
        Ok(mv)
    }

    /// Hands the turn over without a move, as analysts do. A side in check cannot.
    pub fn pass(&mut self) -> Result<(), IllegalMove> {
        self.play(Move::NULL)
    }

    /// Takes back the last move or pass; at the start there is none.
    pub fn undo(&mut self) -> Option<Move> {
        self.position = self.earlier.pop()?;
        self.moves.pop()
    }

    /// How the game has ended, or which draw may be claimed: see [`Outcome::is_final`].
    pub fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        if !position.has_moves() {
            let mate = Outcome::Checkmate { winner: !position.side_to_move() };
            Some(if position.is_check() { mate } else { Outcome::Stalemate })
        } else if position.is_insufficient_material() {
            Some(Outcome::InsufficientMaterial)
        } else if position.halfmove_clock() >= super::FIFTY_MOVES {
            Some(Outcome::FiftyMoves)
        } else {
            // Coming last, this never looks at more than a hundred positions.
            let earlier_visits = self.repeatable().iter().filter(|old| old.key() == position.key());
            (earlier_visits.count() >= 2).then_some(Outcome::Repetition)
        }
    }

    /// The keys of the positions since the last capture, pawn move or pass, oldest first and
    /// without the current one.
    pub fn earlier_keys(&self) -> Vec<u64> {
        self.repeatable().iter().map(Position::key).collect()
    }

    fn repeatable(&self) -> &[Position] {
        let reversible = self.moves.iter().rev().take(self.position.halfmove_clock().into());
        let plies = reversible.take_while(|&&mv| mv != Move::NULL).count();
        &self.earlier[self.earlier.len() - plies..]
    }
}
