//! What the search makes of a single node, at the end of a given path.

use std::sync::Arc;
use std::time::Instant;

use super::{Histories, Worker};
use crate::chess::{Position, Variant};
use crate::eval::{Evaluator, PathEvaluator};
use crate::huge_pages::Pages;
use crate::search::job::Job;
use crate::search::node::{Best, NodeType, Window};
use crate::search::tables::TranspositionTable;
use crate::search::{Bound, Request, Score};

/// Plays `moves` inside a search from `fen`, and lets `look` see where they lead.
fn at_node<T>(fen: &str, moves: &str, look: impl FnOnce(&mut Worker, &Position) -> T) -> T {
    let root = Position::from_fen(fen, Variant::Standard).unwrap();
    let job = Job {
        request: Request::new(root, Evaluator::Classical),
        table: Arc::new(TranspositionTable::new(1).unwrap()),
        signals: Arc::default(),
        began: Instant::now(),
        is_over: false.into(),
        tablebase_hits: 0.into(),
    };
    let mut histories = Pages::<Histories>::zeroed(1).unwrap();
    let mut evaluator = PathEvaluator::default();
    let mut worker = Worker::new(&job, &mut histories[0], &mut evaluator, None);
    follow(&mut worker, &root, &moves.split_whitespace().collect::<Vec<_>>(), look)
}

fn follow<T>(
    worker: &mut Worker,
    position: &Position,
    moves: &[&str],
    look: impl FnOnce(&mut Worker, &Position) -> T,
) -> T {
    let [first, rest @ ..] = moves else { return look(worker, position) };
    let node = worker.open(position, 1, Window::FULL, NodeType::Pv);
    let mut seen = None;
    let searched =
        worker.after_move(&node, position.parse_move(first).unwrap(), |worker, child| {
            seen = Some(follow(worker, child, rest, look));
            Ok(Score::DRAW)
        });
    searched.ok().and(seen).unwrap()
}

#[test]
fn coming_back_once_is_a_draw_below_the_root_but_not_at_it() {
    let is_draw = |moves| at_node(Position::START_FEN, moves, |worker, end| worker.is_draw(end));
    assert!(!is_draw("Nf3 Nf6 Ng1 Ng8"));
    assert!(is_draw("Nf3 Nf6 Ng1 Ng8 Nf3"));
    assert!(is_draw("e4 Nf6 Nf3 Nd5 Nd4 Nb6 Nf3 Nd5"));
}

#[test]
fn a_repetition_is_upcoming_only_if_one_move_would_make_that_draw() {
    let is_upcoming = |moves| {
        at_node(Position::START_FEN, moves, |worker, end| worker.has_upcoming_repetition(end))
    };
    assert!(!is_upcoming("Nf3 Nf6 Ng1"));
    assert!(is_upcoming("Nf3 Nf6 Ng1 Ng8"));
    assert!(!is_upcoming("Nf3 Nf6 Ng1 Nd5"));
}

#[test]
fn the_window_narrows_to_the_mates_that_are_still_possible() {
    let narrowed = |window| {
        at_node(Position::START_FEN, "e4 e5", |worker, end| worker.apply_rules(end, window))
    };
    let open = narrowed(Window::FULL).continue_value().unwrap();
    assert_eq!((open.alpha, open.beta), (Score::mated_in(2), Score::mate_in(3)));
    let known_mate = Score::mate_in(3);
    assert_eq!(narrowed(Window::above(known_mate)).break_value(), Some(known_mate));
}

#[test]
fn a_mate_with_bishop_and_knight_is_counted_from_the_root() {
    let score = |moves| {
        at_node("1k6/4N3/BK6/8/8/8/8/8 w", moves, |worker, end| {
            worker.apply_rules(end, Window::FULL).break_value()
        })
    };
    assert_eq!(score("Nc6"), Some(Score::mated_in(3)));
    assert_eq!(score("Nc6 Ka8"), Some(Score::mate_in(3)));
}

#[test]
fn a_move_that_only_equals_alpha_is_not_the_best_move() {
    let best_above = |alpha: Score| {
        at_node("4k3/8/8/8/8/8/8/4KN2 w", "Nd2", |worker, end| {
            let node = worker.open(end, 1, Window::above(alpha), NodeType::All);
            worker.search_moves(&node).map(|best| (best.score, best.mv.is_some())).unwrap()
        })
    };
    assert_eq!(best_above(Score::DRAW), (Score::DRAW, false));
    assert_eq!(best_above(Score::DRAW - 1), (Score::DRAW, true));
}

#[test]
fn a_stored_bound_cuts_off_only_on_its_own_side_and_when_deep_enough() {
    let score = Score::from_centipawns(50);
    let cuts = |counters: [u32; 2], bound, depth, window, expected| {
        let [stored, probed] = counters.map(|it| format!("4k3/8/8/8/8/8/8/R3K3 w - - {it} 80"));
        let stored = Position::from_fen(&stored, Variant::Standard).unwrap();
        at_node(&probed, "", |worker, end| {
            let node = worker.open(&stored, 5, Window::FULL, NodeType::Cut);
            worker.store(&node, Best { score, mv: None }, Some(bound), 5);
            worker.transposition_cutoff(&worker.open(end, depth, window, expected)) == Some(score)
        })
    };
    let (fails_high, fails_low) = (Window::reaching(score), Window::above(score));
    let sides = |bound| [fails_high, fails_low].map(|it| cuts([0, 9], bound, 5, it, NodeType::Cut));
    assert_eq!(sides(Bound::Lower), [true, false]);
    assert_eq!(sides(Bound::Upper), [false, true]);
    assert_eq!(sides(Bound::Exact), [true, true]);

    assert!(!cuts([0, 0], Bound::Exact, 6, fails_high, NodeType::Cut));
    assert!(!cuts([0, 0], Bound::Exact, 5, fails_high, NodeType::Pv));
    // Late in the fifty moves, only a score for the same counter holds.
    let late = [[0, 96], [96, 0], [79, 80], [94, 96], [96, 96]];
    let cut = late.map(|counters| cuts(counters, Bound::Exact, 5, fails_high, NodeType::Cut));
    assert_eq!(cut, [false, false, false, false, true]);
}

#[test]
fn a_proved_mate_gives_way_only_to_a_faster_one_that_beats_alpha() {
    let (proof, faster) = (Score::mate_in(9), Score::mate_in(5));
    let upheld = |alpha, score| {
        at_node("4k3/8/8/8/8/8/8/R3K3 w", "", |worker, end| {
            let node = worker.open(end, 5, Window::FULL, NodeType::Cut);
            worker.store(&node, Best { score: proof, mv: None }, Some(Bound::Exact), 5);
            let node = worker.open(end, 6, Window::above(alpha), NodeType::Cut);
            worker.uphold_proof(&node, score)
        })
    };
    assert_eq!(upheld(Score::DRAW, Score::from_centipawns(500)), Some(proof));
    assert_eq!(upheld(proof, faster), None);
    assert_eq!(upheld(faster, faster), Some(proof));
}
