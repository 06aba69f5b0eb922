//! Exact distances to mate, from tables that the build computes: bishop and knight against a bare
//! king, and queen against rook or a bare king.
//!
//! These wins can take over 30 of the 50 moves allowed, and a quick search wastes more than the rest.

use crate::chess::{Color, Position, Role, Square};

type Table = [u8; 10 * 64 * 64 * 64];

static BISHOP_AND_KNIGHT: &Table = include_bytes!(concat!(env!("OUT_DIR"), "/bishop_and_knight"));
static QUEEN_AGAINST_ROOK: &Table = include_bytes!(concat!(env!("OUT_DIR"), "/queen_against_rook"));

/// The side with the more material, if the position is one of these endings.
#[inline(always)]
pub fn stronger_side(position: &Position) -> Option<Color> {
    if position.occupied().count() > 4 {
        return None;
    }
    Color::ALL.into_iter().find(|&color| table_and_pieces(position, color).is_some())
}

/// A missing rook is looked up on the queen's square.
fn table_and_pieces(position: &Position, winner: Color) -> Option<(&'static Table, [Square; 2])> {
    let find = |color, role| position.pieces(color, role).first();
    let Some(queen) = find(winner, Role::Queen) else {
        let pieces = [find(winner, Role::Bishop)?, find(winner, Role::Knight)?];
        return Some((BISHOP_AND_KNIGHT, pieces));
    };
    let rook = if position.occupied().count() == 3 { queen } else { find(!winner, Role::Rook)? };
    position.castling_rooks().is_empty().then_some((QUEEN_AGAINST_ROOK, [queen, rook]))
}

/// None if `winner`, the position's [`stronger_side`], cannot force mate.
pub fn plies_to_mate(position: &Position, winner: Color) -> Option<i32> {
    let (table, [first, second]) = table_and_pieces(position, winner)?;
    let (king, loser) = (position.king(winner), position.king(!winner));
    // The tables hold only kings in the triangle a1-d1-d4.
    let flip = 7 * usize::from(king.file() >= 4) + 56 * usize::from(king.rank() >= 4);
    let (file, rank) = ((king.index() ^ flip) % 8, (king.index() ^ flip) / 8);
    let turned = |square: Square| match square.index() ^ flip {
        index if rank > file => index % 8 * 8 + index / 8,
        index => index,
    };
    let corner = file.max(rank) * (file.max(rank) + 1) / 2 + file.min(rank);
    let moves = |second, loser| {
        i32::from(table[((64 * corner + turned(first)) * 64 + turned(second)) * 64 + turned(loser)])
    };
    if position.side_to_move() == winner {
        return Some(2 * moves(second, loser) - 1).filter(|&plies| plies > 0);
    }

    // The tables have only the winner to move, so each reply is looked up, without being played.
    let (mut longest, mut escapes) = (0, false);
    position.for_each_move(|reply| {
        let after = match reply.from() == loser {
            true => moves(second, reply.to()),
            false => moves(reply.to(), loser),
        };
        escapes |= after == 0 || position.occupied().contains(reply.to());
        longest = longest.max(after);
    });
    (!escapes && (longest > 0 || position.is_check())).then_some(2 * longest)
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::chess::Variant;

    #[test]
    fn the_longest_mates_have_their_published_lengths() {
        assert_eq!(BISHOP_AND_KNIGHT.iter().max(), Some(&33));
        assert_eq!(QUEEN_AGAINST_ROOK.iter().max(), Some(&35));
    }

    /// The tables were made with rules of their own, so the engine's are an independent check.
    #[test]
    fn a_mate_is_one_ply_longer_than_after_the_best_move() {
        let mut random = StdRng::seed_from_u64(1);
        for men in ["KBNk", "KQkr", "KQk"] {
            let mut wins = 0;
            for _ in 0..10_000 {
                let mut cells = ['1'; 64];
                for (man, cell) in men.chars().zip(rand::seq::index::sample(&mut random, 64, 4)) {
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
            assert!(wins > 5000, "{men}");
        }
    }
}
