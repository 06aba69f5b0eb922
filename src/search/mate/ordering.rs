//! The order in which the prover tries moves. It decides the speed, and never the result.
//!
//! Both sides do best to leave the other few moves, and both care how free the hunted king is.

use smallvec::SmallVec;

use crate::chess::{Color, Move, MoveList, Position, attacks};

/// In moves of the other side.
const FLIGHT: i32 = 4;
/// By role.
const CAPTURE: [i32; 6] = [1, 4, 4, 6, 9, 0];
const KILLER: i32 = 6;

/// The attacker's `moves`, the most forcing first.
#[inline(always)]
pub fn attacks_in_order(position: &Position, moves: &[Move]) -> MoveList {
    let defender = !position.side_to_move();
    cheapest_first(moves, |mv| {
        let after = position.play(mv);
        after.count_moves() as i32 + FLIGHT * flights(&after, defender)
    })
}

/// The defender's `moves`, first those whose escape is likeliest and quickest to prove.
#[inline(always)]
pub fn defences_in_order(
    position: &Position,
    moves: &[Move],
    killers: &[Option<Move>],
) -> MoveList {
    let defender = position.side_to_move();
    cheapest_first(moves, |mv| {
        let after = position.play(mv);
        after.count_moves() as i32
            - FLIGHT * flights(&after, defender)
            - position.victim(mv).map_or(0, |role| CAPTURE[role.index()])
            - KILLER * i32::from(killers.contains(&Some(mv)))
    })
}

#[inline(always)]
fn cheapest_first(moves: &[Move], cost: impl Fn(Move) -> i32) -> MoveList {
    let mut costed: SmallVec<[_; 64]> = moves.iter().map(|&mv| (cost(mv), mv)).collect();
    costed.sort_by_key(|&(cost, _)| cost);
    costed.into_iter().map(|(_, mv)| mv).collect()
}

#[inline(always)]
fn flights(position: &Position, side: Color) -> i32 {
    let king = position.king(side);
    let occupied = position.occupied() ^ king.bitboard();
    let steps = (attacks::king(king) & !position.by_color(side)).into_iter();
    steps.filter(|&step| position.attackers(step, !side, occupied).is_empty()).count() as i32
}
