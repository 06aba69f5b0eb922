//! Leaf counts that are published, or that other move generators agree on.

use rocada::chess::Position;
use rocada::internal::perft;

use crate::positions::{KIWIPETE, position, with_colors_swapped};

#[test]
fn counts_match_for_both_colors() {
    for (fen, depth, leaves) in [
        (Position::START_FEN, 0, 1),
        (Position::START_FEN, 1, 20),
        (Position::START_FEN, 4, 197_281),
        (KIWIPETE, 3, 97_862),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq -", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ -", 3, 62_379),
        ("bqnb1rkr/pp3ppp/3ppn2/2p5/5P2/P2P4/NPP1P1PP/BQ1BNRKR w HFhf -", 4, 326_672),
        ("rkr5/8/8/8/8/8/8/5RKR w HFca -", 3, 10_217),
    ] {
        assert_eq!(perft(&position(fen), depth), leaves, "{fen}");
        assert_eq!(perft(&with_colors_swapped(&position(fen)), depth), leaves, "{fen}, swapped");
    }
}

#[test]
fn a_move_list_holds_more_than_256_moves() {
    let queens = position("KQQQQQQQ/Q6Q/Q6Q/Q6Q/Q6Q/Q5QQ/Q4Qpp/QQQQQQbk w - -");
    assert!(queens.count_moves() > 256);
    assert_eq!(queens.legal_moves().len(), queens.count_moves() as usize);
}
