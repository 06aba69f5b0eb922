//! A bitboard for each side in one vector register, so that an instruction serves both.

use std::ops::{BitAnd, BitOr, Not};

use wide::u64x2;

use crate::chess::Bitboard;

/// White's squares and Black's, each as that side sees the board: its pawns go up.
#[derive(Clone, Copy)]
pub struct TwoBoards(u64x2);

impl TwoBoards {
    /// `black` has been turned round already.
    #[inline(always)]
    pub fn new(white: Bitboard, black: Bitboard) -> Self {
        Self(u64x2::from_array([white.0, black.0]))
    }

    /// The squares that look like these to each side.
    #[inline(always)]
    pub fn alike(squares: Bitboard) -> Self {
        Self(u64x2::splat(squares.0))
    }

    #[inline(always)]
    pub fn to_array(self) -> [u64; 2] {
        self.0.to_array()
    }

    #[inline(always)]
    pub fn up(self, ranks: u32) -> Self {
        Self(self.0 << (8 * ranks))
    }

    #[inline(always)]
    pub fn down(self, ranks: u32) -> Self {
        Self(self.0 >> (8 * ranks))
    }

    /// The squares so many files to the left or to the right.
    #[inline(always)]
    pub fn beside(self, files: u32) -> Self {
        let left_files = u64x2::splat(Bitboard::file(0).0 * (0xff >> files));
        Self((self.0 & left_files) << files | self.0 >> files & left_files)
    }

    #[inline(always)]
    pub fn and_below(self) -> Self {
        let two_ranks = self | self.down(1);
        let four_ranks = two_ranks | two_ranks.down(2);
        four_ranks | four_ranks.down(4)
    }

    #[inline(always)]
    pub fn and_neighbours(self) -> Self {
        let row = self | self.beside(1);
        row | row.up(1) | row.down(1)
    }

    #[inline(always)]
    pub fn knight_leaps(self) -> Self {
        let (near, far) = (self.beside(1), self.beside(2));
        near.up(2) | near.down(2) | far.up(1) | far.down(1)
    }
}

/// As Black sees them. `LEN` is even.
#[inline(always)]
pub fn turned<const LEN: usize>(mut boards: [Bitboard; LEN]) -> [Bitboard; LEN] {
    for [one, other] in boards.as_chunks_mut().0 {
        [one.0, other.0] = cfg_select! {
            // WebAssembly reverses bytes only in a vector, which the compiler does not find.
            target_feature = "simd128" => {{
                let pair = bytemuck::cast([one.0, other.0]);
                use std::arch::wasm32::i8x16_shuffle as shuffle;
                bytemuck::cast(shuffle::<7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8>(pair, pair))
            }}
            _ => [one.0.swap_bytes(), other.0.swap_bytes()],
        };
    }
    boards
}

impl BitAnd for TwoBoards {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for TwoBoards {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for TwoBoards {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}
