use std::collections::BTreeSet;

use rocada::chess::{GameInstance, Position};
use rocada::engine::{Task, Update, Value};
use rocada::search::Limits;

use crate::support::*;

const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
const THREE_MATES: &str = "6k1/5ppp/8/8/8/8/8/RRR1K3 w - - 0 1";

#[test]
fn equal_moves_all_get_played_and_a_seed_repeats_them() {
    let choices = |seed| {
        let mut engine = engine(THREE_MATES, &[("Seed", seed)]);
        (0..60).map(|_| choice(&mut engine, depth(2))).collect::<Vec<_>>()
    };
    let seeded = choices("7");
    assert_eq!(
        BTreeSet::from_iter(seeded.iter().map(String::as_str)),
        ["Ra8#", "Rb8#", "Rc8#"].into()
    );
    assert_eq!(seeded, choices("7"));
    assert_ne!(choices("0"), choices("0"));
}

#[test]
fn analysis_repeats_after_a_clear_whatever_the_options_for_play() {
    let mut engine = engine(MIDDLEGAME, &[]);
    let first = think(&mut engine, Task::analyse(depth(6)));
    assert_ne!(think(&mut engine, Task::analyse(depth(6))).nodes, first.nodes);

    for (name, value) in [("Seed", "0"), ("Level", "1"), ("Contempt", "50"), ("Clear Hash", "")] {
        engine.set_option(name, value).unwrap();
    }
    let cleared = think(&mut engine, Task::analyse(depth(6)));
    assert_eq!((cleared.nodes, &cleared.lines), (first.nodes, &first.lines));

    engine.new_game(game(MIDDLEGAME));
    engine.set_option("UCI_AnalyseMode", "true").unwrap();
    let in_analyse_mode = think(&mut engine, Task::play(depth(6)));
    assert_eq!((in_analyse_mode.nodes, &in_analyse_mode.lines), (first.nodes, &first.lines));
}

#[test]
fn multi_pv_gives_different_moves_best_first() {
    let mut engine = engine(MIDDLEGAME, &[("MultiPV", "4")]);
    let lines = think(&mut engine, Task::analyse(depth(4))).lines;
    assert_eq!(
        BTreeSet::from_iter(lines.iter().map(|line| format!("{:?}", line.moves[0]))).len(),
        4
    );
    assert!(lines.is_sorted_by_key(|line| -line.value.centipawns()));
    assert_eq!(think(&mut engine, Task::analyse(depth(2)).with_lines(2)).lines.len(), 2);
}

#[test]
fn only_the_given_root_moves_are_searched() {
    let mut engine = engine(MATE_IN_ONE, &[]);
    let quiet = parse(&engine, "Ra2");
    assert_eq!(engine.search(Task::play(depth(3)).among([quiet])).best_move, Some(quiet));
    assert_eq!(engine.search(Task::play(depth(3)).among([])).best_move, None);
}

#[test]
fn endless_analysis_decides_only_when_stopped() {
    let mut engine = engine(MATE_IN_ONE, &[]);
    let mate = parse(&engine, "Ra8");
    let events = Events::start(&mut engine, Task::analyse_until_stopped().among([mate]));
    events.assert_undecided(&mut engine);
    engine.stop();
    assert_eq!(events.decision(&mut engine).best_move, Some(mate));
    assert!(!engine.is_searching());

    play(&mut engine, "Ra8");
    let events = Events::start(&mut engine, Task::analyse_until_stopped());
    events.assert_undecided(&mut engine);
    engine.stop();
    assert_eq!(events.decision(&mut engine).best_move, None);
}

#[test]
fn a_stop_that_overtakes_the_search_still_gets_a_legal_move() {
    for level in ["20", "3"] {
        let mut engine = engine(MIDDLEGAME, &[("Level", level)]);
        for _ in 0..50 {
            let events = Events::start(&mut engine, Task::ponder(None));
            engine.stop();
            let mv = events.decision(&mut engine).best_move.unwrap();
            assert!(engine.game().position().is_legal(mv));
        }
    }
}

