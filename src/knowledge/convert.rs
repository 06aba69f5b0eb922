//! Our positions as those of shakmaty, which reads tablebases and knows Polyglot's keys.

use shakmaty::{Board, ByColor, ByRole, CastlingMode, Chess, FromSetup, PositionError, Setup};

use crate::chess::{Bitboard, Color, Position, Role};

/// `None` for a position that shakmaty cannot hold. The move counters are left out.
pub(super) fn to_shakmaty(position: &Position) -> Option<Chess> {
    let squares = |bitboard: Bitboard| shakmaty::Bitboard(bitboard.0);
    let [pawn, knight, bishop, rook, queen, king] =
        Role::ALL.map(|role| squares(position.by_role(role)));
    let [white, black] = Color::ALL.map(|color| squares(position.by_color(color)));
    let by_role = ByRole { pawn, knight, bishop, rook, queen, king };
    let setup = Setup {
        board: Board::try_from_bitboards(by_role, ByColor { white, black }).ok()?,
        turn: position.side_to_move().pick(shakmaty::Color::White, shakmaty::Color::Black),
        castling_rights: squares(position.castling_rooks()),
        ep_square: position.en_passant().map(|square| shakmaty::Square::new(square.index() as u32)),
        ..Setup::empty()
    };
    Chess::from_setup(setup, CastlingMode::Chess960)
        .or_else(PositionError::ignore_impossible_check)
        .or_else(PositionError::ignore_too_much_material)
        .ok()
}
