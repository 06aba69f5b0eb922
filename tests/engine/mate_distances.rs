//! A mate is announced at its true distance, by both sides and whatever the table remembers.

use rocada::engine::{Task, Value};
use rocada::search::Limits;

use crate::support::*;

/// Philidor's legacy: 1. Nf7+ Kg8 2. Nh6+ Kh8 3. Qg8+ Rxg8 4. Nf7#.
const MATE_IN_FOUR: &str = "r6k/6pp/8/6N1/2Q5/8/8/7K w - - 0 1";

#[test]
fn the_count_falls_by_one_with_each_move_of_the_mate() {
    let mut engine = engine(MATE_IN_FOUR, &[]);
    for moves in [4, -3, 3, -2, 2, -1, 1] {
        let thinking = think(&mut engine, Task::analyse(depth(18)));
        assert_eq!(thinking.best().value, Value::Mate(moves));
        engine.game_mut().play(thinking.best().moves[0]).unwrap();
    }
    assert!(engine.game().outcome().is_some_and(|outcome| outcome.winner().is_some()));
}

#[test]
fn the_count_grows_by_one_with_each_move_taken_back() {
    let mut engine = engine(MATE_IN_FOUR, &[]);
    play(&mut engine, "Nf7 Kg8 Nh6 Kh8 Qg8 Rxg8 Nf7");
    for moves in [1, -1, 2, -2, 3, -3, 4] {
        engine.game_mut().undo();
        assert_eq!(think(&mut engine, Task::analyse(depth(12))).best().value, Value::Mate(moves));
    }
}

#[test]
fn a_search_for_a_mate_ends_when_one_is_found_or_ruled_out() {
    let search = |moves| {
        let limits = Limits { mate: Some(moves), ..depth(20) };
        let decision = engine(MATE_IN_FOUR, &[]).search(Task::analyse(limits));
        (decision.mate.unwrap().fastest, decision.thinking.unwrap().depth == 20)
    };
    assert_eq!([4, 3].map(search), [(Some(4), false), (None, false)]);
}

/// Reading over a hundred copies of this line cost a client more than the move's time.
#[test]
fn only_analysis_reports_the_same_mate_at_every_depth() {
    let depths_reported = |task| {
        let mut engine = engine("1Q6/8/8/6k1/4r3/2K5/8/8 b - - 4 101", &[]);
        let mut depths = Vec::new();
        engine.search_with_progress(task, |thinking| {
            assert_eq!(thinking.best().value, Value::Mate(-28));
            depths.push(thinking.depth);
        });
        depths
    };
    assert_eq!(depths_reported(Task::play(depth(100))), [1, 100]);
    assert_eq!(depths_reported(Task::analyse(depth(100))), Vec::from_iter(1..=100));
}
