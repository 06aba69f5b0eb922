//! Writing moves and diagrams.

use crate::chess::castling::Castling;
use crate::chess::{Bitboard, Move, Piece, Position, Role, Square, Variant};

impl Move {
    /// `e2e4` or `e7e8q`. Castling is `e1g1` in standard chess and `e1h1` in Chess960.
    pub fn coordinates(self, variant: Variant) -> String {
        let castling = Castling::new(self.from(), self.to());
        if self == Self::NULL {
            "0000".to_owned()
        } else if self.is_castling() && variant == Variant::Standard && castling.is_standard() {
            format!("{}{}", castling.king, castling.king_to)
        } else {
            format!("{self:?}")
        }
    }
}

impl Position {
    /// A legal move in Standard Algebraic Notation, with its `+` or `#`. A pass is `--`.
    pub fn san(&self, mv: Move) -> String {
        if mv == Move::NULL {
            return "--".to_owned();
        }
        let mut text = match (mv.is_castling(), mv.to() > mv.from()) {
            (true, true) => "O-O".to_owned(),
            (true, false) => "O-O-O".to_owned(),
            (false, _) => self.piece_move_text(mv),
        };
        let next = self.play(mv);
        if next.is_check() {
            text.push(if next.has_moves() { '+' } else { '#' });
        }
        text
    }

    /// Eight ranks and a line of file letters, from White's side, without a final line break.
    pub fn diagram(&self) -> String {
        let mut text = String::new();
        for rank in (0..8).rev() {
            text.push(Square::new(0, rank).rank_digit());
            for square in Bitboard::rank(rank) {
                text.extend([' ', self.piece_at(square).map_or('.', Piece::letter)]);
            }
            text.push('\n');
        }
        text + "  a b c d e f g h"
    }

    fn piece_move_text(&self, mv: Move) -> String {
        let (role, is_capture) = (self.mover(mv).role(), self.victim(mv).is_some());
        let mut text = String::new();
        if role == Role::Pawn {
            text.extend(is_capture.then(|| mv.from().file_letter()));
        } else {
            text.push(role.letter().to_ascii_uppercase());
            text += &self.disambiguation(mv, role);
        }
        text.extend(is_capture.then_some('x'));
        text.extend([mv.to().file_letter(), mv.to().rank_digit()]);
        if let Some(role) = mv.promotion() {
            text.extend(['=', role.letter().to_ascii_uppercase()]);
        }
        text
    }

    /// As little of the origin as tells `mv` from the moves of other such pieces to its square.
    fn disambiguation(&self, mv: Move, role: Role) -> String {
        let from = mv.from();
        let twins = self.pieces(self.side_to_move(), role) ^ from.bitboard();
        let can_go_there = |&twin: &Square| self.is_legal(Move::normal(twin, mv.to()));
        let rivals: Bitboard = twins.into_iter().filter(can_go_there).collect();
        if rivals.is_empty() {
            String::new()
        } else if (rivals & Bitboard::file(from.file())).is_empty() {
            from.file_letter().into()
        } else if (rivals & Bitboard::rank(from.rank())).is_empty() {
            from.rank_digit().into()
        } else {
            from.to_string()
        }
    }
}
