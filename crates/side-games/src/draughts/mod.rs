//! International draughts, on the 10x10 board.

mod board;
mod evaluation;
mod hub;
mod moves;
mod notation;

use crate::game::{Game, MoveList, Outcome, Score, mix};
use board::{BOARD, Bitboard, Side};
pub use hub::serve as serve_hub;
pub use moves::Move;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    /// Men and kings, by side.
    pieces: [Bitboard; 2],
    kings: Bitboard,
    turn: Side,
    /// Plies since the last capture or move of a man.
    king_plies: u8,
}

impl Default for Position {
    fn default() -> Self {
        let pieces = [board::rows(6, 9), board::rows(0, 3)];
        Self { pieces, kings: 0, turn: Side::White, king_plies: 0 }
    }
}

impl Position {
    fn pieces(&self, side: Side) -> Bitboard {
        self.pieces[side as usize]
    }

    fn men(&self, side: Side) -> Bitboard {
        self.pieces(side) & !self.kings
    }

    fn kings(&self, side: Side) -> Bitboard {
        self.pieces(side) & self.kings
    }

    fn empty(&self) -> Bitboard {
        BOARD & !(self.pieces[0] | self.pieces[1])
    }

    /// The number of king moves in a row, in plies, that draws with this material.
    fn king_ply_limit(&self) -> u8 {
        let [white, black] = self.pieces.map(Bitboard::count_ones);
        let both_have_kings = self.pieces.iter().all(|pieces| pieces & self.kings != 0);
        match (white.min(black), white.max(black)) {
            (1, 1 | 2) if both_have_kings => 2 * 5,
            (1, 3) if both_have_kings => 2 * 16,
            _ => 2 * 25,
        }
    }
}

impl Game for Position {
    type Move = Move;

    fn generate(&self, moves: &mut MoveList<Move>) {
        moves::generate(self, moves);
    }

    fn play(&self, Move { from, to, captured }: Move) -> Self {
        let (from, to): (Bitboard, Bitboard) = (1 << from, 1 << to);
        let by_king = self.kings & from != 0;
        let mut pieces = self.pieces.map(|pieces| pieces & !(from | captured));
        pieces[self.turn as usize] |= to;
        let crowned = if by_king { to } else { to & self.turn.crowning_row() };
        let reversible = by_king && captured == 0;
        Self {
            pieces,
            kings: self.kings & !(from | captured) | crowned,
            turn: self.turn.other(),
            king_plies: if reversible { self.king_plies.saturating_add(1) } else { 0 },
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if !moves::can_step(self) && self.is_quiet() {
            return Some(Outcome::Loss);
        }
        (self.king_plies > 0 && self.king_plies >= self.king_ply_limit()).then_some(Outcome::Draw)
    }

    fn evaluate(&self) -> Score {
        evaluation::evaluate(self)
    }

    fn key(&self) -> u64 {
        let [white, black] = self.pieces;
        mix(mix(mix(white | (self.turn as u64) << 63) ^ black) ^ self.kings)
    }

    fn move_slot(Move { from, to, .. }: Move) -> usize {
        usize::from(from) * 64 + usize::from(to)
    }

    fn is_quiet(&self) -> bool {
        moves::threats(self, self.turn).attackers == 0
    }

    fn reversible_plies(&self) -> usize {
        self.king_plies.into()
    }
}
