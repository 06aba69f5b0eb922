//! The limited levels play as people do. The moves are random, so each test counts many tries.

use std::time::Duration;

use rocada::chess::{Color, GameInstance, Outcome, Position, Role};
use rocada::engine::{Engine, Task};
use rocada::internal::{Searcher, human};
use rocada::search::Limits;

use crate::support::*;

const QUEEN_ENDINGS: [&str; 2] = ["8/8/8/4k3/8/8/8/KQ6 w", "7K/8/8/8/3k4/8/8/7Q w"];
const ROOK_ENDINGS: [&str; 2] = ["8/8/8/4k3/8/8/8/KR6 w", "7K/8/8/8/3k4/8/8/7R w"];

fn at_level(level: &str) -> Engine {
    engine(Position::START_FEN, &[("Level", level), ("Hash", "1")])
}

fn at_elo(elo: &str) -> Engine {
    engine(Position::START_FEN, &[("UCI_LimitStrength", "true"), ("UCI_Elo", elo), ("Hash", "1")])
}

fn sixty_replies(mut engine: Engine, moves: &str) -> Vec<String> {
    play(&mut engine, moves);
    (0..60).map(|_| choice(&mut engine, Limits::default())).collect()
}

fn count(replies: &[String], wanted: &[&str]) -> usize {
    replies.iter().filter(|reply| wanted.contains(&reply.as_str())).count()
}

/// Plays from `fen` until the game ends or `is_enough`, with `engine` as White and, as Black,
/// either itself or a search at full strength.
fn game_of(
    engine: &mut Engine,
    fen: &str,
    has_best_defence: bool,
    is_enough: impl Fn(&GameInstance) -> bool,
) -> GameInstance {
    // A new game would start the random choices over.
    *engine.game_mut() = game(fen);
    let mut defender = has_best_defence.then(|| crate::support::engine(fen, &[("Hash", "1")]));
    while engine.game().outcome().is_none() && !is_enough(engine.game()) {
        let decision = match (engine.game().position().side_to_move(), &mut defender) {
            (Color::Black, Some(defender)) => {
                defender.game_mut().clone_from(engine.game());
                defender.search(Task::analyse(nodes(5000)))
            }
            _ => engine.search(Task::play(Limits::default())),
        };
        engine.game_mut().play(decision.best_move.unwrap()).unwrap();
    }
    engine.game().clone()
}

fn ten_outcomes(mut engine: Engine, fens: &[&str]) -> Vec<Outcome> {
    let outcome = |fen: &&str| game_of(&mut engine, fen, true, |_| false).outcome().unwrap();
    fens.iter().cycle().take(10).map(outcome).collect()
}

fn mates(outcomes: &[Outcome]) -> usize {
    outcomes.iter().filter(|outcome| outcome.winner() == Some(Color::White)).count()
}

#[test]
fn an_attacked_queen_does_not_always_give_a_pointless_check() {
    for level in ["3", "5"] {
        let replies = sixty_replies(at_level(level), "e4 d5 exd5 Qxd5 Nc3");
        // People below 1500 do give this check, in 17 of the 29 games that the model was made from.
        assert!(count(&replies, &["Qe5+", "Qe6+", "Qe4+", "Qxd2+"]) < 45, "{replies:?}");
        assert!(count(&replies, &["Qa5", "Qd8", "Qd6"]) >= 15, "{replies:?}");
    }
}

#[test]
fn level_one_recaptures() {
    let replies = sixty_replies(at_level("1"), "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6");
    assert!(count(&replies, &["dxc6", "bxc6"]) >= 54, "{replies:?}");
}

#[test]
fn level_five_castles_as_people_do() {
    let mut engine = at_level("5");
    let castlings = |_| {
        let game =
            game_of(&mut engine, Position::START_FEN, false, |game| game.moves().len() >= 40);
        game.moves().iter().filter(|mv| mv.is_castling()).count()
    };
    let sides: usize = (0..50).map(castlings).sum();
    // Of people near 1000, half have castled by move 20.
    assert!(sides >= 45, "{sides} of 100");
}

