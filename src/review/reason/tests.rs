//! The lines are given, so that no test hangs on what a search prefers.

use super::{Prospects, Reason};
use crate::chess::{GameInstance, Position, Variant};
use crate::engine::Value::{self, Centipawns, Mate};
use crate::review::{Evaluation, Finding};

/// A line and its value for the side that begins it.
type Line<'a> = (&'a str, Value);

fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Standard).unwrap()
}

fn finding(start: &Position, (moves, value): Line) -> Finding {
    let mut game = GameInstance::new(*start, Variant::Standard);
    let play = |text| game.play_text(text).unwrap_or_else(|why| panic!("{text} in {moves}: {why}"));
    let best_line = moves.split_whitespace().map(play).collect();
    Finding { evaluation: Evaluation::for_side(value, start.side_to_move()), best_line }
}

pub fn why(fen: &str, played: Line, best: Line) -> String {
    let start = position(fen);
    let (mut game, mut after) =
        (GameInstance::new(start, Variant::Standard), finding(&start, played));
    game.play(after.best_line.remove(0)).unwrap();
    let reason = Reason::for_error(&game, &finding(&start, best), &after);
    reason.map(|reason| reason.to_string()).unwrap_or_default()
}

#[test]
fn a_mate_is_counted_on_the_board() {
    let fen = "6k1/5ppp/8/8/8/8/5PPP/R4QK1 w";
    assert_eq!(
        why(fen, ("h3 h6", Centipawns(2000)), ("Ra8#", Mate(1))),
        "It misses mate in 1: 1. Ra8#."
    );
}

#[test]
fn each_pattern_is_named() {
    let cases = [
        (
            "r3k3/7p/8/3N4/8/8/7P/4K3 b",
            ("h6 Nc7+ Kd7 Nxa8 Kc6 Kd2", Centipawns(-500)),
            ("Kd7 Kd2 Kd6 Ne3", Centipawns(400)),
            "It loses a rook to a fork of king and rook: 2. Nc7+ Kd7 3. Nxa8.",
        ),
        (
            "4k3/7p/8/4q3/8/8/5K1P/R7 b",
            ("h6 Re1 Qxe1+ Kxe1 Kf7 Kf2", Centipawns(0)),
            ("Kf7 Rd1 Kg6 Kf3", Centipawns(600)),
            "It loses the queen for a rook to a pin of the queen against the king: 2. Re1 Qxe1+ 3. Kxe1.",
        ),
        (
            "7q/p7/8/4k3/8/8/P7/2B3K1 b",
            ("a6 Bb2+ Kd5 Bxh8 Kc4 Kf2", Centipawns(-400)),
            ("Kd5 Kf2 Kc4 Ke2", Centipawns(900)),
            "It loses the queen to a skewer of king and queen: 2. Bb2+ Kd5 3. Bxh8.",
        ),
        (
            "4k3/7p/q7/8/8/8/4B2P/4R2K b",
            ("h6 Bxa6+ Kf7 Kg2", Centipawns(-900)),
            ("Qg6 h3 Kf8 Kh2", Centipawns(100)),
            "It leaves the queen to be taken: 2. Bxa6+.",
        ),
        (
            "4k3/1q5p/8/8/4N3/8/7P/4R1K1 b",
            ("h6 Nc5+ Kf7 Nxb7 Kg6 Kg2", Centipawns(-900)),
            ("Kf8 Nf2 Kg7 Kf1", Centipawns(100)),
            "It loses the queen to a discovered check: 2. Nc5+ Kf7 3. Nxb7.",
        ),
        (
            "k7/8/1K6/8/8/8/8/2Q5 w",
            ("Qc7", Centipawns(0)),
            ("Qc8#", Mate(1)),
            "It gives stalemate.",
        ),
        (
            "4k3/8/4p3/3p4/8/2N5/7P/4K3 w",
            ("Nxd5 exd5 Kd2 Kd7", Centipawns(0)),
            ("Kd2 Kd7 Kd3 Kd6", Centipawns(300)),
            "It gives up a knight for a pawn: 1... exd5.",
        ),
        (
            "6k1/7p/8/8/8/8/bPP4P/2K5 b",
            ("h6 b3 Kf7 Kb2 Bxb3 cxb3 Ke6 Kc3", Centipawns(-300)),
            ("Be6 Kd2 Kf7 Kd3", Centipawns(200)),
            "It loses a bishop for a pawn, as the bishop is trapped: 2. b3 Kf7 3. Kb2 Bxb3 4. cxb3.",
        ),
        (
            "6k1/5ppp/5n2/3b2B1/8/8/5PPP/3R2K1 b",
            ("h6 Bxf6 gxf6 Rxd5 Kg7 Kf1", Centipawns(-700)),
            ("Be6 h3 h6 Be3", Centipawns(-200)),
            "It loses a bishop, as the knight that guards d5 is taken: 2. Bxf6 gxf6 3. Rxd5.",
        ),
        (
            "8/8/5k2/P7/8/8/8/K7 b",
            ("Kg6 a6 Kf6 a7 Ke6 a8=Q Ke5", Centipawns(-900)),
            ("Ke6 a6 Kd7 a7 Kc7 a8=Q Kd6", Centipawns(-900)),
            "",
        ),
        (
            "8/8/4k3/P7/8/8/8/K7 b",
            ("Kf6 a6 Ke6 a7 Kd6 a8=Q Ke5", Centipawns(-900)),
            ("Kd6 a6 Kc6 a7 Kb7 Kb2 Kxa7", Centipawns(0)),
            "It lets the pawn on a5 promote: 2. a6 Ke6 3. a7 Kd6 4. a8=Q.",
        ),
        (
            "6k1/6p1/p7/7Q/8/8/qr6/7K b",
            ("a5 Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7", Centipawns(0)),
            ("Qf7 Qxf7+ Kxf7 Kg1", Centipawns(900)),
            "It allows a draw by perpetual check: 2. Qe8+ Kh7 3. Qh5+ Kg8.",
        ),
    ];
    for (fen, played, best, reason) in cases {
        assert_eq!(why(fen, played, best), reason);
    }
}

