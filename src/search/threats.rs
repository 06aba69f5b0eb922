//! Attacks by cheaper pieces, which win material even where the victim is defended.

use crate::chess::{Position, Role, attacks};

/// Whether the side to move has a piece attacked by a cheaper one.
#[inline(always)]
pub fn is_harassed(position: &Position) -> bool {
    let us = position.side_to_move();
    let ours = |role| position.pieces(us, role);
    let by_pawns = attacks::pawns(!us, position.pieces(!us, Role::Pawn));
    let mut by_minors = by_pawns;
    for from in position.pieces(!us, Role::Knight) {
        by_minors |= attacks::knight(from);
    }
    for from in position.pieces(!us, Role::Bishop) {
        by_minors |= attacks::bishop(from, position.occupied());
    }
    let faces_a_rook = |queen| {
        (attacks::rook(queen, position.occupied()) & position.pieces(!us, Role::Rook)).any()
    };
    (by_pawns & (ours(Role::Knight) | ours(Role::Bishop))).any()
        || (by_minors & (ours(Role::Rook) | ours(Role::Queen))).any()
        || ours(Role::Queen).into_iter().any(faces_a_rook)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    #[test]
    fn only_a_cheaper_attacker_harasses() {
        for (fen, expected) in [
            ("4k3/8/8/3p4/4N3/8/8/4K3 w - - 0 1", true),
            ("4k3/8/8/3n4/5R2/8/8/4K3 w - - 0 1", true),
            ("4k3/8/8/8/r4Q2/8/8/4K3 w - - 0 1", true),
            ("4k3/8/8/8/r1P2Q2/8/8/4K3 w - - 0 1", false),
            ("4k3/8/8/3b4/4N3/8/8/4K3 w - - 0 1", false),
            ("4k3/8/8/8/r4R2/8/8/4K3 w - - 0 1", false),
            ("4k3/8/8/3p4/4N3/8/8/4K3 b - - 0 1", false),
        ] {
            let position = Position::from_fen(fen, Variant::Standard).unwrap();
            assert_eq!(is_harassed(&position), expected, "{fen}");
        }
    }
}
