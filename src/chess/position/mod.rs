//! A position, and what can be read from it.

mod play;

use super::attacks::Origins;
use super::{Bitboard, Color, Move, Piece, Role, Setup, Square, Variant, attacks, zobrist};

/// A valid position: one king each, no pawn on a back rank, the side that moved not in check.
///
/// It is small enough to copy, so a move makes a new position and nothing is ever unmade.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Position {
    board: [Option<Piece>; 64],
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
    castling_rooks: Bitboard,
    checkers: Bitboard,
    pinned: Bitboard,
    key: u64,
    pawn_key: u64,
    non_pawn_keys: [u64; 2],
    fullmove_number: u32,
    halfmove_clock: u16,
    side_to_move: Color,
    en_passant: Option<Square>,
    skipped: SkippedSquare,
}

/// The square that a pawn has just skipped, whether or not it can be taken there. The rules ignore
/// it, so it makes no two positions differ.
#[derive(Clone, Copy, Eq)]
struct SkippedSquare(Option<Square>);

impl PartialEq for SkippedSquare {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

const _: () = assert!(size_of::<Position>() <= 200);

impl Position {
    /// The starting position of standard chess.
    pub fn start() -> Self {
        Self::from_fen(Self::START_FEN, Variant::Standard).expect("the start is valid")
    }

    /// Builds the position of a setup that has one king each. `Setup::validate` checks the rest.
    pub(super) fn assemble(setup: &Setup) -> Self {
        let mut position = Self {
            board: [None; 64],
            by_role: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            castling_rooks: setup.castling_rooks,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            key: zobrist::castling(setup.castling_rooks)
                ^ setup.side_to_move.pick(0, zobrist::BLACK_TO_MOVE),
            pawn_key: 0,
            non_pawn_keys: [0; 2],
            fullmove_number: setup.fullmove_number.max(1),
            halfmove_clock: setup.halfmove_clock,
            side_to_move: setup.side_to_move,
            en_passant: None,
            skipped: SkippedSquare(None),
        };
        for square in Bitboard::FULL {
            if let Some(piece) = setup.board[square.index()] {
                position.put(piece, square);
            }
        }
        position.find_checks_and_pins();
        if let Some(square) = setup.en_passant {
            position.allow_en_passant(square);
        }
        position
    }

    /// The position as plain data, to edit.
    pub fn to_setup(&self) -> Setup {
        Setup {
            board: self.board,
            side_to_move: self.side_to_move,
            castling_rooks: self.castling_rooks,
            en_passant: self.en_passant,
            halfmove_clock: self.halfmove_clock,
            fullmove_number: self.fullmove_number,
        }
    }

    /// Whose turn it is.
    #[inline]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// What stands on `square`.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square.index()]
    }

