//! The geometry of the board.
//!
//! Squares are numbered 1 to 50 from Black's side. In a bitboard, one bit is left unused after
//! every two rows. That makes each diagonal step a shift by 5 or 6 wherever it starts, and a step
//! off the side lands on an unused bit:
//!
//! ```text
//!      0   1   2   3   4
//!    5   6   7   8   9  (10)
//!     11  12  13  14  15
//!   16  17  18  19  20  (21)
//! ```

pub(super) type Bitboard = u64;

pub(super) const BOARD: Bitboard = rows(0, 9);

/// The bit of a square from 1 to 50.
pub(super) const fn bit_of(square: usize) -> usize {
    square - 1 + (square - 1) / 10
}

pub(super) const fn square_of(bit: usize) -> usize {
    bit + 1 - bit / 11
}

/// The row of a bit, 0 being Black's back row.
pub(super) const fn row_of(bit: usize) -> usize {
    (square_of(bit) - 1) / 5
}

/// The column of a bit, from 0 to 9.
pub(super) const fn column_of(bit: usize) -> usize {
    (square_of(bit) - 1) % 5 * 2 + 1 - row_of(bit) % 2
}

pub(super) const fn rows(first: usize, last: usize) -> Bitboard {
    let row = 0b11111 << bit_of(5 * first + 1);
    if first == last { row } else { row | rows(first + 1, last) }
}

/// A diagonal direction, as the left rotation that takes one step in it.
#[derive(Clone, Copy)]
pub(super) struct Direction(u32);

pub(super) const DIRECTIONS: [Direction; 4] =
    [Direction(64 - 6), Direction(64 - 5), Direction(5), Direction(6)];

impl Direction {
    /// Moves every square one step. The caller masks off those that left the board.
    pub(super) const fn step(self, squares: Bitboard) -> Bitboard {
        squares.rotate_left(self.0)
    }

    pub(super) const fn reversed(self) -> Self {
        Self(64 - self.0)
    }

    /// The empty squares that kings on `squares` can fly to.
    pub(super) fn slide(self, mut squares: Bitboard, empty: Bitboard) -> Bitboard {
        let mut reached = 0;
        while squares != 0 {
            squares = self.step(squares) & empty;
            reached |= squares;
        }
        reached
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    White,
    Black,
}

impl Side {
    pub(super) fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    pub(super) fn forward(self) -> [Direction; 2] {
        match self {
            Self::White => [DIRECTIONS[0], DIRECTIONS[1]],
            Self::Black => [DIRECTIONS[2], DIRECTIONS[3]],
        }
    }

    pub(super) fn crowning_row(self) -> Bitboard {
        match self {
            Self::White => const { rows(0, 0) },
            Self::Black => const { rows(9, 9) },
        }
    }

    /// Turns the board so that this side plays up it, as White does.
    pub(super) fn view(self, squares: Bitboard) -> Bitboard {
        match self {
            Self::White => squares,
            Self::Black => squares.reverse_bits() >> BOARD.leading_zeros(),
        }
    }
}
