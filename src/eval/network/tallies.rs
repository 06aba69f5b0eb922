//! Counts of notable squares, such as safe checks, which go straight to the first layer.
//!
//! The accumulators see only squares with a man on them, and learn about the empty ones slowly.
//! The notions are those of classical evaluations, but the network decides what each is worth.
//! A change to any of them needs a new version of the network's file.

use std::hint::black_box;

use bytemuck::cast;
use wide::i16x8;

use super::board::Board;
use super::shape::TALLIES;
use super::two_boards::{TwoBoards, turned};
use crate::chess::{Bitboard, Color, Square, attacks};

const KINDS: usize = TALLIES / 2;
/// The first kinds run to a dozen squares and more, and the others to about three.
const PLENTIFUL_KINDS: usize = 12;
/// What a square adds to a tally of each kind, which stops at 127.
const STEPS: [i16; KINDS] = {
    let (mut steps, mut kind) = ([48; KINDS], 0);
    while kind < PLENTIFUL_KINDS {
        steps[kind] = 8;
        kind += 1;
    }
    steps
};

/// Each kind for the side to move, and then for the other.
#[inline(always)]
pub fn tallies(board: &Board, us: Color) -> [u8; TALLIES] {
    let mut squares = [[0; 2]; KINDS];
    for (squares, notable) in squares.iter_mut().zip(notable_squares(board)) {
        *squares = notable.to_array();
    }
    let mut counts = [0; TALLIES];
    for (count, squares) in counts.iter_mut().zip(squares.as_flattened()) {
        *count = squares.count_ones() as u8;
    }
    // Each lane has White's count in its low byte, and Black's in its high one.
    let mut kinds: [i16x8; KINDS / 8] = cast(counts);
    for (kinds, steps) in kinds.iter_mut().zip(cast::<_, [i16x8; KINDS / 8]>(STEPS)) {
        let [white, black] = [*kinds & i16x8::splat(255), *kinds >> 8]
            .map(|counts: i16x8| (counts * steps).min(i16x8::splat(127)));
        *kinds = white << us.pick(0, 8) | black << us.pick(8, 0);
    }
    cast(kinds)
}

/// A side's men, and the squares that they attack.
#[derive(Clone, Copy)]
struct Army {
    by_role: [TwoBoards; 6],
    attacks_by_role: [TwoBoards; 6],
    men: TwoBoards,
    attacks: TwoBoards,
    /// By men of two roles.
    double_attacks: TwoBoards,
}

impl Army {
    /// Each side's own army, and then the one that it faces.
    #[inline(always)]
    fn both(board: &Board) -> [Self; 2] {
        // In plain view, the compiler turns these one at a time.
        let turned = (turned(board.by_role), turned(board.by_color), turned(board.attacks));
        let (by_role, by_color, attacks) = black_box(&turned);
        let none = TwoBoards::alike(Bitboard::EMPTY);
        let empty = Self {
            by_role: [none; 6],
            attacks_by_role: [none; 6],
            men: none,
            attacks: none,
            double_attacks: none,
        };
        let mut armies = [empty; 2];
        for (army, [for_white, for_black]) in armies.iter_mut().zip([[0, 1], [1, 0]]) {
            army.men = TwoBoards::new(board.by_color[for_white], by_color[for_black]);
            for role in 0..6 {
                let attacks = TwoBoards::new(
                    board.attacks[2 * role + for_white],
                    attacks[2 * role + for_black],
                );
                army.by_role[role] = TwoBoards::new(board.by_role[role], by_role[role]) & army.men;
                army.attacks_by_role[role] = attacks;
                army.double_attacks = army.double_attacks | army.attacks & attacks;
                army.attacks = army.attacks | attacks;
            }
        }
        armies
    }
}

