//! Draws by rule, inside the search.

use rocada::engine::{Engine, Task, Value};

use crate::support::*;

const DRAW: Value = Value::Centipawns(0);

fn value_of(engine: &mut Engine, text: &str, plies: u32) -> Value {
    let mv = parse(engine, text);
    engine.clear_hash();
    think(engine, Task::analyse(depth(plies)).among([mv])).best().value
}

#[test]
fn a_position_of_the_game_is_a_draw_the_third_time_and_not_the_second() {
    let mut engine = engine("4k3/8/8/8/8/8/8/QN2K3 w - - 0 1", &[]);
    play(&mut engine, "Nd2 Kd8 Nb1");
    assert!(value_of(&mut engine, "Ke8", 1).centipawns() < -200);
    play(&mut engine, "Ke8 Nd2 Kd8 Nb1");
    assert_eq!(value_of(&mut engine, "Ke8", 1), DRAW);
    assert_eq!(value_of(&mut engine, "Ke8", 6), DRAW);
    assert!(value_of(&mut engine, "Ke7", 1).centipawns() < -200);
    assert_eq!(choice(&mut engine, depth(6)), "Ke8");
}

#[test]
fn the_side_that_is_winning_steers_clear_of_a_third_time() {
    let mut engine = engine("4k3/8/8/8/8/8/8/QN2K3 w - - 0 1", &[]);
    play(&mut engine, "Nd2 Kd8 Nb1 Ke8 Nd2 Kd8");
    assert_eq!(value_of(&mut engine, "Nb1", 2), DRAW);
    assert!(think(&mut engine, Task::analyse(depth(4))).best().value.centipawns() > 200);
}

#[test]
fn perpetual_check_saves_a_lost_game_as_soon_as_it_comes_round_once() {
    let mut engine = engine("6k1/6p1/8/7Q/8/8/qr6/7K w - - 0 1", &[]);
    assert!(value_of(&mut engine, "Qh3", 6).centipawns() < -100);
    for plies in [7, 12] {
        assert_eq!(value_of(&mut engine, "Qe8", plies), DRAW, "depth {plies}");
    }
}

#[test]
fn the_hundredth_ply_draws_unless_it_mates() {
    let value = |counter: u32, text| {
        value_of(&mut engine(&format!("k7/8/1K6/8/8/8/8/7R w - - {counter} 90"), &[]), text, 4)
    };
    assert_eq!(value(99, "Rh8"), Value::Mate(1));
    assert_eq!(value(99, "Ra1+"), DRAW);
    assert_eq!(value(98, "Rh7"), DRAW);
    assert_eq!(value(97, "Rh7"), Value::Mate(2));
}

#[test]
fn stalemate_and_a_bare_minor_piece_are_draws() {
    assert_eq!(value_of(&mut engine("k7/8/8/2Q5/8/8/8/7K w - - 0 1", &[]), "Qb6", 3), DRAW);
    assert_eq!(value_of(&mut engine("7k/8/8/8/8/2p5/8/KN6 w - - 0 1", &[]), "Nxc3", 1), DRAW);
}

#[test]
fn a_lead_that_cannot_mate_within_the_fifty_moves_is_a_draw_at_every_limit_that_sees_so() {
    for men in ["8/8/8/4k3/8/8/8/KR6", "8/8/3r4/4k3/8/8/8/KRR5"] {
        for limits in [depth(10), depth(11), depth(20), nodes(100_000), nodes(400_000)] {
            let mut engine = engine(&format!("{men} w - - 90 100"), &[]);
            assert_eq!(think(&mut engine, Task::analyse(limits)).best().value, DRAW, "{limits:?}");
        }
    }
}

#[test]
fn a_mate_or_a_pawn_move_in_time_still_wins() {
    let value = |fen| think(&mut engine(fen, &[]), Task::analyse(depth(16))).best().value;
    assert_eq!(value("1k6/8/8/2K5/8/8/8/7R w - - 90 100").centipawns(), Value::TABLEBASE_WIN + 1);
    assert!(value("8/8/8/4k3/8/8/7P/KR6 w - - 90 100").centipawns() > 300);
}
