//! The textbook draws score as draws, and their winning neighbours still as wins.

use rocada::engine::{Task, Value};

use crate::support::*;

/// White's view of `fen`, and Black's of the same position with the colours and the wings swapped.
fn values(fen: &str, budget: u64) -> [Value; 2] {
    let swap_case = |c: char| if c.is_ascii_alphabetic() { (c as u8 ^ 32) as char } else { c };
    let turned: String = fen.chars().rev().map(swap_case).collect();
    [format!("{fen} w"), format!("{turned} b")]
        .map(|fen| think(&mut engine(&fen, &[]), Task::analyse(nodes(budget))).best().value)
}

/// A longer search has had time to learn corrections.
fn early_and_late_values(fen: &str) -> impl Iterator<Item = Value> {
    [25_000, 150_000].into_iter().flat_map(|budget| values(fen, budget))
}

#[test]
fn a_fortress_scores_under_six_tenths_of_a_pawn() {
    for (name, fen) in [
        ("the wrong bishop", "k7/8/P7/P7/P7/8/3B4/6K1"),
        ("the wrong bishop, against pawns", "7k/8/1p4KP/2p5/8/3B4/8/8"),
        ("a knight, and a rook pawn on the seventh", "k7/P7/8/1N6/8/8/8/6K1"),
        ("a bishop, and a blocked knight pawn", "1k6/1p6/1P6/3K4/8/8/3B4/8"),
        ("two knights", "4k3/8/8/8/8/2NN4/8/4K3"),
        ("a queen against rook and pawn", "6k1/5p2/4r3/7K/8/8/3Q4/8"),
        ("a queen against two knights", "8/3k4/3nn3/8/8/8/6Q1/5K2"),
        ("a rook against a bishop", "7k/8/5K2/3b4/8/8/8/R7"),
        ("Philidor's", "4k3/R7/7r/3KP3/8/8/8/8"),
        ("a rook in front of its pawn", "R7/P5k1/8/8/2K5/8/8/r7"),
    ] {
        for value in early_and_late_values(fen) {
            assert!(matches!(value, Value::Centipawns(-59..60)), "{name}: {value:?}");
        }
    }
}

/// Their defenders must leave the pattern for a move or two, and the search ends its line there.
#[test]
fn a_moving_fortress_scores_as_a_slight_lead_at_most() {
    for (name, fen) in [
        ("a rook and its pawn against a bishop", "7k/R7/7P/6K1/8/3b4/8/8"),
        ("Vancura's", "R7/6k1/P4r2/8/2K5/8/8/8"),
        ("Karstedt's", "k7/1b6/8/3n4/8/8/5Q2/5K2"),
    ] {
        for value in early_and_late_values(fen) {
            assert!(matches!(value, Value::Centipawns(0..60)), "{name}: {value:?}");
        }
    }
}

#[test]
fn a_win_that_looks_like_a_fortress_still_scores_as_a_win() {
    for (name, fen) in [
        ("the right bishop", "k7/8/P7/P7/P7/8/4B3/6K1"),
        ("the wrong bishop, and a second file", "k7/8/P7/1P6/8/8/3B4/6K1"),
        ("a knight, and a rook pawn on the sixth", "k7/8/P7/1N6/8/8/8/6K1"),
        ("the king is in the skewer", "R7/P4k2/8/8/2K5/8/8/r7"),
        ("Lucena's", "1K6/1P1k4/8/8/8/8/r7/2R5"),
    ] {
        for value in values(fen, 25_000) {
            assert!(
                matches!(value, Value::Centipawns(150..) | Value::Mate(1..)),
                "{name}: {value:?}"
            );
        }
    }
}
