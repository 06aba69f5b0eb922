use rocada::chess::Position;
use rocada::engine::{Decision, Engine, Task};

use crate::support::*;

const HOPELESS: &str = "rr2k3/pppppppp/8/8/8/8/6PP/6K1 w - - 0";
const WINNING: &str = "4k3/pppppppp/8/8/8/8/RRQ3PP/6K1 w - - 0";
const ROOK_EACH: &str = "4k3/r7/8/8/8/8/1R6/3K4 w - - 0";
const DEAD_DRAW: &str = "4k3/8/8/8/8/8/8/4KN2 w - - 0";

/// Searches the same placement at each of these move numbers.
fn decisions(
    engine: &mut Engine,
    fen: &str,
    numbers: impl IntoIterator<Item = u32>,
) -> Vec<Decision> {
    let decide = |number| {
        *engine.game_mut() = game(&format!("{fen} {number}"));
        engine.search(Task::play(depth(2)))
    };
    numbers.into_iter().map(decide).collect()
}

fn resignations(options: &[(&str, &str)], numbers: [u32; 4]) -> Vec<bool> {
    let decisions = decisions(&mut engine(MIDDLEGAME, options), HOPELESS, numbers);
    decisions.iter().map(|decision| decision.resigns).collect()
}

#[test]
fn it_resigns_only_if_allowed_and_after_enough_hopeless_moves_in_a_row() {
    let allowed = ("Resign", "true");
    assert_eq!(resignations(&[], [1, 2, 3, 4]), [false; 4]);
    assert_eq!(resignations(&[allowed], [1, 2, 3, 4]), [false, false, true, true]);
    assert_eq!(resignations(&[allowed], [1, 2, 1, 2]), [false; 4]);
    assert_eq!(resignations(&[allowed, ("Resign Moves", "1")], [1, 2, 3, 4]), [true; 4]);
    assert_eq!(resignations(&[allowed, ("Resign Score", "9900")], [1, 2, 3, 4]), [false; 4]);
}

#[test]
fn it_offers_a_draw_now_and_then_in_a_long_level_game() {
    let offers = |options: &[(&str, &str)], fen| -> Vec<u32> {
        let decisions = decisions(&mut engine(MIDDLEGAME, options), fen, 25..=36);
        (25..).zip(decisions).filter(|(_, decision)| decision.offers_draw).map(|(n, _)| n).collect()
    };
    let eager = [("Offer Draws", "true"), ("Draw Moves", "4"), ("Contempt", "30")];
    assert_eq!(offers(&eager, DEAD_DRAW), [32, 36]);
    assert_eq!(offers(&eager, WINNING), [0; 0]);
    assert_eq!(offers(&eager[1..], DEAD_DRAW), [0; 0]);
}

#[test]
fn it_accepts_a_draw_when_losing_or_long_level() {
    let accepts = |options: &[(&str, &str)], fen, numbers| {
        let mut engine = engine(MIDDLEGAME, options);
        decisions(&mut engine, fen, numbers);
        engine.accepts_draw()
    };
    assert!(accepts(&[], HOPELESS, 5..6));
    let level = [("Draw Score", "300")];
    assert!(accepts(&level, ROOK_EACH, 30..40));
    assert!(!accepts(&level, ROOK_EACH, 30..39));
    assert!(!accepts(&level, ROOK_EACH, 5..20));
    assert!(!accepts(&[], WINNING, 30..40));
    assert!(!accepts(&[("Accept Draws", "false")], HOPELESS, 5..6));
}

#[test]
fn it_accepts_a_draw_that_the_material_proves_at_any_move() {
    let accepts = |men: &str| engine(&format!("{men} w - - 0 1"), &[]).accepts_draw();
    for drawn in ["4k3/8/8/8/8/8/8/4KN2", "4kb2/8/8/8/8/8/8/4KN2", "3nkn2/8/8/8/8/8/8/4K3"] {
        assert!(accepts(drawn), "{drawn}");
    }
    for open in ["3bkn2/8/8/8/8/8/8/4K3", "4k3/p7/8/8/8/8/8/4KN2", "4k3/r7/8/8/8/8/1R6/3K4"] {
        assert!(!accepts(open), "{open}");
    }
    for (side, is_bare) in [("b", true), ("w", false)] {
        let mut engine = engine(&format!("k7/8/8/8/8/8/P7/KB6 {side} - - 0 1"), &[]);
        assert!(!engine.accepts_draw());
        engine.search(Task::play(depth(1)));
        assert!(engine.accepts_draw() == is_bare);
    }
    let mate_at_once = "kn6/8/1K6/3N4/8/8/8/8 w - - 0 1";
    let mut engine = engine(mate_at_once, &[]);
    assert_eq!(choice(&mut engine, depth(2)), "Nc7#");
    assert!(!engine.accepts_draw());
}

#[test]
fn a_level_does_not_take_the_noise_of_its_search_for_a_lost_game() {
    let mut engine = engine(Position::START_FEN, &[("Level", "10"), ("Hash", "1")]);
    play(&mut engine, "e4");
    for _ in 0..40 {
        engine.set_option("Clear Hash", "").unwrap();
        engine.search(Task::play(depth(4)));
        assert!(!engine.accepts_draw());
    }
}

#[test]
fn scores_from_another_game_or_from_analysis_agree_no_draw() {
    let mut engine = engine(MIDDLEGAME, &[]);
    decisions(&mut engine, HOPELESS, [8]);
    engine.new_game(game(&format!("{HOPELESS} 8")));
    engine.search(Task::analyse(depth(2)));
    assert!(!engine.accepts_draw());
}
