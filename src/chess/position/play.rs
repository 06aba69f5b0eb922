//! How a move changes a position, with its keys, checks and pins.

use std::hint::cold_path;

use super::Position;
use crate::chess::castling::Castling;
use crate::chess::{Bitboard, Color, Move, Piece, Role, Square, attacks, zobrist};

impl Position {
    /// The position after `mv`, which must be legal here. `GameInstance` is the one that checks.
    #[inline(always)]
    #[must_use]
    pub fn play(&self, mv: Move) -> Self {
        let mut next = *self;
        next.advance(self, mv);
        next
    }

    /// Turns a copy of `before` into the position after `mv`.
    ///
    /// A CPU stalls on reading back a fresh copy, so whatever can be is read from the original.
    #[inline(always)]
    pub(in crate::chess) fn advance(&mut self, before: &Self, mv: Move) {
        debug_assert!(before.is_legal(mv), "{mv:?} is illegal in {before:?}");
        let (us, from, to) = (before.side_to_move, mv.from(), mv.to());
        let piece = before.mover(mv);
        self.hand_over(before);
        if mv.is_castling() {
            self.castle(us, from, to);
        } else {
            if let Some(victim) = before.piece_at(to) {
                self.remove(victim, to);
                self.halfmove_clock = 0;
            }
            self.shift(piece, from, to);
            if mv.is_en_passant() {
                cold_path();
                self.remove(Piece::new(!us, Role::Pawn), to.offset(-us.pawn_step()));
            } else if let Some(role) = mv.promotion() {
                cold_path();
                self.remove(piece, to);
                self.put(Piece::new(us, role), to);
            }
        }

        let disturbed = match piece.role() {
            Role::King => Bitboard::rank(us.rank(0)),
            _ => from.bitboard(),
        };
        let lost_rights = before.castling_rooks & (disturbed | to.bitboard());
        self.castling_rooks = before.castling_rooks ^ lost_rights;
        self.key ^= zobrist::castling(lost_rights);

        self.find_checks_and_pins();
        if piece.role() == Role::Pawn {
            self.halfmove_clock = 0;
            if from.index() ^ to.index() == 16 {
                self.allow_en_passant(from.offset(us.pawn_step()));
            }
        }
    }

    /// The key after `mv`, long before [`Position::play`] has it. It is wrong if the move castles,
    /// promotes, or changes a castling or en passant right.
    #[inline]
    pub(crate) fn key_after(&self, mv: Move) -> u64 {
        let (piece, to) = (self.piece_at(mv.from()), mv.to());
        let moved = zobrist::content(piece, mv.from()) ^ zobrist::content(piece, to);
        self.key ^ zobrist::BLACK_TO_MOVE ^ moved ^ zobrist::content(self.piece_at(to), to)
    }

    /// The position after the side to move passes (a null move), unless it is in check.
    #[inline]
    pub fn pass(&self) -> Option<Self> {
        if self.is_check() {
            return None;
        }
        let mut next = *self;
        next.hand_over(self);
        next.find_checks_and_pins();
        Some(next)
    }

    /// The pawns that can legally capture en passant on `target`.
    ///
    /// Two men leave one rank at once, which the pin mask cannot describe, so each capture is tried.
    #[inline(always)]
    pub(in crate::chess) fn en_passant_captors(&self, target: Square) -> Bitboard {
        let us = self.side_to_move;
        let victim = target.offset(-us.pawn_step()).bitboard();
        let mut captors = attacks::pawns(!us, target.bitboard()) & self.pieces(us, Role::Pawn);
        for from in captors {
            let occupied = self.occupied() ^ from.bitboard() ^ victim | target.bitboard();
            if (self.attackers(self.king(us), !us, occupied) & !victim).any() {
                captors ^= from.bitboard();
            }
        }
        captors
    }

    #[inline(always)]
    pub(super) fn allow_en_passant(&mut self, target: Square) {
        self.skipped.0 = Some(target);
        if self.en_passant_captors(target).any() {
            self.en_passant = Some(target);
            self.key ^= zobrist::en_passant(target);
        }
    }

    #[inline(always)]
    fn hand_over(&mut self, before: &Self) {
        let mover = before.side_to_move;
        self.side_to_move = !mover;
        self.fullmove_number = before.fullmove_number.saturating_add(mover.pick(0, 1));
        self.halfmove_clock = before.halfmove_clock.saturating_add(1);
        self.en_passant = None;
        self.skipped.0 = None;
        self.key =
            before.key ^ zobrist::BLACK_TO_MOVE ^ before.en_passant.map_or(0, zobrist::en_passant);
    }

    #[cold]
    fn castle(&mut self, side: Color, king_from: Square, rook_from: Square) {
        let (king, rook) = (Piece::new(side, Role::King), Piece::new(side, Role::Rook));
        let castling = Castling::new(king_from, rook_from);
        // In Chess960 either may land where the other stood.
        self.remove(king, king_from);
        self.remove(rook, rook_from);
        self.put(rook, castling.rook_to);
        self.put(king, castling.king_to);
    }

    #[inline(always)]
    fn shift(&mut self, piece: Piece, from: Square, to: Square) {
        self.board[from.index()] = None;
        self.board[to.index()] = Some(piece);
        let key = zobrist::content(Some(piece), from) ^ zobrist::content(Some(piece), to);
        self.toggle(piece, from.bitboard() | to.bitboard(), key);
    }

    #[inline(always)]
    pub(super) fn put(&mut self, piece: Piece, square: Square) {
        self.board[square.index()] = Some(piece);
        self.toggle(piece, square.bitboard(), zobrist::content(Some(piece), square));
    }

    #[inline(always)]
    fn remove(&mut self, piece: Piece, square: Square) {
        self.board[square.index()] = None;
        self.toggle(piece, square.bitboard(), zobrist::content(Some(piece), square));
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, squares: Bitboard, key: u64) {
        self.by_role[piece.role_index()] ^= squares;
        self.by_color[piece.color().index()] ^= squares;
        let pawn_key = if piece.role_index() == Role::Pawn.index() { key } else { 0 };
        self.key ^= key;
        self.pawn_key ^= pawn_key;
        self.non_pawn_keys[piece.color().index()] ^= key ^ pawn_key;
    }

    #[inline(always)]
    pub(super) fn find_checks_and_pins(&mut self) {
        let us = self.side_to_move;
        let (king, enemies) = (self.king(us), self.by_color(!us));
        let leapers = attacks::knight(king) & self.by_role(Role::Knight)
            | attacks::pawns(us, king.bitboard()) & self.by_role(Role::Pawn);
        let aligned_sliders = attacks::diagonals(king) & self.diagonal_sliders()
            | attacks::orthogonals(king) & self.orthogonal_sliders();

        let (mut checkers, mut pinned) = (leapers & enemies, Bitboard::EMPTY);
        for slider in aligned_sliders & enemies {
            let blockers = attacks::between(king, slider) & self.occupied();
            if blockers.is_empty() {
                checkers |= slider.bitboard();
            } else if !blockers.has_several() {
                pinned |= blockers;
            }
        }
        self.checkers = checkers;
        self.pinned = pinned & self.by_color(us);
    }
}
