//! The exact distance to mate with bishop and knight, from a table that the build computes.
//!
//! The mate can take 33 of the 50 moves allowed, and a quick search wastes more than the rest.

use crate::chess::{Bitboard, Color, Move, Position, Role};

static MOVES_TO_MATE: &[u8; 32 * 32 * 64 * 64] =
    include_bytes!(concat!(env!("OUT_DIR"), "/bishop_and_knight"));

/// The side that has just a bishop and a knight against a bare king, if there is one.
#[inline(always)]
pub fn owner(position: &Position) -> Option<Color> {
    if position.occupied().count() != 4 {
        return None;
    }
    Color::ALL.into_iter().find(|&color| {
        let has = |role| (position.by_role(role) & position.by_color(color)).any();
        has(Role::Bishop) && has(Role::Knight)
    })
}

/// None if the bare king gets a draw. `winner` is the position's [`owner`].
pub fn plies_to_mate(position: &Position, winner: Color) -> Option<i32> {
    if position.side_to_move() != winner {
        let replies = position.legal_moves();
        let mut longest = (position.is_check() || !replies.is_empty()).then_some(0)?;
        for reply in replies {
            longest = longest.max(1 + plies_to_mate(&position.play(reply), winner)?);
        }
        return Some(longest);
    }

    let bishop = position.by_role(Role::Bishop).first()?;
    let knight = position.by_role(Role::Knight).first()?;
    let king = position.king(winner);
    // The table holds only bishops on dark squares, and kings on the lower half of the board.
    let mirror = if Bitboard::DARK_SQUARES.contains(bishop) { 0 } else { 7 };
    let half_turn = if king.rank() < 4 { 0 } else { 63 };
    let [king, bishop, knight, bare_king] = [king, bishop, knight, position.king(!winner)]
        .map(|square| square.index() ^ mirror ^ half_turn);
    let moves = MOVES_TO_MATE[((king * 32 + bishop / 2) * 64 + knight) * 64 + bare_king];
    (moves > 0).then(|| 2 * i32::from(moves) - 1)
}

/// The fastest mate against the longest defence. Empty if the table has no mate from here.
pub fn line_to_mate(mut position: Position) -> Vec<Move> {
    let mut line = Vec::new();
    let Some(winner) = owner(&position) else { return line };
    for plies in (0..plies_to_mate(&position, winner).unwrap_or(0)).rev() {
        let keeps_pace = |&mv: &Move| plies_to_mate(&position.play(mv), winner) == Some(plies);
        let Some(mv) = position.legal_moves().into_iter().find(keeps_pace) else { break };
        line.push(mv);
        position = position.play(mv);
    }
    line
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::chess::Variant;

    #[test]
    fn the_longest_mate_takes_33_moves() {
        assert_eq!(MOVES_TO_MATE.iter().max(), Some(&33));
    }

    /// The table was made with rules of its own, so the engine's are an independent check.
    #[test]
    fn a_mate_is_one_ply_longer_than_after_the_best_move() {
        let mut random = StdRng::seed_from_u64(1);
        let mut wins = 0;
        for _ in 0..20_000 {
            let mut cells = ['1'; 64];
            for (man, cell) in "KBNk".chars().zip(rand::seq::index::sample(&mut random, 64, 4)) {
                cells[cell] = man;
            }
            let ranks: Vec<_> = cells.chunks(8).map(String::from_iter).collect();
            let fen = format!("{} w", ranks.join("/"));
            let Ok(position) = Position::from_fen(&fen, Variant::Standard) else { continue };

            let after = |mv| plies_to_mate(&position.play(mv), Color::White);
            let shortest = position.legal_moves().into_iter().filter_map(after).min();
            let expected = shortest.map(|plies| plies + 1);
            assert_eq!(plies_to_mate(&position, Color::White), expected, "{fen}");
            wins += usize::from(expected.is_some());
        }
        assert!(wins > 10_000);
    }
}
