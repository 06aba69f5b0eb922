//! Squares, numbered from a1 = 0 along the ranks to h8 = 63.

use std::fmt;

use super::{Bitboard, Color};

/// One of the 64 squares. Files and ranks count from 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// Takes the low six bits of `index`.
    #[inline]
    pub const fn from_index(index: usize) -> Self {
        Self((index % 64) as u8)
    }

    /// Both must be below 8: `Square::new(4, 3)` is e4.
    #[inline]
    pub const fn new(file: u8, rank: u8) -> Self {
        debug_assert!(file < 8 && rank < 8);
        Self(rank * 8 + file)
    }

    /// Reads a name such as `e4`, in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        let &[file, rank] = name.as_bytes() else { return None };
        let (file, rank) = (file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
        (file < 8 && rank < 8).then(|| Self::new(file, rank))
    }

    /// From 0 for a1, along the ranks, to 63 for h8.
    #[inline]
    pub const fn index(self) -> usize {
        // The modulus is free, and spares every table look-up its bounds check.
        self.0 as usize % 64
    }

    /// From 0 for the a-file to 7.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    /// From 0 for the first rank to 7.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / 8 % 8
    }

    /// From `a` to `h`.
    pub const fn file_letter(self) -> char {
        (b'a' + self.file()) as char
    }

    /// From `1` to `8`.
    pub const fn rank_digit(self) -> char {
        (b'1' + self.rank()) as char
    }

    /// The set of this square alone.
    #[inline]
    pub const fn bitboard(self) -> Bitboard {
        Bitboard(1 << self.index())
    }

    /// The square as `color` sees it: Black's view has the ranks flipped.
    #[inline]
    pub const fn relative_to(self, color: Color) -> Self {
        Self(self.0 ^ (56 * color as u8))
    }

    /// The number of king moves to `other`.
    pub fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()).max(self.rank().abs_diff(other.rank()))
    }

    #[inline]
    pub(crate) const fn offset(self, step: i8) -> Self {
        Self(self.0.wrapping_add_signed(step) % 64)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank_digit())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
