//! When a search ends. Time is counted in nodes, so a busy machine changes nothing.

use std::time::Duration;

use rocada::engine::{Task, Thinking, Value};
use rocada::search::{Clock, Limits};

use crate::support::*;

const NODES_PER_SECOND: u64 = 10_000;

fn search(fen: &str, limits: Limits) -> Thinking {
    let limits = Limits { node_rate: Some(NODES_PER_SECOND), ..limits };
    think(&mut engine(fen, &[]), Task::play(limits))
}

fn seconds_used(limits: Limits) -> f64 {
    search(MIDDLEGAME, limits).nodes as f64 / NODES_PER_SECOND as f64
}

fn clock(seconds: u64, increment: u64, moves_to_go: Option<u32>) -> Limits {
    let [remaining, increment] = [seconds, increment].map(Duration::from_secs);
    Limits { clock: Some(Clock { remaining, increment, moves_to_go }), ..Limits::default() }
}

#[test]
fn a_depth_a_count_of_nodes_and_a_fixed_time_are_met_exactly() {
    assert_eq!(search(MIDDLEGAME, Limits::depth(5)).depth, 5);
    assert_eq!(search(MIDDLEGAME, Limits::nodes(3333)).nodes, 3333);
    assert_eq!(seconds_used(Limits::move_time(Duration::from_millis(500))), 0.5);
}

#[test]
fn the_first_iteration_is_finished_however_few_nodes_are_allowed() {
    assert_eq!(search(MIDDLEGAME, nodes(1)).depth, 1);
}

#[test]
fn the_first_iterations_prune_only_where_nodes_are_scarce() {
    let nodes_to_depth_three = |limits| {
        let mut nodes = 0;
        engine(MIDDLEGAME, &[]).search_with_progress(Task::analyse(limits), |thinking| {
            if thinking.depth == 3 {
                nodes = thinking.nodes;
            }
        });
        nodes
    };
    let exhaustive = nodes_to_depth_three(depth(3));
    assert!((1..exhaustive).contains(&nodes_to_depth_three(nodes(20_000))));
}

#[test]
fn a_move_takes_a_small_part_of_the_clock_and_more_with_an_increment_or_a_control_near() {
    let sudden_death = seconds_used(clock(60, 0, None));
    assert!((0.5..=9.0).contains(&sudden_death), "{sudden_death}");
    assert!(seconds_used(clock(60, 25, None)) > 9.0);
    let last_move = seconds_used(clock(30, 0, Some(1)));
    assert!((9.0..30.0).contains(&last_move), "{last_move}");
}

#[test]
fn on_a_clock_a_search_mostly_ends_between_iterations() {
    let ends_between = |seconds: &u64| {
        let limits = Limits { node_rate: Some(NODES_PER_SECOND), ..clock(*seconds, 0, None) };
        let mut steps = Vec::new();
        engine(MIDDLEGAME, &[]).search_with_progress(Task::play(limits), |thinking| {
            steps.push(thinking.depth);
        });
        // An iteration that is cut short reports the depth before it again.
        steps.is_sorted_by(|earlier, later| earlier < later)
    };
    assert!([10, 20, 30, 45, 60].into_iter().filter(ends_between).count() >= 3);
}

#[test]
fn an_only_move_is_played_at_once_on_a_clock_but_searched_to_a_given_depth() {
    let fen = "7k/7p/8/8/8/8/P7/K5R1 b - - 0 1";
    let forced = "R6k/7p/8/8/8/8/P7/K7 b - - 0 1";
    assert!(search(fen, clock(60, 0, None)).depth > 1);
    assert_eq!(search(forced, clock(60, 0, None)).depth, 1);
    assert_eq!(search(forced, Limits::move_time(Duration::from_secs(5))).depth, 1);
    assert_eq!(search(forced, depth(6)).depth, 6);
}

#[test]
fn a_solved_ending_shows_its_whole_mate_after_few_nodes() {
    let thinking = search("7k/8/8/8/8/5n2/1bK5/8 b - - 0 1", clock(60, 0, None));
    assert_eq!((thinking.best().value, thinking.best().moves.len()), (Value::Mate(31), 61));
    assert!(thinking.nodes < 10_000, "{}", thinking.nodes);
}

#[test]
fn a_timed_search_ends_once_no_faster_mate_can_be_hidden() {
    let limits = Limits::move_time(Duration::from_secs(600));
    let thinking = search("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", limits);
    assert_eq!(thinking.best().value, Value::Mate(2));
    assert!((15..30).contains(&thinking.depth), "{}", thinking.depth);
}
