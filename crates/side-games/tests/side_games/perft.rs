//! The move generators against published counts: Rein Halbersma's for draughts, and those of
//! mcthouacbb's engine for Ultimate Tic-Tac-Toe.

use std::path::Path;

use rocada_side_games::game::{Notation, perft};
use rocada_side_games::{draughts, uttt};

use crate::program::{DRAUGHTS, UTTT, run};

fn check<G: Notation>(text: &str, counts: &[u64]) {
    let position: G = text.parse().unwrap();
    for (depth, &count) in (1..).zip(counts) {
        assert_eq!(perft(&position, depth), count, "{text} at depth {depth}");
    }
}

#[test]
fn draughts_counts() {
    let check = check::<draughts::Position>;
    check("W:W31-50:B1-20", &[9, 81, 658, 4265, 27117, 167140]);
    check(
        "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46",
        &[14, 55, 1168, 5432, 87195, 629010],
    );
    check("W:B12-14,16,18,19,21,23,24,26:W25,27,28,30,32-35,37,38", &[6, 12, 30, 73, 215, 590]);
    check("W:WK31-50:BK1-20", &[17, 79, 352, 1399, 7062, 37589]);
    check("W:W6-10:B41-45", &[9, 81, 795, 7578, 86351, 936311]);
}

#[test]
fn uttt_counts() {
    let check = check::<uttt::Position>;
    check("9/9/9/9/9/9/9/9/9 X 0 0000", &[81, 720, 6336, 55080, 473256]);
    check(
        "7o1/3xx2xx/1x1o2x1x/2oo1o2o/1x2oxoo1/1x3xo2/1xx1oo3/2x2oo1x/o3x3o X 0 f2",
        &[44, 391, 3436, 31662, 289755],
    );
    check(
        "1ooo1xoox/ooxo1o1xo/xoxxx1oxx/x2xx1xox/1x1oxoxxo/1ox1xoox1/oxoxxoo1o/xooooxo1x/xx1ooxxo1 X 0 a3",
        &[9, 35, 123, 327, 695, 1090, 1359, 896],
    );
}

#[test]
fn the_last_line_of_the_command_starts_with_the_count() {
    for (program, arguments, count) in [
        (DRAUGHTS, &["perft", "0"][..], "1 "),
        (DRAUGHTS, &["perft", "3"], "658 "),
        (DRAUGHTS, &["perft", "3", "--fen", "W:W6-10:B41-45"], "795 "),
        (UTTT, &["perft", "2"], "720 "),
        (UTTT, &["perft", "1", "--fen", "9/9/9/9/4x4/9/9/9/9 O 0 e5"], "8 "),
    ] {
        let lines = run(program, arguments, "").lines;
        assert!(lines.last().unwrap().starts_with(count), "{arguments:?}: {lines:?}");
    }
}

/// Checks the counts of a perft file up to a size that takes seconds, or all of them if
/// `ROCADA_DEEP_PERFT` is set.
fn check_file<G: Notation>(name: &str) {
    let largest = std::env::var_os("ROCADA_DEEP_PERFT").map_or(7_000_000, |_| u64::MAX);
    let folder = std::env::var_os("ROCADA_TEST_DATA").expect("ROCADA_TEST_DATA is not set");
    let text = std::fs::read_to_string(Path::new(&folder).join(name)).unwrap();
    let mut checked = 0;
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let fields = line.split(';').skip(1);
        let counts = fields.map(|field| field.split_whitespace().nth(1).unwrap().parse().unwrap());
        let counts: Vec<u64> = counts.take_while(|&count| count <= largest).collect();
        check::<G>(line, &counts);
        checked += counts.len();
    }
    assert!(checked > 0, "{name} has no counts");
}

#[test]
#[ignore = "needs the public test data"]
fn draughts_file() {
    check_file::<draughts::Position>("draughts/perft.txt");
}

#[test]
#[ignore = "needs the public test data"]
fn uttt_file() {
    check_file::<uttt::Position>("uttt/perft.txt");
}
