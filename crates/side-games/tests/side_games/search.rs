//! The search against plain minimax, and its choice among moves.

use std::collections::HashSet;
use std::time::Duration;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rocada_side_games::game::{Game, Outcome, Record, Score};
use rocada_side_games::search::{Limits, Searcher, Settings, WIN};
use rocada_side_games::uttt::TieBreak;
use rocada_side_games::{draughts, uttt};

/// The value of each move at the end of `line`, with no pruning and no table.
fn move_values<G: Game>(line: &mut Vec<G>, depth: u8, ply: Score) -> Vec<(G::Move, Score)> {
    let position = *line.last().unwrap();
    let value = |next| {
        line.push(position.play(next));
        let value = -minimax(line, depth.saturating_sub(1), ply + 1);
        line.pop();
        (next, value)
    };
    position.moves().into_iter().map(value).collect()
}

fn minimax<G: Game>(line: &mut Vec<G>, depth: u8, ply: Score) -> Score {
    let (position, earlier) = line.split_last().unwrap();
    let key = position.key();
    match position.outcome() {
        Some(Outcome::Win) => WIN - ply,
        Some(Outcome::Loss) => ply - WIN,
        Some(Outcome::Draw) => 0,
        None if earlier.iter().any(|other| other.key() == key) => 0,
        None if depth == 0 && position.is_quiet() => position.evaluate(),
        None => move_values(line, depth, ply).iter().map(|pair| pair.1).max().unwrap(),
    }
}

/// Plays the picked moves, stopping short of the end of the game.
fn random_line<G: Game>(start: G, picks: &[Index]) -> Vec<G> {
    let mut line = vec![start];
    for pick in picks {
        let position = line.last().unwrap();
        let next = position.play(*pick.get(&position.moves()));
        if next.outcome().is_some() {
            break;
        }
        line.push(next);
    }
    line
}

/// Searches the last three positions of a random game, so that the table is in use when the later
/// searches start.
fn check_against_minimax<G: Game>(start: G, picks: &[Index], depth: u8, seed: u64) {
    let line = random_line(start, picks);
    // The smallest table has one slot, so every store evicts another position.
    let searchers = [(1, 1), (4, 1), (2, 0)]
        .map(|(threads, hash_mib)| Searcher::new(Settings { threads, hash_mib, seed: Some(seed) }));
    let mut record = Record::new(start);
    for played in 0..line.len() {
        if played + 3 >= line.len() {
            let values = move_values(&mut line[..=played].to_vec(), depth, 0);
            let best = values.iter().map(|pair| pair.1).max().unwrap();
            let reports =
                searchers.each_ref().map(|s| s.choose(&record, Limits::depth(depth)).unwrap());
            for report in reports {
                assert_eq!(report.score, best);
                assert!(values.contains(&(report.best, best)), "{:?} is not best", report.best);
                assert_eq!(report.best, reports[0].best, "one seed gave two moves");
            }
        }
        if let Some(pick) = picks.get(played) {
            record.play(*pick.get(&record.position().moves()));
        }
    }
}

fn picks(most: usize) -> impl Strategy<Value = Vec<Index>> {
    prop::collection::vec(any::<Index>(), 0..most)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..Default::default() })]

    #[test]
    fn draughts_gets_the_minimax_value(picks in picks(110), depth in 1..=5_u8, seed: u64) {
        check_against_minimax(draughts::Position::default(), &picks, depth, seed);
    }

    #[test]
    fn endings_with_repetitions_get_the_minimax_value(
        fen in select(&["W:WK46,K47:BK5,16", "B:WK50,36,41:BK1,15", "W:WK6:BK45,K50"][..]),
        picks in picks(12), depth in 4..=5_u8, seed: u64,
    ) {
        check_against_minimax(fen.parse::<draughts::Position>().unwrap(), &picks, depth, seed);
    }

    #[test]
    fn uttt_gets_the_minimax_value(
        tie_break in select(&[TieBreak::Draw, TieBreak::MostBoards][..]),
        picks in picks(80), depth in 1..=5_u8, seed: u64,
    ) {
        let start = uttt::Position::default().with_tie_break(tie_break);
        check_against_minimax(start, &picks, depth, seed);
    }
}

fn searcher(seed: u64) -> Searcher {
    Searcher::new(Settings { threads: 2, hash_mib: 1, seed: Some(seed) })
}

#[test]
fn the_seeds_reach_every_exact_tie_and_nothing_else() {
    let start: uttt::Position = "9/9/9/9/4x4/9/9/9/9 O 0 e5".parse().unwrap();
    let values = move_values(&mut vec![start], 3, 0);
    let best = values.iter().map(|pair| pair.1).max().unwrap();
    let ties: HashSet<_> =
        values.iter().filter(|pair| pair.1 == best).map(|pair| pair.0.to_string()).collect();
    let choice = |seed| searcher(seed).choose(&Record::new(start), Limits::depth(3)).unwrap().best;
    assert_eq!((0..40).map(|seed| choice(seed).to_string()).collect::<HashSet<_>>(), ties);
    assert!(1 < ties.len() && ties.len() < values.len());
}

#[test]
fn the_winner_hurries_and_the_loser_delays() {
    let mut record = Record::new("W:W32,33,K46:B9".parse::<draughts::Position>().unwrap());
    let mut scores = Vec::new();
    while let Some(report) = searcher(0).choose(&record, Limits::depth(12)) {
        scores.push(report.score);
        record.play(report.best);
        assert!(scores.len() < 12, "{scores:?}");
    }
    let countdown = (1..=scores.len() as Score).rev();
    let expected = countdown.map(|plies| if plies % 2 == 1 { WIN - plies } else { plies - WIN });
    assert_eq!(scores, expected.collect::<Vec<_>>());
    assert!(scores.len() >= 3);
}

#[test]
fn there_is_a_move_even_with_no_time() {
    let record = Record::new(uttt::Position::default());
    assert_eq!(searcher(0).choose(&record, Limits::move_time(Duration::ZERO)).unwrap().depth, 1);
}
