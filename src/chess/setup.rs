//! A position as plain data, and the checks that turn it into a [`Position`].

use thiserror::Error;

use super::castling::Castling;
use super::{Bitboard, Color, Piece, Position, Role, Square, Variant};

/// A position that nobody has checked yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Indexed by [`Square::index`].
    pub board: [Option<Piece>; 64],
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The rooks, of both sides, that keep the right to castle.
    pub castling_rooks: Bitboard,
    /// The square that a pawn has just skipped.
    pub en_passant: Option<Square>,
    /// Plies since the last capture or pawn move.
    pub halfmove_clock: u16,
    /// The number of the move, from 1.
    pub fullmove_number: u32,
}

/// Why no game can be played from a setup.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum IllegalPosition {
    /// This side has no king.
    #[error("the {} king is missing", .0.pick("white", "black"))]
    NoKing(Color),
    /// This side has more than one.
    #[error("there is more than one {} king", .0.pick("white", "black"))]
    SeveralKings(Color),
    /// A pawn stands here, on the first or the last rank.
    #[error("a pawn stands on {0}, a back rank")]
    PawnOnBackRank(Square),
    /// The side to move could take the king.
    #[error("the side not to move is in check")]
    WaitingSideInCheck,
    /// The board has this many men.
    #[error("there are {0} men, more than 32")]
    TooManyMen(u32),
}

/// An impossible detail that was dropped so that the rest of a setup could be used.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Repair {
    /// No rook on this square can castle.
    #[error("dropped the impossible castling right of the rook on {0}")]
    CastlingDropped(Square),
    /// No pawn can just have skipped this square.
    #[error("dropped the impossible en passant square {0}")]
    EnPassantDropped(Square),
}

impl Setup {
    /// No men, White to move.
    pub const EMPTY: Self = Self {
        board: [None; 64],
        side_to_move: Color::White,
        castling_rooks: Bitboard::EMPTY,
        en_passant: None,
        halfmove_clock: 0,
        fullmove_number: 1,
    };

    /// Checks the setup. Composed positions pass, even with checks or material that no game reaches.
    pub fn validate(
        mut self,
        variant: Variant,
    ) -> Result<(Position, Vec<Repair>), IllegalPosition> {
        self.check_men()?;
        let mut repairs = Vec::new();
        for rook in self.castling_rooks {
            if !self.may_castle_with(rook, variant) {
                self.castling_rooks ^= rook.bitboard();
                repairs.push(Repair::CastlingDropped(rook));
            }
        }
        if let Some(target) = self.en_passant.filter(|&target| !self.pawn_just_crossed(target)) {
            self.en_passant = None;
            repairs.push(Repair::EnPassantDropped(target));
        }

        let position = Position::assemble(&self);
        let us = self.side_to_move;
        if position.attackers(position.king(!us), us, position.occupied()).any() {
            return Err(IllegalPosition::WaitingSideInCheck);
        }
        Ok((position, repairs))
    }

    pub(super) fn squares_of(&self, color: Color, role: Role) -> Bitboard {
        self.squares_where(|piece| piece == Piece::new(color, role))
    }

    fn squares_where(&self, wanted: impl Fn(Piece) -> bool) -> Bitboard {
        let holds_one = |square: &Square| self.board[square.index()].is_some_and(&wanted);
        Bitboard::FULL.into_iter().filter(holds_one).collect()
    }

    fn check_men(&self) -> Result<(), IllegalPosition> {
        for color in Color::ALL {
            match self.squares_of(color, Role::King).count() {
                0 => return Err(IllegalPosition::NoKing(color)),
                1 => {}
                _ => return Err(IllegalPosition::SeveralKings(color)),
            }
        }
        let pawns = self.squares_where(|piece| piece.role() == Role::Pawn);
        if let Some(square) = (pawns & (Bitboard::rank(0) | Bitboard::rank(7))).first() {
            return Err(IllegalPosition::PawnOnBackRank(square));
        }
        match self.squares_where(|_| true).count() {
            men @ 33.. => Err(IllegalPosition::TooManyMen(men)),
            _ => Ok(()),
        }
    }

    fn may_castle_with(&self, rook: Square, variant: Variant) -> bool {
        let color = if rook.rank() == 0 { Color::White } else { Color::Black };
        let back_rank = Bitboard::rank(color.rank(0));
        let Some(king) = (self.squares_of(color, Role::King) & back_rank).first() else {
            return false;
        };
        let rooks = self.squares_of(color, Role::Rook) & back_rank;
        let wing_is_taken = (rooks & self.castling_rooks)
            .into_iter()
            .any(|other| other < rook && (other < king) == (rook < king));
        rooks.contains(rook)
            && match variant {
                Variant::Standard => Castling::new(king, rook).is_standard(),
                Variant::Chess960 => !wing_is_taken,
            }
    }

    fn pawn_just_crossed(&self, target: Square) -> bool {
        let them = !self.side_to_move;
        let at = |step| self.board[target.offset(step).index()];
        target.rank() == them.rank(2)
            && at(them.pawn_step()) == Some(Piece::new(them, Role::Pawn))
            && at(0).is_none()
            && at(-them.pawn_step()).is_none()
    }
}

impl Position {
    /// The plainest variant whose castling rights cover this position's.
    pub fn variant(&self) -> Variant {
        let is_standard = |color| {
            let mut rooks = (self.castling_rooks() & self.by_color(color)).into_iter();
            rooks.all(|rook| Castling::new(self.king(color), rook).is_standard())
        };
        if Color::ALL.into_iter().all(is_standard) { Variant::Standard } else { Variant::Chess960 }
    }
}
