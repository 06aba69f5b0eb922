//! Mate in one, where the mate prover spends most of its time.
//!
//! Few moves give check, and few of those cover every flight of the king. Both can be told without
//! playing the move.

use super::{Bitboard, Move, Position, Role, attacks};

impl Position {
    /// For each role, the squares from which it would attack the enemy king.
    #[inline(always)]
    pub(crate) fn checking_squares(&self) -> [Bitboard; 6] {
        let them = !self.side_to_move();
        let king = self.king(them);
        let diagonal = attacks::bishop(king, self.occupied());
        let straight = attacks::rook(king, self.occupied());
        let pawn = attacks::pawns(them, king.bitboard());
        [pawn, attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
    }

    #[inline(always)]
    pub(crate) fn has_mate_in_one(&self) -> bool {
        let checks_from = self.checking_squares();
        let [_, leaps, _, _, in_sight, _] = checks_from;
        let surprising = surprising_men(self, in_sight);

        let mut is_found = false;
        let plain = self.by_color(self.side_to_move()) & !self.by_role(Role::King) & !surprising;
        self.for_each_move_between(plain, leaps | in_sight, |mv| {
            is_found = is_found
                || checks_from[self.mover(mv).role_index()].contains(mv.to())
                    && !leaves_a_flight(self, mv)
                    && self.play(mv).is_mate();
        });
        if surprising.any() {
            self.for_each_move_between(surprising, Bitboard::FULL, |mv| {
                let is_special = mv.is_castling() || mv.is_en_passant() || mv.promotion().is_some();
                is_found = is_found
                    || (is_special || !leaves_a_flight(self, mv)) && self.play(mv).is_mate();
            });
        }
        is_found
    }
}

/// The men whose move can give check other than by itself attacking the king: by discovery,
/// promotion, castling or en passant. `in_sight` is what the enemy king sees along its lines.
#[inline(always)]
fn surprising_men(position: &Position, in_sight: Bitboard) -> Bitboard {
    let us = position.side_to_move();
    let (ours, king) = (position.by_color(us), position.king(!us));
    let mut men = position.pieces(us, Role::Pawn) & Bitboard::rank(us.rank(6));
    if (position.castling_rooks() & ours).any() {
        men |= position.pieces(us, Role::King);
    }
    if let Some(target) = position.en_passant() {
        men |= attacks::pawns(!us, target.bitboard()) & position.pieces(us, Role::Pawn);
    }
    let aimed = attacks::diagonals(king) & position.diagonal_sliders()
        | attacks::orthogonals(king) & position.orthogonal_sliders();
    for slider in aimed & ours {
        let blockers = attacks::between(king, slider) & position.occupied();
        if !blockers.has_several() {
            men |= blockers & in_sight & ours;
        }
    }
    men
}

/// Whether the enemy king could step away after `mv`, which moves one man and leaves it as it is.
#[inline(always)]
fn leaves_a_flight(position: &Position, mv: Move) -> bool {
    let us = position.side_to_move();
    let (king, from, to) = (position.king(!us), mv.from().bitboard(), mv.to().bitboard());
    let occupied = position.occupied() ^ from ^ king.bitboard() | to;
    let blocked = position.by_color(!us) & !to;
    let open = attacks::king(king) & !blocked & !attacks::of(position.mover(mv), mv.to(), occupied);
    open.into_iter().any(|flight| (position.attackers(flight, us, occupied) & !from).is_empty())
}
