//! Which men each kind of piece attacks or defends.
//!
//! All men of a kind are treated at once, and sliders by Kogge-Stone fills. With no table and no
//! branch, the kinds fit side by side in vector registers.

use crate::chess::{Bitboard, Color, attacks};

const ANY: u64 = !0;
const NOT_A: u64 = !Bitboard::file(0).0;
const NOT_H: u64 = !Bitboard::file(7).0;

/// For each piece, the men of either colour that it attacks. Kings are no targets.
#[inline(always)]
pub fn attacked_men(by_role: [Bitboard; 6], by_color: [Bitboard; 2]) -> [Bitboard; 12] {
    let [pawns, knights, bishops, rooks, queens, kings] = by_role;
    let [white, black] = by_color;
    let occupied = white | black;
    let with_queens =
        |men: Bitboard| [men & white, men & black, queens & white, queens & black].map(|men| men.0);
    let (bishops, rooks, empty) = (with_queens(bishops), with_queens(rooks), !occupied.0);
    let diagonal = join([
        slide::<9, NOT_A>(bishops, empty),
        slide::<7, NOT_H>(bishops, empty),
        slide::<-7, NOT_A>(bishops, empty),
        slide::<-9, NOT_H>(bishops, empty),
    ]);
    let straight = join([
        slide::<8, ANY>(rooks, empty),
        slide::<-8, ANY>(rooks, empty),
        slide::<1, NOT_A>(rooks, empty),
        slide::<-1, NOT_H>(rooks, empty),
    ]);

    let mut attacked = [
        attacks::pawns(Color::White, pawns & white),
        attacks::pawns(Color::Black, pawns & black),
        leap(knights & white),
        leap(knights & black),
        Bitboard(diagonal[0]),
        Bitboard(diagonal[1]),
        Bitboard(straight[0]),
        Bitboard(straight[1]),
        Bitboard(diagonal[2] | straight[2]),
        Bitboard(diagonal[3] | straight[3]),
        surround(kings & white),
        surround(kings & black),
    ];
    for squares in &mut attacked {
        *squares &= occupied ^ kings;
    }
    attacked
}

/// A direction is what a step adds to a square, and the squares that a step can land on.
#[inline(always)]
fn slide<const STEP: i32, const LANDINGS: u64>(mut sliders: [u64; 4], empty: u64) -> [u64; 4] {
    let shift = |squares: u64, by: i32| if by > 0 { squares << by } else { squares >> -by };
    let open = empty & LANDINGS;
    let open_twice = open & shift(open, STEP);
    let open_four_times = open_twice & shift(open_twice, 2 * STEP);
    for reached in &mut sliders {
        *reached |= open & shift(*reached, STEP);
        *reached |= open_twice & shift(*reached, 2 * STEP);
        *reached |= open_four_times & shift(*reached, 4 * STEP);
        *reached = LANDINGS & shift(*reached, STEP);
    }
    sliders
}

#[inline(always)]
fn join([mut attacks, second, third, fourth]: [[u64; 4]; 4]) -> [u64; 4] {
    for lane in 0..4 {
        attacks[lane] |= second[lane] | third[lane] | fourth[lane];
    }
    attacks
}

#[inline(always)]
fn leap(knights: Bitboard) -> Bitboard {
    let (east, west) = (knights.east(), knights.west());
    let (near, far) = ((east | west).0, (east.east() | west.west()).0);
    Bitboard(near << 16 | near >> 16 | far << 8 | far >> 8)
}

/// Includes the king's own square, which is no target.
#[inline(always)]
fn surround(king: Bitboard) -> Bitboard {
    let row = (king | king.east() | king.west()).0;
    Bitboard(row | row << 8 | row >> 8)
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::chess::{Position, Role};

    #[test]
    fn fills_agree_with_the_attacks_of_each_man() {
        let mut random = SmallRng::seed_from_u64(1);
        let mut position = Position::start();
        for _ in 0..3000 {
            let targets = position.occupied() ^ position.by_role(Role::King);
            let mut expected = [Bitboard::EMPTY; 12];
            for (piece, square) in position.men() {
                expected[piece.index()] |=
                    attacks::of(piece, square, position.occupied()) & targets;
            }
            let by_role = Role::ALL.map(|role| position.by_role(role));
            let by_color = Color::ALL.map(|color| position.by_color(color));
            assert_eq!(attacked_men(by_role, by_color), expected, "{position:?}");

            let mv = position.legal_moves().choose(&mut random).copied();
            position = mv
                .filter(|_| targets.count() > 4)
                .map_or_else(Position::start, |mv| position.play(mv));
        }
    }
}
