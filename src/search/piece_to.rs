//! How the history tables name the moves that led to a node.

use crate::chess::{Move, Piece, Position, Square};

/// A piece and the square that it goes to, as an index. It names a move across positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    pub const COUNT: usize = 12 * 64;
    /// A null move, or one from before the root. No white pawn arrives on a1, so its row is free.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self((64 * piece.index() + square.index()) as u16)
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
        self.0.into()
    }
}

/// The moves made one, two and four plies before a node.
pub type Predecessors = [PieceTo; 3];