    /// The men of one kind, of both sides.
    #[inline]
    pub fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role.index()]
    }

    /// All the men of one side.
    #[inline]
    pub fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color.index()]
    }

    /// The men of one side and kind.
    #[inline]
    pub fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    /// The squares that have a man on them.
    #[inline]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    /// Every man with its square, from a1 to h8.
    #[inline]
    pub fn men(&self) -> impl Iterator<Item = (Piece, Square)> + '_ {
        self.occupied().into_iter().filter_map(|square| Some((self.piece_at(square)?, square)))
    }

    /// Where the king of `color` stands.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        Square::from_index(self.pieces(color, Role::King).0.trailing_zeros() as usize)
    }

    /// The rooks, of both sides, that keep the right to castle.
    #[inline]
    pub fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    /// Where a pawn would land by capturing en passant, only if that capture is legal.
    #[inline]
    pub fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Like [`Position::en_passant`], even if no capture is legal.
    pub(crate) fn skipped_square(&self) -> Option<Square> {
        self.skipped.0
    }

    /// Plies since the last capture or pawn move.
    #[inline]
    pub fn halfmove_clock(&self) -> u16 {
        self.halfmove_clock
    }

    /// The number of the move, from 1. It grows after each of Black's.
    #[inline]
    pub fn fullmove_number(&self) -> u32 {
        self.fullmove_number
    }

    /// The men that check the side to move.
    #[inline]
    pub fn checkers(&self) -> Bitboard {
        self.checkers
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn is_check(&self) -> bool {
        self.checkers.any()
    }

    /// The men of the side to move that stand alone between their king and an enemy slider.
    #[inline]
    pub fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// A hash that is equal for positions that count as repetitions of each other.
    #[doc(alias = "zobrist")]
    #[inline]
    pub fn key(&self) -> u64 {
        self.key
    }

    /// A key of its own for each `salt`. Zero leaves [`Position::key`] as it is.
    #[inline(always)]
    pub(crate) fn salted_key(&self, salt: u16) -> u64 {
        self.key ^ u64::from(salt).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline]
    pub(crate) fn pawn_key(&self) -> u64 {
        self.pawn_key
    }

    #[inline]
    pub(crate) fn non_pawn_key(&self, color: Color) -> u64 {
        self.non_pawn_keys[color.index()]
    }

    /// Whether no sequence of moves can mate: bare kings, one knight, or bishops on one colour.
    #[inline]
    pub fn is_insufficient_material(&self) -> bool {
        let others = self.occupied() ^ self.by_role(Role::King);
        let bishops = self.by_role(Role::Bishop);
        if others == bishops {
            return !bishops.has_both_shades();
        }
        others == self.by_role(Role::Knight) && !others.has_several()
    }

    #[inline]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    #[inline]
    pub(crate) fn orthogonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    /// The men of `side` that attack `square` when only `occupied` blocks the sliders.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: Square, side: Color, occupied: Bitboard) -> Bitboard {
        let attackers = attacks::pawns(!side, square.bitboard()) & self.by_role(Role::Pawn)
            | attacks::knight(square) & self.by_role(Role::Knight)
            | attacks::bishop(square, occupied) & self.diagonal_sliders()
            | attacks::rook(square, occupied) & self.orthogonal_sliders()
            | attacks::king(square) & self.by_role(Role::King);
        attackers & self.by_color(side)
    }

    /// Every square that the side not to move attacks, seeing through the king that it hunts.
    #[inline(always)]
    pub(crate) fn threats(&self) -> Bitboard {
        self.threats_from(&Origins::ALL)
    }

    /// The [`Position::threats`] of the pawns, the king, and the pieces that stand on `origins`.
    #[inline(always)]
    pub(super) fn threats_from(&self, origins: &Origins) -> Bitboard {
        let them = !self.side_to_move;
        let occupied = self.occupied() ^ self.pieces(self.side_to_move, Role::King);
        let mut threats =
            attacks::pawns(them, self.pieces(them, Role::Pawn)) | attacks::king(self.king(them));
        for from in self.pieces(them, Role::Knight) & origins.knights {
            threats |= attacks::knight(from);
        }
        for from in self.diagonal_sliders() & self.by_color(them) & origins.diagonal_sliders {
            threats |= attacks::bishop(from, occupied);
        }
        for from in self.orthogonal_sliders() & self.by_color(them) & origins.orthogonal_sliders {
            threats |= attacks::rook(from, occupied);
        }
        threats
    }

    /// The piece that makes a legal move.
    #[inline]
    pub fn mover(&self, mv: Move) -> Piece {
        self.piece_at(mv.from()).expect("a legal move starts from a piece")
    }

    /// What a legal move captures.
    #[inline]
    pub fn victim(&self, mv: Move) -> Option<Role> {
        if mv.is_en_passant() {
            return Some(Role::Pawn);
        }
        self.piece_at(mv.to()).filter(|_| !mv.is_castling()).map(Piece::role)
    }

    /// Whether a legal move is a capture or a promotion to a queen.
    #[inline]
    pub fn is_noisy(&self, mv: Move) -> bool {
        self.victim(mv).is_some() || mv.promotion() == Some(Role::Queen)
    }

    /// Whether the piece that makes a legal move attacks the enemy king from where it lands.
    #[inline]
    pub(crate) fn checks_directly(&self, mv: Move) -> bool {
        let occupied = self.occupied() ^ mv.from().bitboard();
        attacks::of(self.mover(mv), mv.to(), occupied).contains(self.king(!self.side_to_move))
    }
}
