use proptest::prelude::*;
use rocada::chess::{Position, Repair, Square, Variant};

use crate::positions::{KIWIPETE, position, random_game};

#[test]
fn a_bad_fen_is_refused_with_its_reason() {
    for (fen, reason) in [
        (" ", "the FEN is empty"),
        ("4k3/8/8/8/8/8/4K3 w", "the FEN has 7 ranks instead of 8"),
        ("4k3/8/8/8/8/8/7/4K3 w", "rank 2 does not have 8 squares"),
        ("4k4/8/8/8/8/8/8/4K3 w", "rank 8 does not have 8 squares"),
        ("4k3/8/8/8/8/8/8p/4K3 w", "rank 2 does not have 8 squares"),
        ("4k3/8/8/8/8/8/8/4Kx2 w", "'x' is not a piece"),
        ("4k3/8/8/8/8/8/8/4K3", "the side to move must be w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w Z", "'Z' is not a castling right"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "the en passant field must be a square or -"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "the move counters must be whole numbers"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 1 x", "the FEN has more than six fields"),
        ("8/8/8/8/8/8/8/4K3 w", "the black king is missing"),
        ("4k3/8/8/8/8/8/8/K3K3 w", "there is more than one white king"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "a pawn stands on a8, a back rank"),
        ("4k3/8/8/8/8/8/8/K3R3 w", "the side not to move is in check"),
        ("8/8/8/8/8/8/4k3/4K3 w", "the side not to move is in check"),
        ("rnbqkbnr/pppppppp/8/8/8/P7/PPPPPPPP/RNBQKBNR w", "there are 33 men, more than 32"),
    ] {
        let error = Position::from_fen(fen, Variant::Standard).unwrap_err();
        assert_eq!(error.to_string(), reason, "{fen}");
    }
}

#[test]
fn impossible_fields_are_dropped_and_reported() {
    let castling = |name| Repair::CastlingDropped(Square::from_name(name).unwrap());
    let en_passant = |name| Repair::EnPassantDropped(Square::from_name(name).unwrap());
    for (fen, kept, expected) in [
        ("4k3/8/8/8/8/8/8/4K2R w KQk -", "w K -", vec![castling("a1"), castling("h8")]),
        ("4k3/8/8/8/8/8/8/3K3R w K -", "w - -", vec![castling("h1")]),
        ("4k3/8/8/4P3/8/8/8/4K3 w - d6", "w - -", vec![en_passant("d6")]),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d3", "w - -", vec![en_passant("d3")]),
        // Clients name the square after every double step, which is no fault.
        ("4k3/8/8/3p4/8/8/8/4K3 w - d6", "w - -", vec![]),
        ("4k3/8/8/K2pP2r/8/8/8/8 w - d6", "w - -", vec![]),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "w - d6", vec![]),
    ] {
        let (position, repairs) = Position::from_fen_with_repairs(fen, Variant::Standard).unwrap();
        assert_eq!(repairs, expected, "{fen}");
        assert!(position.to_fen().ends_with(&format!(" {kept} 0 1")), "{fen} became {position:?}");
    }
}

#[test]
fn spacing_and_missing_counters_do_not_matter() {
    let loose = format!(" {}\r\n", KIWIPETE.trim_end_matches(" 0 1").replace(' ', " \t"));
    assert_eq!(position(&loose).to_fen(), KIWIPETE);
}

#[test]
fn shredder_fen_and_x_fen_name_the_same_rooks() {
    let board = "r2rk2r/8/8/8/8/8/8/1R2KR1R w";
    let x_fen = format!("{board} FQkd - 0 1");
    assert_eq!(position(&format!("{board} FBhd")), position(&x_fen));
    assert_eq!(position(&x_fen).to_fen(), x_fen);
}

#[test]
fn chess960_starts_follow_the_usual_numbers() {
    let fen = "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1";
    assert_eq!(Position::chess960(0, 959).to_fen(), fen);
    let keys = (0..960).map(|index| Position::chess960(index, index).key());
    assert_eq!(keys.collect::<std::collections::HashSet<_>>().len(), 960);
}

proptest! {
    /// Equality covers the keys, checks and pins, which moves update and FEN computes afresh.
    #[test]
    fn every_position_survives_a_round_trip(game in random_game()) {
        for played in game.iter().copied().chain(game.iter().filter_map(Position::pass)) {
            prop_assert_eq!(position(&played.to_fen()), played);
        }
    }

    #[test]
    fn a_damaged_fen_is_refused_or_gives_a_sound_position(
        at in 0..KIWIPETE.len(),
        damage in "[1-8/ kKpPrRqa-h-]{0,2}|\\PC",
    ) {
        let fen = format!("{}{damage}{}", &KIWIPETE[..at], &KIWIPETE[at + 1..]);
        if let Ok(read) = Position::from_fen(&fen, Variant::Chess960) {
            for next in read.legal_moves().into_iter().map(|mv| read.play(mv)) {
                prop_assert_eq!(position(&next.to_fen()), next);
            }
        }
    }
}