#[test]
fn pondering_assumes_a_move_and_takes_its_limits_at_the_hit() {
    let mut engine = engine(Position::START_FEN, &[]);
    let expected = parse(&engine, "e4");
    let events = Events::start(&mut engine, Task::ponder(Some(expected)));
    let Some(Update::Progress(thinking)) = engine.accept(events.next()) else { panic!() };
    assert_eq!(thinking.position, Position::start().play(expected));
    assert!(engine.game().moves().is_empty());

    play(&mut engine, "e4");
    engine.ponder_hit(depth(3));
    let reply = events.decision(&mut engine).best_move.unwrap();
    assert!(engine.game().position().is_legal(reply));
}

#[test]
fn the_events_of_a_cancelled_or_replaced_search_are_dropped() {
    let mut engine = engine(MIDDLEGAME, &[]);
    let cancelled = Events::start(&mut engine, Task::play(Limits::default()));
    let stale = cancelled.next();
    engine.cancel();
    assert!(engine.accept(stale.clone()).is_none());

    let current = Events::start(&mut engine, Task::play(depth(2)));
    assert!(engine.accept(stale).is_none());
    assert!(current.decision(&mut engine).best_move.is_some());
}

#[test]
fn options_do_not_wait_for_a_running_search() {
    let mut engine = engine(MIDDLEGAME, &[]);
    let events = Events::start(&mut engine, Task::analyse_until_stopped());
    while engine.nodes() == 0 {
        events.next();
    }
    let changes =
        [("Hash", "2"), ("Threads", "2"), ("Clear Hash", ""), ("Evaluation", "Classical")];
    for (name, value) in changes {
        engine.set_option(name, value).unwrap();
    }
    assert!(engine.is_searching());
    engine.stop();
    assert!(events.decision(&mut engine).best_move.is_some());
    assert!(engine.search(Task::play(depth(3))).best_move.is_some());
    assert_eq!(engine.take_notes(), [""; 0]);
}

#[test]
fn contempt_makes_a_draw_look_bad_in_play() {
    let mut engine = engine("4k3/8/8/8/8/8/8/4KN2 w - - 0 1", &[("Contempt", "40")]);
    let in_play = think(&mut engine, Task::play(depth(3))).best().value.centipawns();
    assert!(in_play.abs_diff(-40) <= 2, "{in_play}");
    engine.clear_hash();
    assert!(think(&mut engine, Task::analyse(depth(3))).best().value.centipawns().abs() <= 2);
}

#[test]
fn three_plies_find_a_mate_in_two_by_sacrifice_or_by_zugzwang() {
    for fen in
        ["4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16", "kbK5/pp6/1P6/8/8/8/8/R7 w - -"]
    {
        for plies in 3..=6 {
            let thinking = think(&mut engine(fen, &[]), Task::analyse(depth(plies)));
            assert_eq!(thinking.best().value, Value::Mate(2), "{fen} at depth {plies}");
        }
    }
}

#[test]
fn a_mate_is_shown_in_moves_with_certain_chances() {
    let thinking = think(&mut engine(MATE_IN_ONE, &[]), Task::analyse(depth(3)));
    assert_eq!((thinking.best().value, thinking.best().chances.win), (Value::Mate(1), 1000));
}

#[test]
fn a_shallow_search_still_expects_a_reply() {
    let mut engine = engine(MIDDLEGAME, &[]);
    for plies in (2..=6).cycle().take(100) {
        engine.new_game(GameInstance::default());
        assert!(engine.search(Task::play(depth(plies))).ponder_move.is_some(), "depth {plies}");
    }
}

#[test]
fn each_iteration_brings_its_own_line() {
    let mut engine = engine(MIDDLEGAME, &[]);
    let thinking = think(&mut engine, Task::analyse(depth(3)).with_lines(40));
    let long = thinking.lines.iter().filter(|line| line.moves.len() >= 3).count();
    assert!(2 * long > thinking.lines.len(), "{long} of {}", thinking.lines.len());
}
