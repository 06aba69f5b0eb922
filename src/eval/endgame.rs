//! Mating a bare king.
//!
//! Every such position is simply won, so an ordinary evaluation shows the search no way forward.
//! This one rewards driving the king to where it can be mated.

use crate::chess::{Bitboard, Color, Position, Role, Square};

/// Above the ordinary score of the position before the last capture, so that the search makes it.
const WON: i32 = 2000;
const MATERIAL: [i32; 6] = [100, 300, 300, 500, 900, 0];
/// More than this mates no sooner.
const ENOUGH_MATERIAL: i32 = 2400;
const PAWN_STEP: i32 = 10;
const STEP_FROM_CENTRE: i32 = 20;
const STEP_TO_MATING_CORNER: i32 = 60;
const STEP_OF_KING_CLOSER: i32 = 12;
const STEP_OF_KNIGHT_CLOSER: i32 = 3;

/// Centipawns for the side to move, if one king is bare and the other side's pieces can force mate.
#[inline]
pub fn lone_king(position: &Position) -> Option<i32> {
    let loser = Color::ALL.into_iter().find(|&color| !position.by_color(color).has_several())?;
    if !can_force_mate(position) {
        return None;
    }
    Some(if position.side_to_move() != loser {
        progress(position, !loser)
    } else if position.is_check() || position.has_moves() {
        -progress(position, !loser)
    } else {
        // Quiescence does not look for stalemate, and here it is the main way to go wrong.
        0
    })
}

fn can_force_mate(position: &Position) -> bool {
    let (knights, bishops) = (position.by_role(Role::Knight), position.by_role(Role::Bishop));
    position.orthogonal_sliders().any()
        || bishops.has_both_shades()
        || bishops.any() && knights.any()
        || knights.count() >= 3
}

fn progress(position: &Position, winner: Color) -> i32 {
    let hunted = position.king(!winner);
    let closeness = |square: Square| 7 - i32::from(square.distance(hunted));
    let knights_closeness: i32 = position.by_role(Role::Knight).into_iter().map(closeness).sum();
    WON + material(position, winner).min(ENOUGH_MATERIAL)
        + cornering(position, hunted)
        + STEP_OF_KING_CLOSER * closeness(position.king(winner))
        + STEP_OF_KNIGHT_CLOSER * knights_closeness
}

fn material(position: &Position, winner: Color) -> i32 {
    let worth = |role: Role| MATERIAL[role.index()] * position.by_role(role).count() as i32;
    let advance = |pawn: Square| PAWN_STEP * i32::from(winner.rank(pawn.rank()));
    let pawns = position.by_role(Role::Pawn).into_iter();
    Role::ALL.into_iter().map(worth).chain(pawns.map(advance)).sum()
}

/// Bishop and knight mate only in a corner of the bishop's colour; other pieces in any.
fn cornering(position: &Position, king: Square) -> i32 {
    let (file, rank) = (i32::from(king.file()), i32::from(king.rank()));
    let bishops = position.by_role(Role::Bishop);
    if position.orthogonal_sliders().any() || bishops.is_empty() || bishops.has_both_shades() {
        return STEP_FROM_CENTRE * ((2 * file - 7).abs() / 2 + (2 * rank - 7).abs() / 2);
    }
    let is_dark = (bishops & Bitboard::DARK_SQUARES).any();
    let steps_from_wrong_diagonal = if is_dark { file + rank - 7 } else { file - rank }.abs();
    STEP_TO_MATING_CORNER * steps_from_wrong_diagonal
}
