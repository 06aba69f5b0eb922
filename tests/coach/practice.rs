//! Tries and puzzles.

use rocada::chess::Color;
use rocada::engine::Engine;
use rocada::review::{Attempt, Goal, Grade, Puzzle, Review, Step};
use rocada::search::Limits;

use crate::{LOST_QUEEN, from, game, limits, reviewed};

fn attempt(puzzle: &Puzzle, san: &str) -> Step {
    let mv = puzzle.game.position().parse_move(san).unwrap();
    puzzle.attempt(&mut Engine::new(), mv, limits()).unwrap()
}

#[test]
fn a_try_that_leaves_the_queen_is_wrong_even_in_a_lost_position() {
    let mut game = game(LOST_QUEEN).replay();
    let played = game.undo().unwrap();
    let attempt = Attempt::judge(&mut Engine::new(), &game, played, limits()).unwrap();
    assert!(attempt.objection().unwrap().starts_with("It leaves the queen to be taken"));
}

#[test]
fn a_try_gets_the_same_score_whatever_was_tried_before() {
    let (game, mut engine) = (game("1. e4 e5 2. Nf3 Nc6 3. Bc4").replay(), Engine::new());
    let scores = ["h6", "Nf6", "f5", "h6"].map(|san| {
        let mv = game.position().parse_move(san).unwrap();
        let review = Attempt::judge(&mut engine, &game, mv, limits()).unwrap().review;
        [review.before.evaluation, review.after.evaluation]
    });
    assert_eq!(scores[0], scores[3]);
}

#[test]
fn what_a_mistake_allowed_is_played_out_and_then_avoided() {
    let (game, review) = reviewed(&from("r3k3/p5pp/8/3N4/8/8/P5PP/4K3 b - - 0 1", "1... h6"));
    let [punish, improve] = &review.puzzles(&game, Color::Black)[..] else { panic!() };
    assert_eq!(punish.task, "1... h6 allowed a win of material. Find it for White.");
    assert_eq!(attempt(punish, "Kd2").attempt.grade, Grade::Wrong);
    let rest = attempt(punish, "Nc7+").next.unwrap();
    let last = attempt(&rest, "Nxa8");
    assert!(last.attempt.is_good() && last.next.is_none());

    assert_eq!(improve.goal, Goal::Improve);
    let passes = |san| attempt(improve, san).attempt.is_good();
    assert_eq!(["Kd7", "Rc8", "h6", "g6"].map(passes), [true, true, false, false]);
}

#[test]
fn another_mate_as_quick_solves_a_puzzle_and_a_slower_one_does_not() {
    let (game, review) = reviewed(&from("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", "1. Kf2"));
    let puzzle = &review.puzzles(&game, Color::White)[0];
    assert_eq!(puzzle.task, "1. Kf2 missed a mate. Find it for White.");
    for (first, mate) in [("Ra7", "Rb8#"), ("Rb7", "Ra8#")] {
        let last = attempt(&attempt(puzzle, first).next.unwrap(), mate);
        assert!(last.attempt.is_good() && last.next.is_none());
    }
    assert!(!attempt(puzzle, "Ra6").attempt.is_good());
}

#[test]
fn the_solutions_for_a_page_without_an_engine_are_the_tries_that_pass() {
    for pgn in [LOST_QUEEN, &from("7k/8/8/8/8/8/R7/1R4K1 w - - 0 1", "1. Kf2")] {
        let (game, mut review) = reviewed(pgn);
        review.moves.drain(..review.moves.len() - 1);
        review.find_solutions(&mut Engine::new(), game.replay(), limits());
        let json = review.to_json(&game);
        let tries = json["moves"][0]["tries"].as_array().unwrap();
        assert_eq!(tries.len(), review.moves[0].position.legal_moves().len());
        let good = tries.iter().filter(|it| it["good"] == true);
        let mut good: Vec<_> = good.map(|it| it["san"].as_str().unwrap()).collect();
        good.sort_unstable();
        if pgn == LOST_QUEEN {
            assert!(!good.is_empty() && !good.contains(&"a3"), "{good:?}");
        } else {
            assert_eq!(good, ["Ra7", "Rb7"]);
        }
    }
}

/// A short search finds the distant mate after some moves, and only a big lead after the rest.
#[test]
fn every_move_that_keeps_a_queen_against_a_pawn_is_a_solution_at_any_limit() {
    let game = game(&from("4k3/3p4/8/8/8/8/8/4K2Q w - - 0 1", "1. Qc6"));
    for nodes in [5000, 8000, 10_000] {
        let (mut engine, limits) = (Engine::new(), Limits::nodes(nodes));
        let mut review = Review::new(&mut engine, game.replay(), limits, || {});
        review.find_solutions(&mut engine, game.replay(), limits);
        let mistake = &review.moves[0];
        let solutions = &mistake.solutions.as_ref().unwrap().moves;
        assert_eq!(solutions.len(), mistake.position.legal_moves().len() - 1, "{nodes} nodes");
    }
}
