//! The geometry of castling, which is all that tells chess from Chess960.

use super::{Bitboard, Square, attacks};

/// Which castling rights a position may have, and so how castling is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Variant {
    /// The king castles from the e-file, with a rook in a corner.
    #[default]
    Standard,
    /// Kings and rooks castle from any file; the two sides need not match.
    Chess960,
}

/// Where a king and its rook stand before and after castling.
#[derive(Clone, Copy)]
pub(crate) struct Castling {
    pub king: Square,
    pub rook: Square,
    pub king_to: Square,
    pub rook_to: Square,
}

impl Castling {
    #[inline]
    pub fn new(king: Square, rook: Square) -> Self {
        let (king_file, rook_file) = if rook > king { (6, 5) } else { (2, 3) };
        let on_rank = |file| Square::new(file, king.rank());
        Self { king, rook, king_to: on_rank(king_file), rook_to: on_rank(rook_file) }
    }

    pub fn is_standard(self) -> bool {
        self.king.file() == 4 && matches!(self.rook.file(), 0 | 7)
    }

    /// The squares that the king crosses or lands on, none of which may be attacked.
    #[inline]
    pub fn king_path(self) -> Bitboard {
        attacks::between(self.king, self.king_to) | self.king_to.bitboard()
    }

    /// The squares that must be empty.
    #[inline]
    pub fn clearance(self) -> Bitboard {
        let rook_path = attacks::between(self.rook, self.rook_to) | self.rook_to.bitboard();
        (self.king_path() | rook_path) & !(self.king.bitboard() | self.rook.bitboard())
    }
}
