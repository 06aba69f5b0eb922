//! A line of play laid out on the board.

use super::board;
use crate::chess::{Color, Move, Position, Square};

/// The position after a move of a game, which may be a pass.
pub fn after(position: &Position, mv: Move) -> Position {
    if mv == Move::NULL { position.pass().unwrap_or(*position) } else { position.play(mv) }
}

/// Moves and the positions between them. Ply `n` is played in position `n`.
pub struct Path {
    pub moves: Vec<Move>,
    /// One more than there are moves.
    pub positions: Vec<Position>,
}

impl Path {
    pub fn new(start: &Position, moves: impl IntoIterator<Item = Move>) -> Self {
        let moves: Vec<Move> = moves.into_iter().collect();
        let mut positions = vec![*start];
        for (ply, &mv) in moves.iter().enumerate() {
            positions.push(after(&positions[ply], mv));
        }
        Self { moves, positions }
    }

    /// The same line, once its first move is made.
    pub fn without_first(&self) -> Self {
        Self { moves: self.moves[1..].to_vec(), positions: self.positions[1..].to_vec() }
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    pub fn mover(&self, ply: usize) -> Color {
        self.positions[ply].side_to_move()
    }

    /// Where the man that `ply` captures stands.
    pub fn victim_square(&self, ply: usize) -> Option<Square> {
        let mv = *self.moves.get(ply)?;
        self.positions[ply].victim(mv)?;
        Some(if mv.is_en_passant() {
            Square::new(mv.to().file(), mv.from().rank())
        } else {
            mv.to()
        })
    }

    /// Where the man that is on `square` in position `later` stood in position `earlier`.
    pub fn trace(&self, square: Square, later: usize, earlier: usize) -> Square {
        (earlier..later).rev().fold(square, |square, ply| {
            let mv = self.moves[ply];
            let [was, is] = [ply, ply + 1].map(|ply| self.positions[ply].piece_at(square));
            match (was == is, mv.is_castling()) {
                (true, _) => square,
                (false, true) if is == self.positions[ply].piece_at(mv.to()) => mv.to(),
                (false, _) => mv.from(),
            }
        })
    }

    /// What `side` has won by position `ply`, in pawns.
    pub fn gained(&self, side: Color, ply: usize) -> i32 {
        board::balance(&self.positions[ply], side) - board::balance(&self.positions[0], side)
    }

    /// Whether material can be counted in position `ply`: no check and no exchange is under way.
    pub fn is_settled(&self, ply: usize) -> bool {
        let position = &self.positions[ply];
        let wins_something = |mv| position.is_noisy(mv) && board::exchange(position, mv) > 0;
        let goes_on = match self.moves.get(ply) {
            Some(&mv) => position.is_noisy(mv) || self.positions[ply + 1].is_check(),
            None => position.legal_moves().into_iter().any(wins_something),
        };
        !position.is_check() && !goes_on
    }
}
