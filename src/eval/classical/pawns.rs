//! The terms about pawns. Each gives the score of `us` alone.

use super::side::Side;
use super::tapered::Tapered;
use super::weights;
use crate::chess::{Bitboard, Color, Position, Role, Square};

#[inline(always)]
pub fn structure(us: &Side) -> Tapered {
    let beside = us.pawns.east() | us.pawns.west();
    let doubled = us.pawns & onwards(us.pawns.forward(us.color), us.color);
    let mut score =
        weights::DOUBLED_PAWN.per(doubled) + weights::ISOLATED_PAWN.per(us.pawns & !files(beside));
    for pawn in us.pawns & (beside | us.attacks_by(Role::Pawn)) {
        score += weights::CONNECTED_PAWN[own_rank(us, pawn)];
    }
    score
}

#[inline(always)]
pub fn passed(position: &Position, us: &Side, them: &Side) -> Tapered {
    let obstacles = (us.pawns | them.pawns).forward(them.color) | them.attacks_by(Role::Pawn);
    let mut score = Tapered::default();
    let mut has_runner = false;
    for pawn in us.pawns & !onwards(obstacles, them.color) {
        let (rank, ahead) = (own_rank(us, pawn), pawn.offset(us.color.pawn_step()));
        let steps_from = |king: Square| king.distance(ahead).min(weights::FAR_FROM_PASSER);
        let may_advance = !(position.occupied() | them.attacks).contains(ahead);
        let prospects = weights::PASSER_MAY_ADVANCE * may_advance
            + weights::PASSER_KING_DISTANCE[0] * steps_from(us.king)
            + weights::PASSER_KING_DISTANCE[1] * steps_from(them.king);
        score += weights::PASSED_PAWN[rank] + prospects * weights::PASSER_URGENCY[rank];
        has_runner |= them.pieces.is_empty() && outruns_king(position, pawn, us, them);
    }
    score + weights::UNSTOPPABLE_PASSER * has_runner
}

/// The rule of the square.
#[inline(always)]
fn outruns_king(position: &Position, pawn: Square, us: &Side, them: &Side) -> bool {
    let goal = Square::new(pawn.file(), us.color.rank(7));
    let path = onwards(pawn.bitboard().forward(us.color), us.color);
    let pawn_moves = pawn.distance(goal).min(5);
    let head_start = u8::from(position.side_to_move() == them.color);
    (path & position.occupied()).is_empty() && them.king.distance(goal) > pawn_moves + head_start
}

/// The pawns in front of our king: ours shield it and theirs storm it.
#[inline(always)]
pub fn shelter(us: &Side, them: &Side) -> Tapered {
    let in_front = onwards(Bitboard::rank(us.king.rank()), us.color);
    let middle = us.king.file().clamp(1, 6);
    let mut score = Tapered::default();
    for file in [middle - 1, middle, middle + 1] {
        let nearest_rank = |pawns: Bitboard| {
            let pawns = pawns & in_front & Bitboard::file(file);
            us.color.pick(pawns.first(), pawns.last()).map_or(0, |pawn| own_rank(us, pawn))
        };
        score +=
            weights::SHELTER[nearest_rank(us.pawns)] + weights::STORM[nearest_rank(them.pawns)];
    }
    score
}

/// `squares` and all that lie ahead of them for `color`.
#[inline(always)]
pub fn onwards(squares: Bitboard, color: Color) -> Bitboard {
    let spread = |bits: u64, shift: u32| bits | color.pick(bits << shift, bits >> shift);
    Bitboard(spread(spread(spread(squares.0, 8), 16), 32))
}

/// The whole files of `squares`.
#[inline(always)]
pub fn files(squares: Bitboard) -> Bitboard {
    onwards(squares, Color::White) | onwards(squares, Color::Black)
}

#[inline(always)]
fn own_rank(us: &Side, square: Square) -> usize {
    us.color.rank(square.rank()).into()
}