#[test]
fn openings_are_the_usual_ones_with_variety() {
    for level in ["5", "12", "19"] {
        let first = sixty_replies(at_level(level), "");
        assert!(count(&first, &["e4", "d4", "c4", "Nf3"]) >= 50, "{first:?}");
        assert!(count(&first, &["e4"]) < 58, "{first:?}");
        let replies = sixty_replies(at_level(level), "e4");
        let usual = ["e5", "c5", "e6", "c6", "d5", "d6", "g6", "Nf6", "Nc6", "b6"];
        assert!(count(&replies, &usual) >= 56 && count(&replies, &["e5"]) < 56, "{replies:?}");
    }
}

#[test]
fn from_a_thousand_a_queen_mates() {
    for engine in [at_level("5"), at_elo("1000")] {
        let outcomes = ten_outcomes(engine, &QUEEN_ENDINGS);
        assert!(mates(&outcomes) >= 9, "{outcomes:?}");
    }
}

#[test]
fn from_thirteen_hundred_a_rook_mates() {
    for engine in [at_elo("1350"), at_level("8"), at_level("10")] {
        let outcomes = ten_outcomes(engine, &ROOK_ENDINGS);
        assert!(mates(&outcomes) >= 9, "{outcomes:?}");
    }
}

#[test]
fn not_even_level_one_shuffles_in_a_won_game() {
    let won = [ROOK_ENDINGS[0], QUEEN_ENDINGS[0], "8/8/4k3/4p3/4P3/8/8/KR6 w"];
    let mut engine = at_level("1");
    for fen in won.iter().cycle().take(10) {
        let game = game_of(&mut engine, fen, true, |_| false);
        let is_shuffle = matches!(game.outcome(), Some(Outcome::FiftyMoves | Outcome::Repetition));
        // Once it has given its piece away, the blocked pawns are a true draw.
        let pieces = game.position().by_role(Role::Rook) | game.position().by_role(Role::Queen);
        assert!(!is_shuffle || pieces.is_empty(), "{:?}", game.position());
    }
}

#[test]
fn a_level_that_is_winning_lets_no_position_come_a_third_time() {
    let engine = engine(ROOK_ENDINGS[0], &[("Level", "1"), ("Hash", "1")]);
    let replies = sixty_replies(engine, "Rb3 Kd5 Rb6 Ke5 Rb2 Kf5 Rb6 Ke5 Rb4 Kd5 Rb7 Kd6");
    assert_eq!(count(&replies, &["Rb6+"]), 0, "{replies:?}");
}

#[test]
fn a_recapture_is_quicker_than_a_quiet_choice() {
    let mut searcher = Searcher::new();
    let mut total_time = |moves: &str| -> Duration {
        let mut engine = engine(MIDDLEGAME, &[]);
        play(&mut engine, moves);
        let choice = |seed| human::choose(&mut searcher, engine.game(), 1500, seed).unwrap();
        (0..10).map(choice).map(|choice| choice.thinking_time(Limits::default())).sum()
    };
    let (recapture, quiet) = (total_time("Ne5 Nxe5 dxe5 Nh5 Qe2 Nxf4"), total_time("O-O"));
    assert!(recapture * 3 < quiet, "{recapture:?} and {quiet:?}");
}

#[test]
fn the_model_cannot_tell_white_from_black() {
    let mirrored = "r2qk2r/pp1n1ppp/2pbpn2/3p1b2/2PP4/2N1PN2/PP2BPPP/R1BQ1RK1 b kq - 0 8";
    let [white, black] =
        [MIDDLEGAME, mirrored].map(|fen| human::predict(&mut Searcher::new(), &game(fen), 1500));
    for ((_, white), (_, black)) in white.iter().zip(&black) {
        assert!((white - black).abs() < 0.02, "{white} and {black}");
    }
}
