//! The network's inputs, and which of them differ between two boards.
//!
//! | Kind | There is an input for each |
//! |---|---|
//! | Men | king bucket, piece and square |
//! | Threats | attacking piece, attacked or defended piece other than a king, and its square |
//! | Pawn pairs | two pawns, of either colour, on the same or neighbouring files |
//!
//! No move is looked at, so castling, promotion and discovered attacks are no special cases.

use super::board::Board;
use super::shape::{INPUTS_PER_BUCKET, PAWN_PAIR_SPAN, Shape, View};
use crate::chess::{Bitboard, Role, Square};

/// Above the inputs that any 32 men can make active, and a power of two.
const MOST_INPUTS: usize = 1024;

/// A list of inputs, each as its row of weights in two views.
pub struct Inputs {
    rows: [[u16; 2]; MOST_INPUTS],
    len: usize,
}

impl Default for Inputs {
    fn default() -> Self {
        Self { rows: [[0; 2]; MOST_INPUTS], len: 0 }
    }
}

impl Inputs {
    /// The rows that the last call of [`Inputs::find`] listed.
    #[inline(always)]
    pub fn rows(&self) -> &[[u16; 2]] {
        &self.rows[..self.len]
    }

    /// Lists the inputs that are active on `board` and not on `other`.
    #[inline(always)]
    pub fn find(&mut self, shape: &Shape, views: [View; 2], board: &Board, other: &Board) {
        self.find_and_announce(shape, views, board, other, |_| {});
    }

    /// [`Inputs::find`], which also tells `announce` of each input at once.
    #[inline(always)]
    pub(super) fn find_and_announce(
        &mut self,
        shape: &Shape,
        views: [View; 2],
        board: &Board,
        other: &Board,
        announce: impl Fn([u16; 2]),
    ) {
        let mut len = 0;
        let mut add = |rows: u32| {
            let rows = [rows as u16, (rows >> 16) as u16];
            announce(rows);
            self.rows[len % MOST_INPUTS] = rows;
            len += 1;
        };
        let changed = board.differs_from(other);
        men(board, changed, views, &mut add);
        threats(board, other, changed, views, |rows| add(rows + twice(shape.first_threat_row())));
        pawn_pairs(board, changed, views, |rows| add(rows + twice(shape.first_pawn_pair_row())));
        self.len = len;
    }
}

/// A number for each view, side by side in one word, so that one instruction serves both.
#[inline(always)]
fn for_both(views: [View; 2], number: impl Fn(View) -> usize) -> u32 {
    (number(views[0]) | number(views[1]) << 16) as u32
}

#[inline(always)]
const fn twice(number: usize) -> u32 {
    number as u32 * 0x1_0001
}

#[inline(always)]
fn men(board: &Board, changed: Bitboard, views: [View; 2], mut add: impl FnMut(u32)) {
    let first_rows = for_both(views, |view| view.bucket() * INPUTS_PER_BUCKET);
    let turn = for_both(views, View::turn);
    for square in changed & board.occupied() {
        add(first_rows + (twice(64 * board.piece_index(square) + square.index()) ^ turn));
    }
}

/// By attacker and target, for both views. Rows run by the target's role, the attacker's role, their
/// colours in that order, and the square.
static FIRST_THREATS: [[u32; 16]; 16] = {
    let (mut rows, mut pair) = ([[0; 16]; 16], 0);
    while pair < 12 * 10 {
        let (attacker, target) = (pair % 12, pair / 12);
        let kind = 4 * (6 * (target / 2) + attacker / 2) + 2 * (target % 2) + attacker % 2;
        rows[attacker][target] = twice(64 * kind);
        pair += 1;
    }
    rows
};

