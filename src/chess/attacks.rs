//! The squares that each piece attacks, from tables built at compile time.
//!
//! Sliders use "kindergarten" bitboards: one multiplication gathers the men on a line into six bits,
//! which index a table of 4 KB. Magic bitboards save a few instructions but need 800 KB of the cache,
//! which the network puts to better use.

use super::{Bitboard, Color, Piece, Role, Square};

type Step = (i8, i8);

const KNIGHT_STEPS: [Step; 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const KING_STEPS: [Step; 8] =
    [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)];

const FILE_A: u64 = Bitboard::file(0).0;
const FILE_B: u64 = Bitboard::file(1).0;
/// Times this, the squares a2 to a7 arrive in the top six bits, in order.
const GATHER_FILE_A: u64 = 0x0004_0810_2040_8000;

/// Fills an array in a constant, where closures and `for` are not allowed.
macro_rules! table {
    ($len:expr, $zero:expr, |$index:ident| $value:expr) => {{
        let mut table = [$zero; $len];
        let mut $index = 0;
        while $index < $len {
            table[$index] = $value;
            $index += 1;
        }
        table
    }};
}

static KNIGHT: [u64; 64] = table!(64, 0, |square| leaps(square, &KNIGHT_STEPS));
static KING: [u64; 64] = table!(64, 0, |square| leaps(square, &KING_STEPS));
static DIAGONALS: [[u64; 2]; 64] =
    table!(64, [0; 2], |square| [both_ways(square, (1, 1), 0), both_ways(square, (1, -1), 0)]);
static BETWEEN: [[u64; 64]; 64] = table!(64, [0; 64], |a| table!(64, 0, |b| span(a, b)));
static NEAR_KING: [Origins; 64] = table!(64, Origins::ALL, |square| Origins::of(KING[square]));

/// By file and inner occupancy: the attacks along the first rank, repeated on all eight.
static ALONG_RANKS: [[u64; 64]; 8] = table!(8, [0; 64], |file| {
    table!(64, 0, |inner| both_ways(file, (1, 0), (inner as u64) << 1) * FILE_A)
});
/// By rank and inner occupancy: the attacks along the a-file.
static ALONG_FILE_A: [[u64; 64]; 8] = table!(8, [0; 64], |rank| {
    table!(64, 0, |inner| both_ways(8 * rank, (0, 1), spread_over_file_a(inner)))
});

/// The squares from which each kind of piece could attack some targets, if nothing were in its way.
#[derive(Clone, Copy)]
pub struct Origins {
    pub knights: Bitboard,
    pub diagonal_sliders: Bitboard,
    pub orthogonal_sliders: Bitboard,
}

impl Origins {
    pub const ALL: Self = Self {
        knights: Bitboard::FULL,
        diagonal_sliders: Bitboard::FULL,
        orthogonal_sliders: Bitboard::FULL,
    };

    /// For the squares next to `king`.
    #[inline(always)]
    pub fn near(king: Square) -> &'static Self {
        &NEAR_KING[king.index()]
    }

    const fn of(mut targets: u64) -> Self {
        let (mut knights, mut diagonal, mut orthogonal) = (0, 0, 0);
        while targets != 0 {
            let target = targets.trailing_zeros() as usize;
            knights |= KNIGHT[target];
            diagonal |= DIAGONALS[target][0] | DIAGONALS[target][1];
            orthogonal |= both_ways(target, (1, 0), 0) | both_ways(target, (0, 1), 0);
            targets &= targets - 1;
        }
        Self {
            knights: Bitboard(knights),
            diagonal_sliders: Bitboard(diagonal),
            orthogonal_sliders: Bitboard(orthogonal),
        }
    }
}

/// The squares from `square` in one direction, up to and including the first occupied one.
const fn ray(square: usize, (files, ranks): Step, occupied: u64) -> u64 {
    let (mut file, mut rank) = (square as i8 % 8 + files, square as i8 / 8 + ranks);
    let mut squares = 0;
    while 0 <= file && file < 8 && 0 <= rank && rank < 8 && squares & occupied == 0 {
        squares |= 1 << (8 * rank + file);
        (file, rank) = (file + files, rank + ranks);
    }
    squares
}

const fn both_ways(square: usize, (files, ranks): Step, occupied: u64) -> u64 {
    ray(square, (files, ranks), occupied) | ray(square, (-files, -ranks), occupied)
}

const fn leaps(square: usize, steps: &[Step]) -> u64 {
    match steps {
        [] => 0,
        [step, rest @ ..] => ray(square, *step, u64::MAX) | leaps(square, rest),
    }
}

