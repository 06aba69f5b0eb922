//! What one side attacks, worked out once for all the terms.

use super::tapered::Tapered;
use super::weights;
use crate::chess::{Bitboard, Color, Position, Role, Square, attacks};

pub struct Side {
    pub color: Color,
    pub king: Square,
    pub pawns: Bitboard,
    /// Knights, bishops, rooks and queens.
    pub pieces: Bitboard,
    pub attacks: Bitboard,
    pub attacks_twice: Bitboard,
    attacks_by_role: [Bitboard; 6],
    pub mobility: Tapered,
    /// Danger points from attacks on the squares next to the enemy king.
    pub king_pressure: i32,
}

impl Side {
    #[inline(always)]
    pub fn new(position: &Position, color: Color) -> Self {
        let (king, pawns) = (position.king(color), position.pieces(color, Role::Pawn));
        let mut side = Self {
            color,
            king,
            pawns,
            pieces: position.by_color(color) ^ pawns ^ king.bitboard(),
            attacks: Bitboard::EMPTY,
            attacks_twice: Bitboard::EMPTY,
            attacks_by_role: [Bitboard::EMPTY; 6],
            mobility: Tapered::default(),
            king_pressure: 0,
        };
        side.add_attacks(Role::Pawn, pawns.forward(color).east());
        side.add_attacks(Role::Pawn, pawns.forward(color).west());
        side.add_attacks(Role::King, attacks::king(king));

        // Bishops and rooks see through their queen, and rooks through each other.
        let ours = |role| position.pieces(color, role);
        let occupied = position.occupied();
        let without_queens = occupied ^ ours(Role::Queen);
        for from in ours(Role::Knight) {
            side.add_piece(position, Role::Knight, attacks::knight(from));
        }
        for from in ours(Role::Bishop) {
            side.add_piece(position, Role::Bishop, attacks::bishop(from, without_queens));
        }
        for from in ours(Role::Rook) {
            let attacked = attacks::rook(from, without_queens ^ ours(Role::Rook));
            side.add_piece(position, Role::Rook, attacked);
        }
        for from in ours(Role::Queen) {
            let attacked = attacks::bishop(from, occupied) | attacks::rook(from, occupied);
            side.add_piece(position, Role::Queen, attacked);
        }
        side
    }

    #[inline(always)]
    pub fn attacks_by(&self, role: Role) -> Bitboard {
        self.attacks_by_role[role.index()]
    }

    /// The ranks `first` to `last`, as this side counts them from 0.
    #[inline(always)]
    pub fn ranks(&self, first: u8, last: u8) -> Bitboard {
        let for_white = u64::MAX << (8 * first) & u64::MAX >> (8 * (7 - last));
        Bitboard(self.color.pick(for_white, for_white.swap_bytes()))
    }

    #[inline(always)]
    fn add_attacks(&mut self, role: Role, attacked: Bitboard) {
        self.attacks_twice |= self.attacks & attacked;
        self.attacks |= attacked;
        self.attacks_by_role[role.index()] |= attacked;
    }

    #[inline(always)]
    fn add_piece(&mut self, position: &Position, role: Role, attacked: Bitboard) {
        self.add_attacks(role, attacked);

        let them = !self.color;
        let stuck_pawns = self.pawns & position.occupied().forward(them);
        let guarded = attacks::pawns(them, position.pieces(them, Role::Pawn));
        let useful = attacked & !(stuck_pawns | guarded | self.king.bitboard());
        let surplus = useful.count() as i32 - weights::USUAL_MOBILITY[role.index()];
        self.mobility += weights::MOBILITY[role.index()] * surplus.min((surplus + 1) / 2);

        let near_king = attacked & attacks::king(position.king(them));
        if near_king.any() {
            self.king_pressure += weights::DANGER_FROM_ATTACKER[role.index()]
                + weights::DANGER_FROM_ATTACK * near_king.count() as i32;
        }
    }
}
