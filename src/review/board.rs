//! What can be read off one position, counted in pawns as players count.

use crate::chess::{Bitboard, Color, Move, Position, Role, Square, attacks};

pub fn worth(role: Role) -> i32 {
    [1, 3, 3, 5, 9, 100][role.index()]
}

/// Nothing for an empty square.
pub fn worth_at(position: &Position, square: Square) -> i32 {
    position.piece_at(square).map_or(0, |piece| worth(piece.role()))
}

/// How far `side` is ahead in material.
pub fn balance(position: &Position, side: Color) -> i32 {
    let count = |color, role| position.pieces(color, role).count() as i32;
    Role::ALL.into_iter().map(|role| worth(role) * (count(side, role) - count(!side, role))).sum()
}

/// The knights, bishops, rooks and queens of both sides.
pub fn officers(position: &Position) -> Bitboard {
    position.occupied() ^ position.by_role(Role::Pawn) ^ position.by_role(Role::King)
}

/// What `mv` wins once the fight for its square is over. Unlike the search's, this obeys pins.
pub fn exchange(position: &Position, mv: Move) -> i32 {
    let promotion = mv.promotion().map_or(0, |role| worth(role) - 1);
    position.victim(mv).map_or(0, worth) + promotion - prize(&position.play(mv), mv.to())
}

/// What the side to move wins by starting a fight for `square`, or 0 if it had better not.
pub fn prize(position: &Position, square: Square) -> i32 {
    let captures = position.legal_moves().into_iter().filter(|&mv| takes_on(position, mv, square));
    let cheapest = captures.min_by_key(|mv| {
        (worth_at(position, mv.from()), mv.promotion().map_or(0, |role| -worth(role)))
    });
    cheapest.map_or(0, |mv| exchange(position, mv).max(0))
}

pub fn takes_on(position: &Position, mv: Move, square: Square) -> bool {
    mv.to() == square && position.victim(mv).is_some()
}

/// Whether the man on `square`, of the side to move, would be lost if that side passed.
pub fn is_en_prise(position: &Position, square: Square) -> bool {
    position.pass().is_some_and(|passed| prize(&passed, square) > 0)
}

/// Whether the side to move is in check, or by passing would be mated or lose this many `pawns`.
pub fn is_threatened(position: &Position, pawns: i32) -> bool {
    position.pass().is_none_or(|passed| {
        let wins = |mv| passed.is_noisy(mv) && exchange(&passed, mv) >= pawns;
        passed.legal_moves().into_iter().any(wins) || passed.has_mate_in_one()
    })
}

/// The squares that the man on `from` attacks or guards.
pub fn reach(position: &Position, from: Square) -> Bitboard {
    let piece = position.piece_at(from);
    piece.map_or(Bitboard::EMPTY, |piece| attacks::of(piece, from, position.occupied()))
}

/// The men that guard the one on `square`.
pub fn guards(position: &Position, square: Square) -> Bitboard {
    let piece = position.piece_at(square);
    piece.map_or(Bitboard::EMPTY, |piece| {
        position.attackers(square, piece.color(), position.occupied())
    })
}

/// The enemy men that must fear the one on `from`: those worth more, and those unguarded.
pub fn targets(position: &Position, from: Square) -> Bitboard {
    let Some(piece) = position.piece_at(from) else { return Bitboard::EMPTY };
    let attacked = reach(position, from) & position.by_color(!piece.color());
    let must_fear = |&square: &Square| {
        worth_at(position, square) > worth(piece.role()) || guards(position, square).is_empty()
    };
    attacked.into_iter().filter(must_fear).collect()
}

/// The man of the same side that `front` shields from the one on `slider`.
pub fn behind(position: &Position, slider: Square, front: Square) -> Option<Square> {
    let (piece, shield) = (position.piece_at(slider)?, position.piece_at(front)?);
    let through = attacks::of(piece, slider, position.occupied() ^ front.bitboard());
    (through & !reach(position, slider) & position.by_color(shield.color())).first()
}

/// Whether no enemy pawn could stop a pawn of `side` on `square`.
pub fn is_passed(position: &Position, side: Color, square: Square) -> bool {
    position.pieces(!side, Role::Pawn).into_iter().all(|pawn| {
        pawn.file().abs_diff(square.file()) > 1
            || side.rank(pawn.rank()) <= side.rank(square.rank())
    })
}