#[inline(always)]
fn threats(
    board: &Board,
    other: &Board,
    changed: Bitboard,
    views: [View; 2],
    mut add: impl FnMut(u32),
) {
    let turn = for_both(views, |view| 3 * 64 * view.side() + view.flip());
    let (mut targets, mut attackers) = ([0; 16], 0_u32);
    let men = board.occupied() ^ board.by_role[Role::King.index()];
    for (attacker, &attacks) in board.attacks.iter().enumerate() {
        targets[attacker] = (attacks & men & (changed | !other.attacks[attacker])).0;
        attackers |= u32::from(targets[attacker] != 0) << attacker;
    }
    // One loop for all attackers: twelve short ones would each end in a mispredicted branch.
    while attackers != 0 {
        let attacker = attackers.trailing_zeros() as usize % 16;
        let squares = &mut targets[attacker];
        let square = Square::from_index(squares.trailing_zeros() as usize);
        *squares &= squares.wrapping_sub(1);
        attackers &= attackers - u32::from(*squares == 0);

        let target = board.piece_index(square);
        add((FIRST_THREATS[attacker][target % 16] + twice(square.index())) ^ turn);
    }
}

/// By 64 × colour + square, as a side sees them. Pawns are numbered by file, colour and rank, so the
/// two of a pair have numbers close together.
const PAWN_NUMBERS: [u8; 128] = {
    let (mut numbers, mut number) = ([0; 128], 0);
    while number < 96 {
        let (file, color, rank) = (number / 12, number / 6 % 2, number % 6 + 1);
        numbers[64 * color + 8 * rank + file] = number as u8;
        number += 1;
    }
    numbers
};

#[inline(always)]
fn pawn_pairs(board: &Board, changed: Bitboard, views: [View; 2], mut add: impl FnMut(u32)) {
    let turns = [views[0].turn(), views[1].turn()];
    let numbers = |square: Square| {
        let pawn = 64 * board.piece_index(square) + square.index();
        let number = |turn: usize| u32::from(PAWN_NUMBERS[(pawn ^ turn) % 128]);
        [number(turns[0]), number(turns[1])]
    };
    let row = |one: u32, other: u32| (PAWN_PAIR_SPAN as u32 - 1) * one.min(other) + one.max(other);
    let mut partners = board.by_role[Role::Pawn.index()];
    for pawn in partners & changed {
        partners ^= pawn.bitboard();
        let (file, one) = (Bitboard::file(pawn.file()), numbers(pawn));
        for partner in partners & (file | file.east() | file.west()) {
            let other = numbers(partner);
            add(row(one[0], other[0]) | row(one[1], other[1]) << 16);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Color, Position, Variant};

    /// The rows of threats and of pawn pairs that `side` sees, counted from the first of each kind.
    fn seen(fen: &str, side: Color) -> [Vec<usize>; 2] {
        let shape = Shape::new(128, [0; 32]).unwrap();
        let board = Board::of(Position::from_fen(fen, Variant::Standard).unwrap().men());
        let mut inputs = Inputs::default();
        inputs.find(&shape, board.views(&shape), &board, &Board::EMPTY);
        let mut rows: Vec<usize> =
            inputs.rows().iter().map(|rows| rows[side.index()].into()).collect();
        rows.sort_unstable();
        [shape.first_pawn_pair_row(), shape.first_threat_row()].map(|first| {
            let kind = rows.split_off(rows.partition_point(|&row| row < first));
            kind.into_iter().map(|row| row - first).collect()
        })
    }

    #[test]
    fn rows_are_numbered_as_the_file_format_says() {
        let [pairs, threats] = seen("k7/8/8/8/2n4p/1P6/P7/2K5 w - -", Color::White);
        // Own pawns on a2 and b3 have the numbers 0 and 13.
        assert_eq!(pairs, [13]);
        // An own pawn defends the one on b3, and that one attacks their knight on c4.
        assert_eq!(threats, [17, 64 * (4 * 6 + 2) + 26]);
    }

    #[test]
    fn a_board_turned_round_or_mirrored_looks_the_same() {
        let original = seen("1k1r4/pp3q2/2p5/3Pn3/2B5/1P3Q2/P1P5/1K2R3 w - -", Color::White);
        assert_eq!(original.each_ref().map(Vec::len), [13, 23]);
        assert_eq!(seen("1k2r3/p1p5/1p3q2/2b5/3pN3/2P5/PP3Q2/1K1R4 b - -", Color::Black), original);
        assert_eq!(seen("4r1k1/2q3pp/5p2/3nP3/5B2/2Q3P1/5P1P/3R2K1 w - -", Color::White), original);
    }
}