/// From where a knight, a bishop and a rook would check the king of `side`, and the sliders that
/// would but for one man.
#[inline(always)]
fn lines_to_king(board: &Board, side: Color) -> [Bitboard; 4] {
    let [.., bishops, rooks, queens, kings] = board.by_role;
    let (own, occupied) = (board.by_color[side.index()], board.occupied());
    let king = Square::from_index((kings & own).0.trailing_zeros() as usize);
    let (diagonal, straight) = (attacks::bishop(king, occupied), attacks::rook(king, occupied));
    let aimed = attacks::bishop(king, occupied & !diagonal) & (bishops | queens)
        | attacks::rook(king, occupied & !straight) & (rooks | queens);
    [attacks::knight(king), diagonal, straight, aimed & !own]
}

/// Written for one side, and computed for both at once.
#[inline(always)]
fn notable_squares(board: &Board) -> [TwoBoards; KINDS] {
    let [us, them] = Army::both(board);
    let [pawns, knights, _, rooks, _, king] = us.by_role;
    let [by_pawn, by_knight, by_bishop, by_rook, by_queen, _] = us.attacks_by_role;
    let [their_pawns, _, _, their_rooks, their_queens, their_king] = them.by_role;
    let [by_their_pawn, .., by_their_queen, around_their_king] = them.attacks_by_role;
    let empty = !(us.men | them.men);
    let rank = |rank| TwoBoards::alike(Bitboard::rank(rank));
    let far_half = rank(4) | rank(5) | rank(6) | rank(7);

    let open = !us.men & !by_their_pawn;
    // A queen or a king that guards a square alone cannot take a defended man there.
    let overpowered =
        us.double_attacks & !them.double_attacks & (by_their_queen | around_their_king);
    let safe = !us.men & (!them.attacks | overpowered);
    let safe_leaps = by_knight & safe;
    let mut king_walk = king;
    for _ in 0..3 {
        king_walk = king_walk | king_walk.and_neighbours() & !them.attacks & !pawns;
    }

    let (to_black, to_white) =
        (lines_to_king(board, Color::Black), turned(lines_to_king(board, Color::White)));
    let line = |kind: usize| TwoBoards::new(to_black[kind], to_white[kind]);
    let (knight_checks, diagonal, straight, aimed_at_king) =
        (line(0) & by_knight, line(1), line(2), line(3));
    let (bishop_checks, rook_checks) = (diagonal & by_bishop, straight & by_rook);

    let their_pieces = them.men & !their_pawns & !their_king;
    let hanging = us.attacks & !them.attacks;
    let outranked = their_pieces & by_pawn
        | (their_rooks | their_queens) & (by_knight | by_bishop)
        | their_queens & by_rook;
    let near_queen = their_queens.knight_leaps();
    let near_prey = (their_rooks | their_pieces & !them.attacks & !their_queens).knight_leaps();

    let single_steps = pawns.up(1) & empty;
    let pushes = single_steps | (single_steps & rank(2)).up(1) & empty;
    let safe_pushes = pushes & !by_their_pawn & (us.attacks | !them.attacks);
    let ever_by_their_pawn = by_their_pawn.and_below();
    let passed = pawns & !their_pawns.down(1).and_below() & !ever_by_their_pawn;
    let unhindered = passed & !(them.attacks & !us.attacks | them.men).down(1).and_below();
    let may_advance = empty & (!them.attacks | us.attacks & !them.double_attacks);

    [
        // Room to move.
        by_knight & open,
        by_bishop & open,
        by_rook & open,
        by_queen & open,
        by_queen & safe,
        safe_pushes,
        safe_leaps.knight_leaps() & open & far_half,
        (by_rook | rooks) & !them.attacks & !pawns & far_half,
        king_walk & far_half,
        us.attacks & them.attacks & !by_their_pawn & !them.double_attacks,
        by_queen & safe & around_their_king.and_neighbours(),
        around_their_king & !them.men & !us.attacks,
        // Danger to their king.
        knight_checks & safe,
        bishop_checks & safe,
        rook_checks & safe,
        (diagonal | straight) & by_queen & safe,
        (knight_checks | bishop_checks | rook_checks) & !us.men,
        around_their_king & us.attacks & !them.double_attacks,
        (around_their_king | around_their_king.down(1)) & by_pawn,
        aimed_at_king,
        // Material to win, now or next move.
        hanging & their_pawns,
        hanging & their_pieces,
        outranked,
        safe_pushes.up(1).beside(1) & them.men & !their_pawns,
        safe_leaps & (near_queen | near_prey),
        safe_leaps & (knight_checks & (near_queen | near_prey) | near_queen & near_prey),
        // Open files, outposts and passed pawns.
        rooks & !pawns.and_below(),
        (by_knight | knights) & by_pawn & !ever_by_their_pawn & far_half,
        passed.up(1) & may_advance & far_half,
        unhindered & far_half,
        unhindered & (rank(5) | rank(6)),
        unhindered & rank(6),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Piece, Position, Variant};

    fn position(men: &str) -> Position {
        Position::from_fen(&format!("{men} w - -"), Variant::Standard).unwrap()
    }

    #[test]
    fn kinds_are_counted_and_numbered_as_stored_networks_expect() {
        const MIDDLE_GAME: &str = "6k1/5ppp/8/8/8/2N5/1P3PPP/R1BQ2K1";
        let cases: [(&str, &[(usize, u16)]); 16] = [
            (MIDDLE_GAME, &[(0, 7), (1, 4), (2, 8), (3, 16), (4, 16), (5, 8), (11, 2)]),
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR", &[(0, 4), (5, 16), (6, 4), (8, 0)]),
            ("6k1/8/8/3N4/8/8/8/4KB2", &[(12, 2), (13, 0)]),
            ("6k1/8/8/8/8/8/5K2/5B2", &[(8, 6), (13, 1)]),
            ("6k1/5ppp/8/8/8/8/8/R3K3", &[(7, 4), (14, 1)]),
            ("r5k1/5ppp/8/8/8/8/8/3RK3", &[(9, 2), (14, 0), (16, 1)]),
            ("7k/8/5P2/8/8/8/8/4K1Q1", &[(10, 2), (15, 3), (17, 2), (18, 1)]),
            ("4k3/4n3/8/8/8/8/8/K3R3", &[(19, 1), (21, 0)]),
            ("4k3/8/8/n6p/8/8/8/R3K2R", &[(20, 1), (21, 1), (22, 0), (26, 2)]),
            ("4k3/8/2p5/3r4/8/4N3/P7/R3K3", &[(21, 0), (22, 1), (26, 0)]),
            ("4k3/8/8/2n1n3/8/8/3P4/K7", &[(23, 2)]),
            ("r3k3/8/8/3N4/8/8/8/4K3", &[(24, 2), (25, 1)]),
            ("4k3/8/8/8/4P3/2N5/8/4K3", &[(27, 1), (28, 1)]),
            ("4k3/2p2p2/8/8/4P3/2N5/8/4K3", &[(27, 0), (28, 0)]),
            ("4k3/P7/1P6/7P/8/8/8/K7", &[(29, 3), (30, 2), (31, 1)]),
            ("6k1/P7/8/7P/8/8/8/K7", &[(29, 1)]),
        ];
        for (men, counts) in cases {
            let found = tallies(&Board::of(position(men).men()), Color::White);
            for &(kind, count) in counts {
                let step = if kind < 12 { 8 } else { 48 };
                assert_eq!(u16::from(found[2 * kind]), (step * count).min(127), "{men}: {kind}");
            }
        }
    }

    #[test]
    fn black_and_the_other_wing_are_counted_alike() {
        let position = position("1k1r4/pp3q1P/2p5/3Pn3/2B4b/1P3Q2/P1P1N1p1/1K2R3");
        let changed = |change: fn(Piece) -> Piece, flip: usize| {
            let moved = |square: Square| Square::from_index(square.index() ^ flip);
            Board::of(position.men().map(|(piece, square)| (change(piece), moved(square))))
        };
        let white = tallies(&changed(|piece| piece, 0), Color::White);
        assert!(white.iter().filter(|&&tally| tally > 0).count() > 20);
        assert_eq!(tallies(&changed(|piece| piece, 7), Color::White), white);
        let turned = changed(|piece| Piece::new(!piece.color(), piece.role()), 56);
        assert_eq!(tallies(&turned, Color::Black), white);
        let black = tallies(&turned, Color::White);
        assert!((0..TALLIES).all(|tally| black[tally] == white[tally ^ 1]));
    }
}
