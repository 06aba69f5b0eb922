//! Positions for the tests: from FEN, from random games and from random setups.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rocada::chess::{Bitboard, Color, Piece, Position, Role, Setup, Square, Variant};

/// Castling, en passant, pins and promotions are all a move or two away.
pub const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

/// Chess960 reads every FEN of standard chess too.
pub fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Chess960).unwrap_or_else(|error| panic!("{fen}: {error}"))
}

/// The positions of a random game, from a standard, Chess960 or scattered start.
pub fn random_game() -> impl Strategy<Value = Vec<Position>> {
    let start = prop_oneof![
        Just(Position::start()),
        Just(position(KIWIPETE)),
        (0..960_u32, 0..960_u32).prop_map(|(white, black)| Position::chess960(white, black)),
        scattered(),
        scattered(),
    ];
    (start, prop::collection::vec(any::<Index>(), 0..80)).prop_map(|(start, choices)| {
        let later = choices.iter().scan(start, |position, choice| {
            let moves = Some(position.legal_moves()).filter(|moves| !moves.is_empty())?;
            *position = position.play(*choice.get(&moves));
            Some(*position)
        });
        [start].into_iter().chain(later).collect()
    })
}

/// Men anywhere, around kings and rooks that may castle: what random games seldom reach.
fn scattered() -> impl Strategy<Value = Position> {
    let men = prop::collection::vec((select(&Piece::ALL[..10]), 0..64_usize), 0..14);
    (any::<[[u8; 3]; 2]>(), men, select(&Color::ALL[..])).prop_filter_map(
        "not a valid position",
        |(home_files, men, side_to_move)| {
            let mut setup = Setup { side_to_move, ..Setup::EMPTY };
            for (piece, square) in men {
                if piece.role() != Role::Pawn || (8..56).contains(&square) {
                    setup.board[square] = Some(piece);
                }
            }
            for (color, files) in Color::ALL.into_iter().zip(home_files) {
                for (role, file) in [Role::Rook, Role::Rook, Role::King].into_iter().zip(files) {
                    let square = Square::new(file % 8, color.rank(0));
                    setup.board[square.index()] = Some(Piece::new(color, role));
                    setup.castling_rooks |= square.bitboard();
                }
            }
            Some(setup.validate(Variant::Chess960).ok()?.0)
        },
    )
}

/// The same position with the ranks flipped and the colours swapped.
pub fn with_colors_swapped(position: &Position) -> Position {
    let flip = |square: Square| square.relative_to(Color::Black);
    let mut setup = Setup {
        board: [None; 64],
        side_to_move: !position.side_to_move(),
        castling_rooks: Bitboard(position.castling_rooks().0.swap_bytes()),
        en_passant: position.en_passant().map(flip),
        ..position.to_setup()
    };
    for (piece, square) in position.men() {
        setup.board[flip(square).index()] = Some(Piece::new(!piece.color(), piece.role()));
    }
    setup.validate(Variant::Chess960).unwrap().0
}
