//! How the history tables name the moves that led to a node.

use crate::chess::{Move, Piece, Position, Square};

/// A piece and the square that it goes to, as an index. It names a move across positions.
/// As in Stockfish, a move on the path also says whether it was noisy: other replies follow a capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    pub const COUNT: usize = 12 * 64;
    pub const CONTEXTS: usize = 2 * Self::COUNT;
    /// A null move, or one from before the root. No white pawn arrives on a1, so its row is free.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self(2 * (64 * piece.index() + square.index()) as u16)
    }

    #[inline]
    pub fn of(position: &Position, mv: Move) -> Self {
        Self::new(position.mover(mv), mv.to())
    }

    #[inline]
    pub fn is_on(self, square: Square) -> bool {
        self != Self::NONE && self.index() % 64 == square.index()
    }

    #[inline]
    pub fn index(self) -> usize {
        (self.0 >> 1).into()
    }

    /// The move as the path keeps it.
    #[inline]
    pub fn marked(self, is_noisy: bool) -> Self {
        Self(self.0 | u16::from(is_noisy))
    }

    /// An index below `CONTEXTS`, which tells a noisy move from a quiet one.
    #[inline]
    pub fn context(self) -> usize {
        self.0.into()
    }
}

/// The moves made one, two and four plies before a node.
pub type Predecessors = [PieceTo; 3];
