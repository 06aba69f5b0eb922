//! A line of play laid out on the board.

use std::ops::RangeInclusive;

use super::board;
use crate::chess::{Color, Move, Position, Role, Square};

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

    /// The man that `ply` moves.
    pub fn role(&self, ply: usize) -> Role {
        self.positions[ply].mover(self.moves[ply]).role()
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

    /// The worth of the man that `ply` captures, if any.
    pub fn taken(&self, ply: usize) -> i32 {
        self.victim_square(ply).map_or(0, |square| board::worth_at(&self.positions[ply], square))
    }

    /// Whether `ply` captures the man that has just moved.
    pub fn takes_back(&self, ply: usize) -> bool {
        self.victim_square(ply) == Some(self.moves[ply - 1].to())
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
        let is_noisy =
            |ply: usize| self.moves.get(ply).is_some_and(|&mv| self.positions[ply].is_noisy(mv));
        let checks_first = || self.positions.get(ply + 1).is_some_and(Position::is_check);
        !self.positions[ply].is_check() && !is_noisy(ply) && !checks_first()
    }

    /// What `side` has won in each settled position among `plies`, or else in the next one.
    pub fn counts(&self, side: Color, plies: RangeInclusive<usize>) -> impl Iterator<Item = i32> {
        let end = self.moves.len();
        let settled =
            (end.min(*plies.start())..=end).filter(move |&ply| ply == end || self.is_settled(ply));
        let wanted =
            settled.enumerate().take_while(move |(nth, ply)| *nth == 0 || plies.contains(ply));
        wanted.map(move |(_, ply)| {
            // The line may break off in the middle of an exchange.
            let is_cut = ply == end && end > 0;
            let due = if is_cut { board::prize(self.end(), self.moves[end - 1].to()) } else { 0 };
            self.gained(side, ply) + if self.mover(ply) == side { due } else { -due }
        })
    }

    /// Whether `ply` captures, checks or threatens.
    pub fn is_forcing(&self, ply: usize) -> bool {
        self.positions[ply].is_noisy(self.moves[ply])
            || board::is_threatened(&self.positions[ply + 1], 1)
    }

    /// Whether `ply` puts a safe man where it can be taken, with nothing as dear under threat.
    pub fn is_offer(&self, ply: usize) -> bool {
        let (position, mv) = (&self.positions[ply], self.moves[ply]);
        board::exchange(position, mv) < 0
            && !board::is_en_prise(position, mv.from())
            && !board::is_threatened(position, board::worth_at(position, mv.from()))
    }

    /// Whether the man that begins on `origin` is taken within `plies`, having taken nothing itself.
    pub fn loses_idly(&self, origin: Square, plies: usize) -> bool {
        let is_it = |square, ply| self.trace(square, ply, 0) == origin;
        let mut captures = (0..plies).filter_map(|ply| Some((ply, self.victim_square(ply)?)));
        let first = captures
            .find(|&(ply, square)| is_it(square, ply) || is_it(self.moves[ply].from(), ply));
        first.is_some_and(|(ply, square)| is_it(square, ply))
    }
}
