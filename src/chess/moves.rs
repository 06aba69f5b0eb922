//! A move in sixteen bits.

use std::fmt;
use std::num::NonZeroU16;

use smallvec::SmallVec;

use super::{Role, Square};

/// Holds the moves of any real game on the stack; composed positions with more spill to the heap.
pub type MoveList = SmallVec<[Move; 256]>;

/// A move: six bits for each square and four for its kind.
///
/// Castling is stored as the king taking its own rook, which is unambiguous in Chess960 too.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move(NonZeroU16);

const _: () = assert!(size_of::<Option<Move>>() == 2);

// No kind is zero, so no move is.
const NORMAL: u16 = 1;
const CASTLING: u16 = 2;
const EN_PASSANT: u16 = 3;
const PASS: u16 = 4;
const PROMOTION: u16 = 8;

impl Move {
    /// Stands for a pass in the record of a game. It is legal in no position.
    pub const NULL: Self = Self::new(Square::new(0, 0), Square::new(0, 0), PASS);

    #[inline]
    const fn new(from: Square, to: Square, kind: u16) -> Self {
        let bits = from.index() as u16 | (to.index() as u16) << 6 | kind << 12;
        Self(NonZeroU16::new(bits).expect("no kind is zero"))
    }

    #[inline]
    pub(crate) const fn normal(from: Square, to: Square) -> Self {
        Self::new(from, to, NORMAL)
    }

    #[inline]
    pub(crate) const fn castling(king: Square, rook: Square) -> Self {
        Self::new(king, rook, CASTLING)
    }

    #[inline]
    pub(crate) const fn en_passant(from: Square, to: Square) -> Self {
        Self::new(from, to, EN_PASSANT)
    }

    #[inline]
    pub(crate) const fn promoting(from: Square, to: Square, role: Role) -> Self {
        Self::new(from, to, PROMOTION + role as u16 - 1)
    }

    /// Any bits give a value that is safe to pass to `Position::is_legal`, and to nothing else.
    #[inline]
    pub(crate) fn from_bits(bits: u16) -> Option<Self> {
        NonZeroU16::new(bits).map(Self)
    }

    #[inline]
    pub(crate) const fn bits(self) -> u16 {
        self.0.get()
    }

    /// Where the piece starts; for castling, the square of the king.
    #[inline]
    pub const fn from(self) -> Square {
        Square::from_index(self.bits() as usize)
    }

    /// Where the piece lands; for castling, the square of the rook.
    #[inline]
    pub const fn to(self) -> Square {
        Square::from_index(self.bits() as usize >> 6)
    }

    /// Whether this castles, on either side.
    #[inline]
    pub const fn is_castling(self) -> bool {
        self.kind() == CASTLING
    }

    /// Whether this captures a pawn in passing.
    #[inline]
    pub const fn is_en_passant(self) -> bool {
        self.kind() == EN_PASSANT
    }

    /// What the pawn becomes, if this is a promotion.
    #[inline]
    pub fn promotion(self) -> Option<Role> {
        (self.kind() >= PROMOTION).then(|| Role::ALL[self.kind() as usize % 4 + 1])
    }

    #[inline]
    const fn kind(self) -> u16 {
        self.bits() >> 12
    }
}

/// Coordinates, with castling as the king taking its rook (`e1h1`).
impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from(), self.to())?;
        self.promotion().map_or(Ok(()), |role| write!(f, "{}", role.letter()))
    }
}
