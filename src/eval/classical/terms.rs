//! The terms about pieces and kings. Each gives the score of `us` alone.

use super::side::Side;
use super::tapered::Tapered;
use super::{pawns, weights};
use crate::chess::{Bitboard, Position, Role, attacks};

const CENTRE: Bitboard = Bitboard(0x0000_0018_1800_0000);
const MIDDLE_FILES: Bitboard = Bitboard(0x3c3c_3c3c_3c3c_3c3c);

#[inline(always)]
pub fn material(position: &Position, us: &Side) -> Tapered {
    let mut score =
        weights::BISHOP_PAIR * position.pieces(us.color, Role::Bishop).has_both_shades();
    for role in Role::ALL {
        score += weights::MATERIAL[role.index()].per(position.pieces(us.color, role));
    }
    score
}

#[inline(always)]
pub fn placement(position: &Position, us: &Side, them: &Side) -> Tapered {
    let ours = |role| position.pieces(us.color, role);
    let mut score = weights::CENTRE_PAWN.per(us.pawns & CENTRE);
    for role in Role::ALL {
        for square in ours(role) {
            let (file, rank) = (square.file().min(7 - square.file()), us.color.rank(square.rank()));
            score += weights::FILE[role.index()][usize::from(file)];
            score += weights::RANK[role.index()][usize::from(rank)];
        }
    }

    let contestable = pawns::onwards(them.attacks_by(Role::Pawn), them.color);
    let outposts = us.ranks(3, 5) & us.attacks_by(Role::Pawn) & !contestable;
    score += weights::OUTPOST[0].per(ours(Role::Knight) & outposts);
    score += weights::OUTPOST[1].per(ours(Role::Bishop) & outposts);

    for shade in [Bitboard::DARK_SQUARES, !Bitboard::DARK_SQUARES] {
        let has_bishop = (ours(Role::Bishop) & shade).any();
        score += weights::PAWN_ON_BISHOP_COLOR.per(us.pawns & shade) * has_bishop;
    }

    let unblocked_rooks = ours(Role::Rook) & !pawns::files(us.pawns);
    let their_files = pawns::files(them.pawns);
    score
        + weights::ROOK_ON_OPEN_FILE.per(unblocked_rooks & !their_files)
        + weights::ROOK_ON_HALF_OPEN_FILE.per(unblocked_rooks & their_files)
}

#[inline(always)]
pub fn square_control(us: &Side, them: &Side) -> Tapered {
    let behind_pawns = pawns::onwards(us.pawns.forward(them.color), them.color);
    let space = behind_pawns & MIDDLE_FILES & us.ranks(1, 3) & !them.attacks_by(Role::Pawn);
    weights::CENTRE_CONTROL.per(us.attacks & CENTRE)
        + weights::TERRITORY.per(us.attacks & !them.attacks & us.ranks(4, 7))
        + weights::SPACE.per(space)
}

#[inline(always)]
pub fn protection(position: &Position, us: &Side) -> Tapered {
    let behind_pawn = position.by_role(Role::Pawn).forward(!us.color);
    weights::PROTECTED_PIECE.per(us.pieces & us.attacks)
        + weights::SHELTERED_MINOR.per(minors(position, us) & behind_pawn)
}

/// Our men that are attacked and undefended, or attacked by something worth no more.
#[inline(always)]
pub fn hanging_pieces(position: &Position, us: &Side, them: &Side) -> Tapered {
    let undefended = them.attacks & !us.attacks;
    let by_minor = them.attacks_by(Role::Knight) | them.attacks_by(Role::Bishop);
    let (minors, queens) = (minors(position, us), position.pieces(us.color, Role::Queen));
    weights::HANGING_PIECE.per(us.pieces & undefended)
        + weights::HANGING_PAWN.per(us.pawns & undefended)
        + weights::PIECE_ATTACKED_BY_PAWN.per(us.pieces & them.attacks_by(Role::Pawn))
        + weights::MAJOR_ATTACKED_BY_MINOR.per((us.pieces ^ minors) & by_minor)
        + weights::MINOR_ATTACKED_BY_MINOR.per(minors & by_minor)
        + weights::QUEEN_ATTACKED_BY_ROOK.per(queens & them.attacks_by(Role::Rook))
}

#[inline(always)]
pub fn king_safety(position: &Position, us: &Side, them: &Side) -> Tapered {
    let weak = attacks::king(us.king) & them.attacks & !us.attacks_twice;
    let mut danger = them.king_pressure + weights::DANGER_FROM_WEAK_SQUARE * weak.count() as i32;

    let safe = (!us.attacks | weak & them.attacks_twice) & !position.by_color(them.color);
    let diagonal = attacks::bishop(us.king, position.occupied());
    let straight = attacks::rook(us.king, position.occupied());
    for (role, checks) in [
        (Role::Knight, attacks::knight(us.king)),
        (Role::Bishop, diagonal),
        (Role::Rook, straight),
        (Role::Queen, diagonal | straight),
    ] {
        if (checks & safe & them.attacks_by(role)).any() {
            danger += weights::DANGER_FROM_SAFE_CHECK[role.index()];
        }
    }
    if position.pieces(them.color, Role::Queen).is_empty() {
        danger -= weights::DANGER_RELIEF_WITHOUT_QUEEN;
    }
    pawns::shelter(us, them) + weights::king_danger(danger.clamp(0, weights::GREATEST_DANGER))
}

#[inline(always)]
fn minors(position: &Position, us: &Side) -> Bitboard {
    us.pieces & (position.by_role(Role::Knight) | position.by_role(Role::Bishop))
}
