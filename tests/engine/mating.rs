//! With the bare-king score, the search mates inside the fifty-move rule and without tablebases.

use rocada::chess::{Color, Outcome};
use rocada::engine::{Task, Value};

use crate::support::*;

/// Less than a tenth of a second's worth in an optimised build.
const NODES_A_MOVE: u64 = 50_000;

fn assert_white_mates(fen: &str) {
    let mut engine = engine(fen, &[]);
    while engine.game().outcome().is_none() {
        let mv = engine.search(Task::analyse(nodes(NODES_A_MOVE))).best_move.unwrap();
        engine.game_mut().play(mv).unwrap();
    }
    let game = engine.game();
    let mate = Some(Outcome::Checkmate { winner: Color::White });
    assert_eq!(game.outcome(), mate, "{fen} ended in {:?}", game.position());
}

#[test]
fn a_queen_mates() {
    assert_white_mates("8/8/8/4k3/8/8/8/KQ6 w");
}

#[test]
fn a_rook_mates() {
    assert_white_mates("8/8/8/4k3/8/8/8/KR6 w");
}

#[test]
fn two_bishops_mate() {
    assert_white_mates("8/8/8/4k3/8/8/8/KBB5 w");
}

#[test]
fn bishop_and_knight_mate_from_the_centre() {
    assert_white_mates("8/8/8/4k3/8/8/8/KBN5 w");
}

#[test]
fn bishop_and_knight_mate_from_the_wrong_corner() {
    assert_white_mates("k7/8/8/8/8/8/8/2BNK3 w");
}

#[test]
fn bishop_and_knight_mate_with_few_moves_to_spare() {
    assert_white_mates("4k3/8/8/7N/8/8/8/3K1B2 w - - 40 40");
}

/// The longest win of this ending takes 35 moves, and the defence here is perfect too.
#[test]
fn a_queen_beats_a_rook() {
    assert_white_mates("8/8/8/8/2r5/8/2k5/K6Q w");
}

#[test]
fn a_pawn_takes_the_one_way_to_beat_a_rook() {
    let mut engine = engine("8/2P5/3k4/6K1/8/8/1r6/8 w", &[]);
    let best = think(&mut engine, Task::analyse(nodes(25_000))).best().clone();
    assert!(matches!(best.value, Value::Mate(1..)), "{best:?}");
}

#[test]
fn a_rook_still_wins_a_queen_that_it_can_skewer() {
    let mut engine = engine("8/8/8/8/q2k4/8/6R1/7K w", &[]);
    let best = think(&mut engine, Task::analyse(depth(6))).best().clone();
    assert_eq!(best.moves[0].to().to_string(), "g4");
}

/// The later searches are far too short to find the mate again.
#[test]
fn an_announced_mate_draws_nearer_with_every_move() {
    let mut engine = engine("8/8/8/2k5/8/8/7R/K6R w", &[]);
    let mut thought = think(&mut engine, Task::analyse(nodes(400_000))).best().clone();
    let Value::Mate(mut promised @ 5..) = thought.value else { panic!("{thought:?}") };
    while promised > 1 {
        engine.game_mut().play(thought.moves[0]).unwrap();
        let reply = engine.search(Task::analyse(depth(1))).best_move.unwrap();
        engine.game_mut().play(reply).unwrap();
        thought = think(&mut engine, Task::analyse(depth(2))).best().clone();
        let Value::Mate(moves) = thought.value else { panic!("{promised} became {thought:?}") };
        assert!((1..promised).contains(&moves), "{promised} became {moves}");
        promised = moves;
    }
}

#[test]
fn a_whole_army_does_not_stalemate() {
    assert_white_mates("7k/8/8/8/8/8/PPP5/RNBQK3 w");
}

#[test]
fn a_mate_that_the_fifty_move_rule_forestalls_is_not_announced() {
    let value = |clock: u32| {
        let mut engine = engine(&format!("4k3/8/8/7N/8/8/8/3K1B2 w - - {clock} 60"), &[]);
        think(&mut engine, Task::analyse(depth(2))).best().value
    };
    let Value::Mate(moves) = value(0) else { panic!("no mate") };
    let last_chance = 100 - (2 * moves.unsigned_abs() - 1);
    assert_eq!(value(last_chance), Value::Mate(moves));
    assert_eq!(value(last_chance + 1), Value::Centipawns(0));
}

#[test]
fn the_line_of_a_mate_with_bishop_and_knight_ends_in_that_mate() {
    for fen in ["8/8/8/4k3/8/8/8/KBN5 w", "8/8/8/4k3/8/8/8/KBN5 b", "8/8/8/4k3/8/8/r7/KBN5 w"] {
        let mut engine = engine(fen, &[("MultiPV", "2")]);
        for line in think(&mut engine, Task::analyse(depth(4))).lines {
            let Value::Mate(moves) = line.value else { panic!("{fen}: {line:?}") };
            assert_eq!(line.moves.len() as i32, 2 * moves.abs() - i32::from(moves > 0));
            let mut game = game(fen);
            line.moves.iter().for_each(|&mv| game.play(mv).unwrap());
            assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Color::White }));
        }
    }
}
