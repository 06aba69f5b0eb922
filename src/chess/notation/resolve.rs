//! Finding the legal move that a text means, or the reason why there is none.

use super::IllegalMove;
use super::syntax::{self, Pattern, Reading, Wing};
use crate::chess::castling::Castling;
use crate::chess::{Bitboard, Move, Position, Role, Square, attacks};

impl Position {
    /// Reads a legal move in coordinates or SAN, in any spelling that has one meaning.
    ///
    /// ```
    /// use rocada::chess::Position;
    ///
    /// let start = Position::start();
    /// for text in ["g1f3", "G1F3", "nf3", "Ng1-f3", "Nf3!?"] {
    ///     assert_eq!(start.san(start.parse_move(text)?), "Nf3");
    /// }
    /// assert_eq!(start.parse_move("e3e4").unwrap_err().to_string(), "there is no piece on e3");
    /// # Ok::<(), rocada::chess::IllegalMove>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, IllegalMove> {
        let reading = syntax::read(text).ok_or(IllegalMove::Malformed)?;
        if !self.has_moves() {
            return Err(IllegalMove::GameOver);
        }
        let has_mover = |pattern| self.movers(pattern).any();
        match reading {
            Reading::Castling(wing) => self.castle_towards(wing),
            Reading::Preferably(first, second) | Reading::Either(first, second)
                if !has_mover(first) && has_mover(second) =>
            {
                self.resolve(second)
            }
            Reading::One(pattern) | Reading::Preferably(pattern, _) => self.resolve(pattern),
            Reading::Either(first, second) => match (self.resolve(first), self.resolve(second)) {
                (Ok(one), Ok(other)) => Err(IllegalMove::Ambiguous(one.from(), other.from())),
                (first, second) => first.or_else(|reason| second.or(Err(reason))),
            },
        }
    }

    /// Like [`Position::is_legal`], with the reason.
    pub(in crate::chess) fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        if self.is_legal(mv) {
            return Ok(());
        }
        self.parse_move(&format!("{mv:?}")).and(Err(IllegalMove::Foreign))
    }

    fn resolve(&self, pattern: Pattern) -> Result<Move, IllegalMove> {
        if let Some(castling) = self.castle_by_squares(pattern) {
            return castling;
        }
        let movers = self.movers(pattern);
        let Some(first_mover) = movers.first() else { return Err(self.why_no_mover(pattern)) };

        let mut moves = self.legal_moves();
        moves.retain(|mv| movers.contains(mv.from()) && mv.to() == pattern.to);
        let Some(&first) = moves.first() else { return Err(self.why_king_forbids(first_mover)) };
        if let Some(rival) = moves.iter().find(|mv| mv.from() != first.from()) {
            return Err(IllegalMove::Ambiguous(first.from(), rival.from()));
        }
        let chosen = moves.into_iter().find(|mv| mv.promotion() == pattern.promotion);
        chosen.ok_or(match (first.promotion(), pattern.promotion) {
            (None, _) => IllegalMove::NotAPromotion,
            (_, None) => IllegalMove::PromotionMissing,
            (_, Some(role)) => IllegalMove::PromotionTo(role),
        })
    }

    /// The men that fit the pattern and could make its move if their king did not matter.
    fn movers(&self, pattern: Pattern) -> Bitboard {
        let ours = self.by_color(self.side_to_move());
        let candidates = pattern.role.map_or(ours, |role| ours & self.by_role(role)) & pattern.from;
        let reaches =
            |&from: &Square| (self.reach(from, self.occupied()) & !ours).contains(pattern.to);
        candidates.into_iter().filter(reaches).collect()
    }

    /// Where our man on `from` can go when only `obstacles` stop it.
    fn reach(&self, from: Square, obstacles: Bitboard) -> Bitboard {
        let Some(piece) = self.piece_at(from) else { return Bitboard::EMPTY };
        let attacked = attacks::of(piece, from, obstacles);
        if piece.role() != Role::Pawn {
            return attacked;
        }
        let us = piece.color();
        let prey = self.by_color(!us) | self.en_passant().into_iter().collect();
        let step = from.bitboard().forward(us) & !obstacles;
        let leap = (step & Bitboard::rank(us.rank(2))).forward(us) & !obstacles;
        attacked & prey | step | leap
    }

    fn why_no_mover(&self, Pattern { role, from, to, .. }: Pattern) -> IllegalMove {
        let us = self.side_to_move();
        let (Some(from), false) = (from.first(), from.has_several()) else {
            return if self.by_color(us).contains(to) {
                IllegalMove::OwnPieceOnTarget(to)
            } else {
                IllegalMove::NoneCanReach(role.unwrap_or(Role::Pawn), to)
            };
        };
        let Some(piece) = self.piece_at(from) else { return IllegalMove::NoPiece(from) };
        if piece.color() != us {
            IllegalMove::OpponentsPiece(from)
        } else if let Some(role) = role.filter(|&role| role != piece.role()) {
            IllegalMove::WrongPiece(from, role)
        } else if !self.reach(from, Bitboard::EMPTY).contains(to) {
            IllegalMove::CannotReach(piece.role(), from, to)
        } else if self.by_color(us).contains(to) {
            IllegalMove::OwnPieceOnTarget(to)
        } else {
            IllegalMove::Blocked(
                (attacks::between(from, to) & self.occupied()).first().unwrap_or(to),
            )
        }
    }

    fn why_king_forbids(&self, from: Square) -> IllegalMove {
        match self.piece_at(from).map(|piece| piece.role()) {
            Some(Role::King) => IllegalMove::IntoCheck,
            Some(role) if self.pinned().contains(from) => IllegalMove::Pinned(role),
            _ if self.is_check() => IllegalMove::StillInCheck,
            _ => IllegalMove::IntoCheck,
        }
    }

    /// Castling written as the king taking its rook, or going further than a king can.
    fn castle_by_squares(&self, pattern: Pattern) -> Option<Result<Move, IllegalMove>> {
        let (us, to) = (self.side_to_move(), pattern.to);
        let king = self.king(us);
        let is_king_on_back_rank = pattern.from == king.bitboard()
            && matches!((pattern.role, pattern.promotion), (None | Some(Role::King), None))
            && [king, to].iter().all(|square| square.rank() == us.rank(0));
        if !is_king_on_back_rank {
            return None;
        }
        if self.castling_rooks().contains(to) {
            return Some(self.castle_with(to));
        }
        match to.file() {
            _ if king.distance(to) < 2 => None,
            2 => Some(self.castle_towards(Wing::Queen)),
            6 => Some(self.castle_towards(Wing::King)),
            _ => self
                .pieces(us, Role::Rook)
                .contains(to)
                .then_some(Err(IllegalMove::NoCastlingRight)),
        }
    }

    fn castle_towards(&self, wing: Wing) -> Result<Move, IllegalMove> {
        let us = self.side_to_move();
        let mut rooks = (self.castling_rooks() & self.by_color(us)).into_iter();
        let rook = rooks.find(|&rook| (rook > self.king(us)) == (wing == Wing::King));
        self.castle_with(rook.ok_or(IllegalMove::NoCastlingRight)?)
    }

    fn castle_with(&self, rook: Square) -> Result<Move, IllegalMove> {
        let king = self.king(self.side_to_move());
        let (mv, castling) = (Move::castling(king, rook), Castling::new(king, rook));
        let crossed = attacks::between(king, castling.king_to);
        if self.is_legal(mv) {
            Ok(mv)
        } else if let Some(obstacle) = (castling.clearance() & self.occupied()).first() {
            Err(IllegalMove::Blocked(obstacle))
        } else if self.is_check() {
            Err(IllegalMove::CastlingOutOfCheck)
        } else if let Some(square) = (crossed & self.threats()).first() {
            Err(IllegalMove::CastlingThroughCheck(square))
        } else {
            Err(IllegalMove::IntoCheck)
        }
    }
}