const fn span(a: usize, b: usize) -> u64 {
    let (files, ranks) = (b as i8 % 8 - a as i8 % 8, b as i8 / 8 - a as i8 / 8);
    let aligned = files == 0 || ranks == 0 || files.abs() == ranks.abs();
    if a != b && aligned { ray(a, (files.signum(), ranks.signum()), 1 << b) ^ (1 << b) } else { 0 }
}

const fn spread_over_file_a(inner: usize) -> u64 {
    if inner == 0 { 0 } else { ((inner as u64 & 1) | spread_over_file_a(inner >> 1)) << 8 }
}

/// Attacks along `line`, which has at most one square on each file.
#[inline(always)]
fn along(line: u64, from: Square, occupied: Bitboard) -> u64 {
    let inner = (occupied.0 & line).wrapping_mul(FILE_B) >> 58;
    ALONG_RANKS[from.file() as usize][inner as usize] & line
}

#[inline(always)]
pub fn bishop(from: Square, occupied: Bitboard) -> Bitboard {
    let [rising, falling] = DIAGONALS[from.index()];
    Bitboard(along(rising, from, occupied) | along(falling, from, occupied))
}

#[inline(always)]
pub fn rook(from: Square, occupied: Bitboard) -> Bitboard {
    let inner = (occupied.0 >> from.file() & FILE_A).wrapping_mul(GATHER_FILE_A) >> 58;
    let vertical = ALONG_FILE_A[from.rank() as usize][inner as usize] << from.file();
    let inner = (occupied.0 >> (8 * from.rank() + 1)) % 64;
    let horizontal = ALONG_RANKS[from.file() as usize][inner as usize];
    Bitboard(vertical | horizontal & Bitboard::rank(from.rank()).0)
}

#[inline(always)]
pub fn knight(from: Square) -> Bitboard {
    Bitboard(KNIGHT[from.index()])
}

#[inline(always)]
pub fn king(from: Square) -> Bitboard {
    Bitboard(KING[from.index()])
}

/// The squares attacked by any of `pawns`.
#[inline(always)]
pub fn pawns(color: Color, pawns: Bitboard) -> Bitboard {
    let ahead = pawns.forward(color);
    ahead.east() | ahead.west()
}

#[inline]
pub fn of(piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece.role() {
        Role::Pawn => pawns(piece.color(), from.bitboard()),
        Role::Knight => knight(from),
        Role::Bishop => bishop(from, occupied),
        Role::Rook => rook(from, occupied),
        Role::Queen => bishop(from, occupied) | rook(from, occupied),
        Role::King => king(from),
    }
}

/// Both diagonals through `square`, without it.
#[inline(always)]
pub fn diagonals(square: Square) -> Bitboard {
    let [rising, falling] = DIAGONALS[square.index()];
    Bitboard(rising | falling)
}

/// The rank and the file of `square`, without it.
#[inline(always)]
pub fn orthogonals(square: Square) -> Bitboard {
    Bitboard::file(square.file()) ^ Bitboard::rank(square.rank())
}

/// The squares strictly between two on one line; none if they share no line.
#[inline(always)]
pub fn between(a: Square, b: Square) -> Bitboard {
    Bitboard(BETWEEN[a.index()][b.index()])
}

/// The whole line through two different squares that share one, perhaps without `a`.
#[inline]
pub fn line(a: Square, b: Square) -> Bitboard {
    let [rising, falling] = DIAGONALS[a.index()].map(Bitboard);
    [rising, falling, Bitboard::file(a.file())]
        .into_iter()
        .find(|line| line.contains(b))
        .unwrap_or(Bitboard::rank(a.rank()))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn origins_near_a_king_are_where_a_piece_attacks_a_square_next_to_it() {
        for square in Bitboard::FULL {
            let origins = Origins::near(square);
            for from in Bitboard::FULL {
                let guards = |attacks: Bitboard| (attacks & king(square)).any();
                assert_eq!(origins.knights.contains(from), guards(knight(from)));
                assert_eq!(origins.diagonal_sliders.contains(from), guards(diagonals(from)));
                assert_eq!(origins.orthogonal_sliders.contains(from), guards(orthogonals(from)));
            }
        }
    }

    proptest! {
        #[test]
        fn slider_tables_agree_with_walking_the_rays(a: u64, b: u64) {
            let occupied = a & b;
            for from in Bitboard::FULL {
                let walk = |step| both_ways(from.index(), step, occupied);
                prop_assert_eq!(rook(from, Bitboard(occupied)).0, walk((1, 0)) | walk((0, 1)));
                prop_assert_eq!(bishop(from, Bitboard(occupied)).0, walk((1, 1)) | walk((1, -1)));
            }
        }
    }
}
