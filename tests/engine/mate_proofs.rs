//! `Limits::mate`, and the lines of announced mates.

use std::fs;

use rocada::chess::Position;
use rocada::engine::{Engine, Task, Thinking, Value};
use rocada::search::{Bound, Limits, MateVerdict};

use crate::support::*;

/// Problems that pruning hides from the ordinary search.
const COOKED_IN_THREE: &str = "3K4/pp3B2/qrk5/bp2B3/1p1P4/1P6/5P2/8 w - - 0 1";
const HIDDEN_IN_TWO: &str = "n1N3br/2p1Bpkr/1pP2R1b/pP3Pp1/P5P1/1P1p4/p2P4/K7 w - - 0 1";
/// Only Ra6 mates in two.
const MORPHY: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";

fn mate(moves: u32) -> Limits {
    Limits { mate: Some(moves), ..Limits::default() }
}

fn assert_mates_are_reached(thinking: &Thinking) {
    for line in thinking.lines.iter().filter(|line| line.bound == Bound::Exact) {
        let Value::Mate(moves) = line.value else { continue };
        let end = line.moves.iter().fold(thinking.position, |position, &mv| position.play(mv));
        let plies = 2 * moves.unsigned_abs() as usize - usize::from(moves > 0);
        assert!(line.moves.len() == plies && end.is_check() && !end.has_moves(), "{thinking:?}");
    }
}

fn verdict(engine: &mut Engine, task: Task) -> MateVerdict {
    let decision = engine.search_with_progress(task, assert_mates_are_reached);
    let verdict = decision.mate.unwrap();
    assert!(verdict.keys.is_empty() || decision.best_move == Some(verdict.keys[0]));
    verdict
}

fn keys(engine: &mut Engine, moves: u32) -> Vec<String> {
    let verdict = verdict(engine, Task::analyse(mate(moves)).with_every_key());
    assert!(verdict.has_every_key);
    let mut keys: Vec<_> =
        verdict.keys.iter().map(|&mv| engine.game().position().san(mv)).collect();
    keys.sort();
    keys
}

#[test]
fn the_shortest_mate_is_found_at_any_level_and_a_shorter_one_ruled_out() {
    for (fen, moves) in [(COOKED_IN_THREE, 3), (HIDDEN_IN_TWO, 2)] {
        let said = |asked| {
            verdict(&mut engine(fen, &[("Level", "1")]), Task::play(mate(asked))).to_string()
        };
        assert_eq!(said(moves), format!("the shortest mate is in {moves}"));
        assert_eq!(said(moves + 9), said(moves));
        assert_eq!(said(moves - 1), format!("there is no mate in {}", moves - 1));
    }
}

#[test]
fn every_key_is_given() {
    assert_eq!(keys(&mut engine(COOKED_IN_THREE, &[]), 3), ["Bf6", "Bg7"]);
    assert_eq!(keys(&mut engine(MORPHY, &[]), 2), ["Ra6"]);
    assert_eq!(keys(&mut engine(MIDDLEGAME, &[]), 3), [""; 0]);
}

#[test]
fn only_the_allowed_moves_count() {
    let mut engine = engine(MORPHY, &[]);
    let task = Task::analyse(mate(2)).among([parse(&engine, "Ra5")]);
    assert_eq!(verdict(&mut engine, task).to_string(), "there is no mate in 2");
}

#[test]
fn a_draw_that_can_be_claimed_on_the_way_is_no_mate() {
    let keys_at =
        |counter| keys(&mut engine(&format!("7k/8/5K2/8/8/8/8/R7 w - - {counter} 80"), &[]), 2);
    assert_eq!(keys_at(97), ["Kf7", "Kg6"]);
    assert_eq!(keys_at(98), [""; 0]);

    let mut engine = engine("7k/8/6K1/8/8/8/8/R7 b - - 0 1", &[]);
    play(&mut engine, "Kg8 Kf6 Kh8");
    assert_eq!(keys(&mut engine, 2), ["Kf7", "Kg6"]);
    play(&mut engine, "Kg6 Kg8 Kf6 Kh8");
    assert_eq!(keys(&mut engine, 2), ["Kf7"]);
}

