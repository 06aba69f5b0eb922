//! The real point of a move. Only what the board forces is asserted, not the search's choice of line.

use rocada::engine::Engine;
use rocada::review::{Advice, MoveReview, Verdict};
use rocada::search::Limits;

use crate::{LOST_QUEEN, from, game};

const NODES: u64 = 40_000;

fn at_the_end_of(pgn: &str) -> Engine {
    let mut engine = Engine::new();
    engine.new_game(game(pgn).replay());
    engine
}

fn last_move(pgn: &str) -> MoveReview {
    MoveReview::of_last_move(&mut at_the_end_of(pgn), Limits::nodes(NODES)).unwrap()
}

#[track_caller]
fn assert_comment(pgn: &str, parts: &[&str]) {
    let comment = last_move(pgn).comment().unwrap_or_default();
    assert!(parts.iter().all(|part| comment.contains(part)), "{comment}");
}

/// What is said of `san`, whether or not the search would choose it.
fn hint(pgn: &str, san: &str) -> String {
    let mut engine = at_the_end_of(pgn);
    let mv = engine.game().position().parse_move(san).unwrap();
    Advice::among(&mut engine, Limits::nodes(NODES), &[mv]).unwrap().explanation()
}

#[test]
fn an_unsound_sacrifice_is_what_it_gives_up_whatever_follows() {
    let moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. Bxf7+";
    assert_comment(moves, &["It gives up a bishop for a pawn: 4... Kxf7. "]);
}

#[test]
fn what_a_move_loses_comes_before_what_it_misses() {
    let fen = "r2qkb1r/ppp1pppp/b4n2/4N3/1PP5/8/P2P1PPP/RNBQK2R b KQkq - 0 8";
    assert_comment(&from(fen, "8... b6"), &["It loses a ", ": 9. Qa4+"]);
}

#[test]
fn a_fork_is_named_by_its_dearest_targets() {
    let fen = "r2qkb1r/pbp1pppp/1p3n2/1P2N3/2P5/8/P2P1PPP/RNBQ1RK1 b kq - 2 10";
    assert_comment(&from(fen, "10... e6"), &["a fork of rook and knight", "10... Qd4"]);
}

#[test]
fn a_pin_that_wins_nothing_is_no_reason() {
    let fen = "r2q2k1/ppp5/2n1p2r/4P2p/2Q4P/B1P3P1/P7/R3R1K1 b - - 0 21";
    // A search may show 21... Rg6 22. Kh2 Qd2+ 23. Re2 Nxe5, but 22. Re3 holds. Nothing falls to
    // 22. Qe4+ either, and only a deeper search prefers it.
    for nodes in [10_000, 20_000, 40_000, 60_000] {
        let mut engine = at_the_end_of(&from(fen, "21... Kh7"));
        let review = MoveReview::of_last_move(&mut engine, Limits::nodes(nodes)).unwrap();
        let comment = review.comment().unwrap();
        assert!(!comment.contains("misses"), "{comment}");
        assert!(!comment.contains("answer is 22. Qe4+"), "{comment}");
    }
    let mut engine = at_the_end_of(&from(fen, "21... Kh7"));
    let review = MoveReview::of_last_move(&mut engine, Limits::nodes(150_000)).unwrap();
    assert!(review.objection().starts_with("It allows 22. Qe4+"), "{}", review.objection());
}

#[test]
fn a_repetition_that_the_opponent_can_complete_is_named() {
    let fen = "6k1/p4p2/1pp1p1p1/7r/5P2/3P1Q2/P1q1R1KP/8 b - - 1 37";
    let moves = "37... Qc5 38. Re4 Qc2+ 39. Re2 Qc5 40. Re4 Qd6 41. Qe3 Qc5";
    assert_comment(&from(fen, moves), &["It allows a draw by threefold repetition: 42. Qf3."]);
}

#[test]
fn leaving_the_queen_is_named_even_in_a_lost_game() {
    assert!(last_move(LOST_QUEEN).verdict() >= Some(Verdict::Mistake));
    assert_comment(LOST_QUEEN, &["It leaves the queen to be taken", "11... Bxh3"]);
}

#[test]
fn the_queen_is_named_beside_a_missed_mate() {
    let moves = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3";
    assert_comment(moves, &["It misses mate in 1 (and loses the queen): 4. Qxf7#."]);
}

#[test]
fn no_move_is_named_twice() {
    let mate = last_move(&from("6k1/5ppp/8/8/8/8/5PPP/4R1K1 w - - 0 31", "31. h3"));
    assert!(mate.comment().unwrap().ends_with(". It misses mate in 1: 31. Re8#."));
    let fork = hint(&from("r3k3/p5pp/8/3N4/8/8/P5PP/4K3 w - - 0 1", ""), "Nc7+");
    assert!(fork.contains("fork of king and rook: 1... K") && !fork.contains("Nc7"), "{fork}");
}

#[test]
fn a_hint_says_which_threat_it_meets() {
    let hint = hint("1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. Ng5", "d5");
    assert!(hint.starts_with("It meets the threat") && hint.contains("xf7"), "{hint}");
}

#[test]
fn a_hint_says_what_a_move_threatens_escapes_or_takes_back() {
    for (moves, san, expected) in [
        ("1. e4 e5 2. Bc4 Nc6", "Qh5", "It threatens mate in 1: 4. Qxf7#."),
        ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6", "Ba4", "bishop"),
        ("1. e4 e5 2. Nf3 d6 3. Bb5+", "c6", "It threatens to take the bishop on b5"),
        ("1. d4 e6 2. c4 Bb4+", "Nc3", "It blocks the check with the knight."),
        ("1. e4 c5 2. Nf3 d6 3. d4 cxd4", "Nxd4", "It takes back on d4."),
        ("1. d4 Nf6 2. e3", "e6", "It opens a line for the bishop on f8."),
        ("1. e4 e6 2. d4 d5 3. e5", "f6", "It challenges the pawn on e5."),
        (&from("8/5k2/p7/P7/8/8/8/6K1 w - - 0 1", ""), "Kf2", "king towards the centre."),
        (&from("6k1/r4pp1/7p/8/8/7P/5PP1/1R4K1 w - - 0 1", ""), "Rb8+", "It gives check"),
        ("1. d4 d5", "Nf3", "It brings the knight into play."),
    ] {
        let hint = hint(moves, san);
        assert!(hint.contains(expected), "{san}: {hint}");
    }
}
