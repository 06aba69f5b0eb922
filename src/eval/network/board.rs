//! What the network sees of a position.

use super::shape::{Shape, View};
use crate::chess::{Bitboard, Color, Piece, Position, Role, Square, fills};

/// The men, and what they attack. Unlike a position, it may lack any of them.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Board {
    squares: [Option<Piece>; 64],
    pub(super) by_role: [Bitboard; 6],
    pub(super) by_color: [Bitboard; 2],
    /// By the attacker's piece. Empty until [`Board::find_attacks`].
    pub(super) attacks: [Bitboard; 12],
}

impl Board {
    /// No men, and so no active input.
    pub const EMPTY: Self = Self {
        squares: [None; 64],
        by_role: [Bitboard::EMPTY; 6],
        by_color: [Bitboard::EMPTY; 2],
        attacks: [Bitboard::EMPTY; 12],
    };

    /// A board with these men, and their attacks.
    #[inline(always)]
    pub fn of(men: impl IntoIterator<Item = (Piece, Square)>) -> Self {
        let mut board = Self::EMPTY;
        for (piece, square) in men {
            board.squares[square.index()] = Some(piece);
            board.by_role[piece.role().index()] |= square.bitboard();
            board.by_color[piece.color().index()] |= square.bitboard();
        }
        board.find_attacks();
        board
    }

    #[inline(always)]
    pub(super) fn copy_men(&mut self, position: &Position) {
        self.squares = position.to_setup().board;
        self.by_role = Role::ALL.map(|role| position.by_role(role));
        self.by_color = Color::ALL.map(|color| position.by_color(color));
    }

    #[inline(always)]
    pub(super) fn find_attacks(&mut self) {
        self.attacks = fills::attacked_squares(self.by_role, self.by_color);
    }

    #[inline(always)]
    pub(super) fn views(&self, shape: &Shape) -> [View; 2] {
        let king = |side: Color| self.by_role[Role::King.index()] & self.by_color[side.index()];
        let view = |side| shape.view(side, Square::from_index(king(side).0.trailing_zeros() as _));
        [view(Color::White), view(Color::Black)]
    }

    #[inline(always)]
    pub(super) fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// The squares that hold something else on `other`.
    #[inline(always)]
    pub(super) fn differs_from(&self, other: &Self) -> Bitboard {
        let mut squares = self.by_color[0] ^ other.by_color[0];
        for role in 0..self.by_role.len() {
            squares |= self.by_role[role] ^ other.by_role[role];
        }
        squares
    }

    #[inline(always)]
    pub(super) fn piece_index(&self, square: Square) -> usize {
        self.squares[square.index()].map_or(12, Piece::index)
    }
}