#[test]
fn a_loss_that_the_best_move_shares_is_no_reason() {
    let fen = "r3k3/2N4p/8/8/8/8/7P/4K3 b";
    let (played, best) = ("Kf8 Nxa8 Ke7 Kd2", "Kd7 Nxa8 Kc6 Kd2");
    assert_eq!(why(fen, (played, Centipawns(-500)), (best, Centipawns(0))), "");
}

#[test]
fn a_pawn_is_no_reason_for_a_rout_nor_when_it_is_given_freely() {
    let fen = "4k3/p7/8/8/8/8/7P/1R2K3 w";
    let (played, best) = (("h3 Kd7 Kd2 Kc6", Centipawns(150)), "Ra1 Kd7 Rxa7+ Kc6 Kd2 Kb6");
    assert_eq!(
        why(fen, played, (best, Centipawns(400))),
        "It misses the chance to win a pawn: 1. Ra1 Kd7 2. Rxa7+."
    );
    assert_eq!(why(fen, played, (best, Centipawns(900))), "");

    let (played, gambit) = ("Kf2 Kd7 Ke3 Kc6", "Kd2 b5 axb5 Kd7 Kc3 Kc7");
    let fen = "4k3/1p6/8/8/P7/8/8/4K3 w";
    assert_eq!(why(fen, (played, Centipawns(0)), (gambit, Centipawns(250))), "");
}

#[test]
fn a_hanging_queen_is_named_though_the_winner_gives_some_of_it_back() {
    let fen = "r3kb1r/1pq1nppp/p1b1p3/2pp4/4P3/2NP1QB1/PPP1NPPP/R3K2R w KQkq - 0 11";
    let best = "Bxc7 dxe4 dxe4 Nf5 exf5 Bxf3 gxf3 exf5 Bg3 Be7";
    assert_eq!(
        why(fen, ("O-O Qd7 Rfe1 Rd8", Centipawns(0)), (best, Centipawns(900))),
        "It misses the chance to take the queen: 11. Bxc7."
    );
}

#[test]
fn of_two_true_reasons_the_plainer_or_graver_is_given() {
    let cases = [
        (
            "r1bqkb1r/ppp2pp1/2np1n1p/4p1N1/2B1P3/8/PPPP1PPP/RNBQ1RK1 w kq - 0 6",
            ("Qh5 Nxh5 Nxf7 Qh4 Nxh8 Nd4 d3 Bg4", Centipawns(-700)),
            ("Nxf7 Bg4 f3 Qd7 Nxh8 Bh5 Nc3 O-O-O", Centipawns(500)),
            "It leaves the queen to be taken: 6... Nxh5.",
        ),
        (
            "r3r3/pp1q1k1p/3b1p2/2p5/6bQ/2N5/PPP2PPP/R3R1K1 w - - 0 20",
            ("Qh5+ Bxh5 a3 a6", Centipawns(-1200)),
            ("Qxh7+ Kf8 Qh8+ Kf7 Qh7+ Kf8", Centipawns(0)),
            "It leaves the queen to be taken: 20... Bxh5.",
        ),
        (
            "rn1q1bnr/p1p1kBpp/2b5/1p2p2Q/8/2P5/PP3P1P/RNB1K1R1 w Q - 0 12",
            ("Qxe5+ Kxf7 Be3 Nf6 Nd2", Centipawns(-700)),
            ("Bxg8 Rxg8 Bg5+ Kd7 Qh3+ Ke8 Bxd8 Kxd8 Nd2 Bd6", Centipawns(650)),
            "It leaves the bishop on f7 to be taken: 12... Kxf7.",
        ),
        (
            "2k5/5p1p/p1p1pp2/5P2/8/7R/P2r2KP/8 w - - 0 30",
            ("Kg3 Rd3+ Kh4 Rxh3+ Kxh3 exf5 Kg3 Kd7", Centipawns(-460)),
            ("Kg1 Kd7 Rxh7 Ke7 h4 Rd5", Centipawns(-200)),
            "It leads to a lost pawn ending: 30... Rd3+ 31. Kh4 Rxh3+ 32. Kxh3.",
        ),
    ];
    for (fen, played, best, reason) in cases {
        assert_eq!(why(fen, played, best), reason);
    }
}

