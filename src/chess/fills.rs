//! Which squares a whole set of men attacks.
//!
//! All men of a kind are treated at once, and sliders by Kogge-Stone fills. With no table and no
//! branch, the kinds fit side by side in vector registers.

use std::hint::black_box;
use std::ops::{Shl, Shr};

use super::{Bitboard, Color, attacks};

const ANY: u64 = !0;
const NOT_A: u64 = !Bitboard::file(0).0;
const NOT_H: u64 = !Bitboard::file(7).0;

/// For each piece, the squares that it attacks, whatever stands there.
#[inline(always)]
pub fn attacked_squares(by_role: [Bitboard; 6], by_color: [Bitboard; 2]) -> [Bitboard; 12] {
    let [pawns, knights, bishops, rooks, queens, kings] = by_role;
    let [white, black] = by_color;
    let with_queens = |men| [men & white, men & black, queens & white, queens & black];
    let [diagonal, straight] = slides([with_queens(bishops), with_queens(rooks)], white | black);

    [
        attacks::pawns(Color::White, pawns & white),
        attacks::pawns(Color::Black, pawns & black),
        leaps(knights & white),
        leaps(knights & black),
        diagonal[0],
        diagonal[1],
        straight[0],
        straight[1],
        diagonal[2] | straight[2],
        diagonal[3] | straight[3],
        steps(kings & white),
        steps(kings & black),
    ]
}

/// What four sets of men attack as bishops, and four more as rooks.
#[inline(always)]
pub fn slides(sliders: [[Bitboard; 4]; 2], occupied: Bitboard) -> [[Bitboard; 4]; 2] {
    let sliders = bytemuck::cast(sliders.map(|sets| sets.map(|men| men.0)));
    // In plain view, the compiler mixes these lanes with the other men's, by many shuffles.
    let reached: [[u64; 4]; 2] = bytemuck::cast(black_box(reach(black_box(sliders), !occupied.0)));
    reached.map(|sets| sets.map(Bitboard))
}

#[inline(always)]
fn reach(sliders: [u64; 8], empty: u64) -> [u64; 8] {
    const fn lanes(diagonal: u64, straight: u64) -> [u64; 8] {
        [diagonal, diagonal, diagonal, diagonal, straight, straight, straight, straight]
    }
    const STEPS: [[u64; 8]; 2] = [lanes(9, 8), lanes(7, 1)];
    const UP_LANDINGS: [[u64; 8]; 2] = [lanes(NOT_A, ANY), lanes(NOT_H, NOT_A)];
    const DOWN_LANDINGS: [[u64; 8]; 2] = [lanes(NOT_H, ANY), lanes(NOT_A, NOT_H)];
    let mut reached = [0; 8];
    for lane in 0..8 {
        for line in 0..2 {
            let (men, step) = (sliders[lane], STEPS[line][lane]);
            reached[lane] |= slide(men, empty, u64::shl, step, UP_LANDINGS[line][lane])
                | slide(men, empty, u64::shr, step, DOWN_LANDINGS[line][lane]);
        }
    }
    reached
}

/// A direction is a shift by `step`, and the squares that a step can land on.
#[inline(always)]
fn slide(men: u64, empty: u64, shift: impl Fn(u64, u64) -> u64, step: u64, landings: u64) -> u64 {
    let (mut reached, mut open) = (men, empty & landings);
    for stride in [step, 2 * step, 4 * step] {
        reached |= open & shift(reached, stride);
        open &= shift(open, stride);
    }
    landings & shift(reached, step)
}

/// What these men attack as knights.
#[inline(always)]
pub fn leaps(knights: Bitboard) -> Bitboard {
    let (east, west) = (knights.east(), knights.west());
    let (near, far) = ((east | west).0, (east.east() | west.west()).0);
    Bitboard(near << 16 | near >> 16 | far << 8 | far >> 8)
}

/// What these men attack as kings, but for each other.
#[inline(always)]
pub fn steps(kings: Bitboard) -> Bitboard {
    let row = (kings | kings.east() | kings.west()).0;
    Bitboard(row | row << 8 | row >> 8) ^ kings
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
            let mut expected = [Bitboard::EMPTY; 12];
            for (piece, square) in position.men() {
                expected[piece.index()] |= attacks::of(piece, square, position.occupied());
            }
            let by_role = Role::ALL.map(|role| position.by_role(role));
            let by_color = Color::ALL.map(|color| position.by_color(color));
            assert_eq!(attacked_squares(by_role, by_color), expected, "{position:?}");

            let mv = position.legal_moves().choose(&mut random).copied();
            position = mv
                .filter(|_| position.occupied().count() > 6)
                .map_or_else(Position::start, |mv| position.play(mv));
        }
    }
}
