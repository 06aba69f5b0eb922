//! Colours, roles and pieces.

use std::fmt;
use std::ops::Not;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    White,
    Black,
}

impl Color {
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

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
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Role {
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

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
#[rustfmt::skip]
pub enum Piece {
    WhitePawn, BlackPawn, WhiteKnight, BlackKnight, WhiteBishop, BlackBishop,
    WhiteRook, BlackRook, WhiteQueen, BlackQueen, WhiteKing, BlackKing,
}

impl Piece {
    #[rustfmt::skip]
    pub const ALL: [Self; 12] = [
        Self::WhitePawn, Self::BlackPawn, Self::WhiteKnight, Self::BlackKnight,
        Self::WhiteBishop, Self::BlackBishop, Self::WhiteRook, Self::BlackRook,
        Self::WhiteQueen, Self::BlackQueen, Self::WhiteKing, Self::BlackKing,
    ];

    #[inline]
    pub const fn new(color: Color, role: Role) -> Self {
        Self::ALL[2 * role.index() + color.index()]
    }

    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    #[inline]
    pub const fn color(self) -> Color {
        if self.index().is_multiple_of(2) { Color::White } else { Color::Black }
    }

    #[inline]
    pub const fn role(self) -> Role {
        Role::ALL[self.index() / 2]
    }

    /// The letter of FEN: upper case for White.
    pub fn letter(self) -> char {
        let letter = self.role().letter();
        self.color().pick(letter.to_ascii_uppercase(), letter)
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter)
    }
}
