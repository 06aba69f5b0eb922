//! Endings in which a lead is worth less than it looks.

use super::{tapered, weights};
use crate::chess::{Color, Position, Role};

/// How much of the lead of `leader` to disbelieve.
#[inline(always)]
pub fn percent(position: &Position, leader: Color) -> i32 {
    if tapered::phase(position) > weights::ENDING_PHASE {
        return 0;
    }
    let pawns = position.pieces(leader, Role::Pawn).count() as usize;
    let (ours, theirs) = (piece_points(position, leader), piece_points(position, !leader));
    let only_knights = ours == 3 * position.pieces(leader, Role::Knight).count();
    if pawns == 0 && (ours <= 3 || ours == 6 && only_knights) {
        100
    } else if pawns == 0 && ours <= theirs + 3 {
        weights::DRAWISH_WITHOUT_PAWNS
    } else if (ours, theirs) == (3, 3) && position.by_role(Role::Bishop).has_both_shades() {
        weights::DRAWISH_OPPOSITE_BISHOPS
    } else {
        weights::DRAWISH_FEW_PAWNS.get(pawns).copied().unwrap_or(0)
    }
}

/// The schoolbook count, without pawns.
#[inline(always)]
fn piece_points(position: &Position, color: Color) -> u32 {
    let count = |role| position.pieces(color, role).count();
    3 * (count(Role::Knight) + count(Role::Bishop)) + 5 * count(Role::Rook) + 9 * count(Role::Queen)
}
