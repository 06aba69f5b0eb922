//! Colours, roles and pieces.

use std::fmt;
use std::ops::Not;

/// One of the two sides. `!color` is the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    /// The side that moves first.
    White,
    /// The side that moves second.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// Its place in [`Color::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `white` for White and `black` for Black.
    #[inline]
    pub fn pick<T>(self, white: T, black: T) -> T {
        match self {
            Self::White => white,
            Self::Black => black,
        }
    }

    /// The rank of the board that this side calls `rank`; both count from 0.
    #[inline]
    pub const fn rank(self, rank: u8) -> u8 {
        rank ^ (7 * self as u8)
    }

    /// What a pawn's step adds to the index of its square.
    #[inline]
    pub(crate) fn pawn_step(self) -> i8 {
        self.pick(8, -8)
    }
}

impl Not for Color {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self.pick(Self::Black, Self::White)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.pick("White", "Black"))
    }
}

/// What a piece is, whatever its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Role {
    /// `P`
    Pawn,
    /// `N`
    Knight,
    /// `B`
    Bishop,
    /// `R`
    Rook,
    /// `Q`
    Queen,
    /// `K`
    King,
}

impl Role {
    /// From the pawn up to the king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// Its place in [`Role::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The English initial, in lower case.
    pub const fn letter(self) -> char {
        b"pnbrqk"[self.index()] as char
    }

    /// Reads an initial in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|role| role.letter() == letter.to_ascii_lowercase())
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["pawn", "knight", "bishop", "rook", "queen", "king"][self.index()])
    }
}

/// A role and a colour, in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    /// `P` in FEN.
    WhitePawn,
    /// `p` in FEN.
    BlackPawn,
    /// `N` in FEN.
    WhiteKnight,
    /// `n` in FEN.
    BlackKnight,
    /// `B` in FEN.
    WhiteBishop,
    /// `b` in FEN.
    BlackBishop,
    /// `R` in FEN.
    WhiteRook,
    /// `r` in FEN.
    BlackRook,
    /// `Q` in FEN.
    WhiteQueen,
    /// `q` in FEN.
    BlackQueen,
    /// `K` in FEN.
    WhiteKing,
    /// `k` in FEN.
    BlackKing,
}

impl Piece {
    /// By role, with White's before Black's.
    #[rustfmt::skip]
    pub const ALL: [Self; 12] = [
        Self::WhitePawn, Self::BlackPawn, Self::WhiteKnight, Self::BlackKnight,
        Self::WhiteBishop, Self::BlackBishop, Self::WhiteRook, Self::BlackRook,
        Self::WhiteQueen, Self::BlackQueen, Self::WhiteKing, Self::BlackKing,
    ];

    /// The piece of this side and kind.
    #[inline]
    pub const fn new(color: Color, role: Role) -> Self {
        Self::ALL[2 * role.index() + color.index()]
    }

    /// Its place in [`Piece::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The side that it belongs to.
    #[inline]
    pub const fn color(self) -> Color {
        if self.index().is_multiple_of(2) { Color::White } else { Color::Black }
    }

    /// What kind of piece it is.
    #[inline]
    pub const fn role(self) -> Role {
        Role::ALL[self.role_index()]
    }

    /// The index of its role, by a shift where [`Piece::role`] takes a load.
    #[inline]
    pub(crate) const fn role_index(self) -> usize {
        self.index() / 2
    }

    /// The letter of FEN: upper case for White.
    pub fn letter(self) -> char {
        let letter = self.role().letter();
        self.color().pick(letter.to_ascii_uppercase(), letter)
    }

    /// Reads a letter of FEN.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter)
    }
}