#[test]
fn at_another_limit_or_a_stop_it_says_that_it_does_not_know() {
    let mut engine = engine(MIDDLEGAME, &[]);
    for limits in [nodes(20_000), depth(4)] {
        let decision = engine.search(Task::analyse(Limits { mate: Some(9), ..limits }));
        let said = decision.mate.unwrap().to_string();
        assert!(said.starts_with("it is not known whether there is a mate in 9"), "{said}");
        assert!(decision.thinking.unwrap().nodes <= limits.nodes.unwrap_or(u64::MAX));
    }
    let events = Events::start(&mut engine, Task::analyse(mate(30)));
    events.next();
    engine.stop();
    let decision = events.decision(&mut engine);
    assert!(decision.best_move.is_some() && !decision.mate.unwrap().has_every_key);
}

#[test]
fn a_long_mate_that_the_search_sees_does_not_wait_for_the_prover() {
    // Taking the knight leads to a solved ending, and every other move to more than can be exhausted.
    let verdict =
        verdict(&mut engine("8/8/8/4k3/8/8/7n/KB3N2 w - - 0 1", &[]), Task::analyse(mate(50)));
    assert!(verdict.fastest > Some(20) && (5..20).contains(&verdict.ruled_out), "{verdict}");
}

#[test]
fn the_first_mate_that_the_search_sees_gives_way_to_the_shortest() {
    let fen = "1B4n1/p7/1p1R4/8/2R5/4K3/n3pppp/4kbr1 w - - 0 1";
    assert_eq!(
        verdict(&mut engine(fen, &[]), Task::analyse(mate(40))).to_string(),
        "the shortest mate is in 5"
    );
}

#[test]
fn material_and_the_solved_endings_answer_at_any_distance() {
    let said = |fen| verdict(&mut engine(fen, &[]), Task::analyse(mate(1000))).to_string();
    assert_eq!(said("4k3/pppp4/8/8/8/8/8/4K3 w - - 0 1"), "there is no mate in 1000");
    assert!(said("8/8/8/3k4/8/8/8/KBN5 w - - 0 1").starts_with("the shortest mate is in "));
}

/// Later searches of a game find their mates in the hash table, which cuts their lines short.
#[test]
fn every_announced_mate_is_played_out() {
    let mut announced = 0;
    for fen in ["8/8/8/3k4/8/8/8/KR6 w - - 0 1", "6k1/5pp1/8/8/8/8/5PP1/RR1Q2K1 w - - 0 1"] {
        let mut engine = engine(fen, &[("MultiPV", "2")]);
        while engine.game().outcome().is_none() {
            let decision = engine.search_with_progress(Task::play(nodes(20_000)), |thinking| {
                assert_mates_are_reached(thinking);
                let best = thinking.best();
                announced +=
                    usize::from(matches!(best.value, Value::Mate(_)) && best.bound == Bound::Exact);
            });
            engine.game_mut().play(decision.best_move.unwrap()).unwrap();
        }
    }
    assert!(announced > 50, "{announced}");
}

fn brute_force_keys(position: &Position, moves: u32) -> impl Iterator<Item = String> {
    fn is_lost(position: Position, moves: u32) -> bool {
        let mates =
            |next: Position| next.legal_moves().iter().any(|&mv| is_lost(next.play(mv), moves - 1));
        match position.has_moves() {
            false => position.is_check(),
            true => moves > 0 && position.legal_moves().iter().all(|&mv| mates(position.play(mv))),
        }
    }
    let keys =
        position.legal_moves().into_iter().filter(move |&mv| is_lost(position.play(mv), moves - 1));
    keys.map(|mv| position.san(mv))
}

#[test]
#[ignore = "needs the public test data"]
fn the_keys_of_published_problems_are_those_of_brute_force() {
    for moves in 1..=3 {
        let problems =
            fs::read_to_string(test_data(&format!("mates/mate-in-{moves}.epd"))).unwrap();
        for (fen, _) in problems.lines().map(|line| line.split_once(" bm ").unwrap()) {
            let mut expected: Vec<_> = brute_force_keys(&position(fen), moves).collect();
            expected.sort();
            assert!(!expected.is_empty(), "{fen}");
            assert_eq!(keys(&mut engine(fen, &[]), moves), expected, "{fen}");
        }
    }
}