#[test]
fn a_sacrifice_is_told_without_the_later_ones() {
    let fen = "r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 4 4";
    let played = ("Bxf7+ Kxf7 Nxe5+ Nxe5 Qh5+ Kf8 Qxe5 d6 Qg3 Nf6", Centipawns(-330));
    assert_eq!(
        why(fen, played, ("d3 Nf6 O-O O-O", Centipawns(20))),
        "It gives up a bishop for a pawn: 4... Kxf7."
    );
}

#[test]
fn a_check_that_costs_castling_is_a_reason_unless_it_comes_anyway() {
    let fen = "r2qk1nr/1ppb1pp1/p1n1p2p/8/PbPP4/4PP1P/6P1/RNBQKBNR w KQkq - 0 10";
    let played = ("Bd2 Qh4+ Ke2 Nf6", Centipawns(-280));
    assert_eq!(
        why(fen, played, ("Nd2 Nf6 Bd3 O-O", Centipawns(-100))),
        "It allows a check that costs White the right to castle: 10... Qh4+ 11. Ke2."
    );
    assert!(!why(fen, played, ("Nd2 Qh4+ Ke2 Nf6", Centipawns(-100))).contains("castle"));
}

#[test]
fn an_even_trade_hangs_nothing() {
    let fen = "r3kb1r/pp3p1p/2nqbp2/2p5/2BPP3/5N2/PP3PPP/R1BQK2R w KQkq - 0 11";
    let (played, best) = ("Bxe6 Qxe6 O-O Rd8", "d5 Ne5 dxe6 Rd8 Qe2 Be7");
    assert_eq!(
        why(fen, (played, Centipawns(100)), (best, Centipawns(400))),
        "It misses a fork of knight and bishop, which wins a bishop: 11. d5 Ne5 12. dxe6."
    );
}

#[test]
fn a_trade_of_queens_on_two_squares_leaves_no_queen() {
    let fen = "3r2k1/1pB2pp1/1q3n1p/p1nP4/Pp6/3Q1N2/1P3PPP/2R3K1 w - - 0 23";
    let played = ("Bxb6 Nxd3 Bxd8 Nxc1 Bxf6 gxf6 Nd2 Kf8", Centipawns(50));
    let best = ("Rxc5 Qxc5 Bxd8 Nxd5 g3 b6 Nd2 Kf8", Centipawns(300));
    assert!(why(fen, played, best).starts_with("It misses the chance to win a knight"));
}

#[test]
fn a_distant_gain_that_the_score_does_not_bear_out_is_no_reason() {
    let fen = "r2qr1k1/1p3ppp/p2p4/2pP4/PPP1p1n1/1QP1B1P1/5PKP/R3R3 w - - 0 18";
    let played = ("Bd2 Qf6 Be3 Qf3+ Kg1 Re5", Centipawns(-80));
    let best = "bxc5 Qf6 cxd6 Qf3+ Kg1 Re5 h3 Nxf2 Bxf2 Rf5 Qc2 Re8";
    assert!(why(fen, played, (best, Centipawns(600))).contains("win a knight and a pawn"));
    assert!(!why(fen, played, (best, Centipawns(110))).contains("knight"));

    let fen = "1q2k2r/p3bpp1/5nbp/1pnP4/2p1P1P1/P1N4P/1PP3B1/R1BQ1RK1 w k - 0 19";
    let (sacrifice, best) = ("d6 Bxd6 Rxf6 gxf6 Qf3 Be7", "Bf4 Qb6 Kh1 O-O");
    assert!(!why(fen, (sacrifice, Centipawns(95)), (best, Centipawns(440))).contains("rook"));
}

#[test]
fn the_best_move_says_what_it_wins_or_prevents() {
    let advice = |fen, best: Line, threat: Option<Line>| {
        let start = position(fen);
        let theirs = threat.map(|line| finding(&start.pass().unwrap(), line));
        let prospects = Prospects { best: finding(&start, best), theirs, ours: None };
        Reason::for_best_move(&GameInstance::new(start, Variant::Standard), &prospects)
            .unwrap()
            .claim
    };
    let fork = ("Nc7+ Kd7 Nxa8 Kc6 Kd2", Centipawns(500));
    assert_eq!(
        advice("r3k3/7p/8/3N4/8/8/7P/4K3 w", fork, None),
        "It wins a rook with a fork of king and rook"
    );
    let knight_falls = ("Nc7+ Kd7 Nxa8 Kc6 Kf2 Kb7 Kg3 Kxa8 Kg4 Kb7 Kg5", Centipawns(480));
    assert_eq!(
        advice("r3k3/7p/8/3N4/8/8/6PP/6K1 w", knight_falls, None),
        "It wins a rook for a knight with a fork of king and rook"
    );
    let (parry, threat) = (("h6 h3 Kh7", Centipawns(-500)), Some(("Ra8#", Mate(1))));
    assert_eq!(
        advice("6k1/5ppp/8/8/8/8/5PPP/R5K1 b", parry, threat),
        "It meets the threat of mate in 1"
    );
}
