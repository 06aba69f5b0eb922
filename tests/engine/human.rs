//! The limited levels play as people do. The moves are random, so each test counts many tries.

use std::time::Duration;

use rocada::chess::{Color, GameInstance, Move, Outcome, Position, Role};
use rocada::engine::{Engine, Task, Value};
use rocada::internal::{Searcher, human};
use rocada::review::RatingEvidence;
use rocada::search::Limits;

use crate::support::*;

const QUEEN_ENDINGS: [&str; 2] = ["8/8/8/4k3/8/8/8/KQ6 w", "7K/8/8/8/3k4/8/8/7Q w"];
const ROOK_ENDINGS: [&str; 2] = ["8/8/8/4k3/8/8/8/KR6 w", "7K/8/8/8/3k4/8/8/7R w"];
const HARD_ENDINGS: [&str; 2] = ["8/8/8/4k3/8/8/8/KBN5 w", "8/8/8/3rk3/8/8/8/KQ6 w"];
/// Qh8 mates.
const QUIET_MATE: &str = "r4k2/pp2pp2/3p2p1/q7/4P3/1P3P2/PB4PQ/1K6 w - - 0 25";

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
fn a_club_level_seldom_wins_the_hard_endings_and_announces_no_long_mate() {
    for fen in HARD_ENDINGS {
        let outcomes = ten_outcomes(at_elo("1400"), &[fen]);
        assert!(mates(&outcomes) <= 3, "{outcomes:?}");

        let announces_mate = |level| {
            let mut engine = engine(fen, &[("Level", level)]);
            matches!(think(&mut engine, Task::play(depth(4))).best().value, Value::Mate(_))
        };
        assert_eq!(["1", "19", "20"].map(announces_mate), [false, false, true], "{fen}");
    }
}

#[test]
fn an_analysis_leaves_no_long_mate_for_a_level_to_find() {
    // While the pawn stands the ending is not solved, so these mates are in the hash table.
    let mut engine = engine("8/8/8/4k3/8/1p6/8/KBN5 b", &[("Level", "19")]);
    let sees_mate = [Task::analyse(nodes(400_000)), Task::play(depth(4))]
        .map(|task| matches!(think(&mut engine, task).best().value, Value::Mate(_)));
    assert_eq!(sees_mate, [true, false]);
}

#[test]
fn no_level_gives_a_piece_to_a_side_with_only_king_and_pawns() {
    let fens = ["8/8/8/4k3/8/2Q5/8/K1Q5 b", "8/p7/8/4k3/8/8/3Q4/K7 b", "8/8/8/4k3/8/2B5/3N4/K7 b"];
    for (fen, elo) in fens.into_iter().flat_map(|fen| [(fen, "90"), (fen, "900")]) {
        let mut engine = at_elo(elo);
        *engine.game_mut() = game(fen);
        play(&mut engine, "Kf5");
        for _ in 0..150 {
            let mv = engine.search(Task::play(Limits::default())).best_move.unwrap();
            let after = engine.game().position().play(mv);
            let takes = |&reply: &Move| after.victim(reply).is_some();
            assert!(!after.legal_moves().iter().any(takes), "{after:?}");
        }
    }
}

#[test]
fn a_mate_in_one_is_missed_less_often_as_the_rating_rises() {
    let misses = |elo, limits| {
        let mut engine = at_elo(elo);
        *engine.game_mut() = game(QUIET_MATE);
        (0..100).filter(|_| !choice(&mut engine, limits).ends_with('#')).count()
    };
    let by_rating = ["700", "1400", "2600"].map(|elo| misses(elo, depth(2)));
    assert!(by_rating[0] > by_rating[1], "{by_rating:?}");
    assert!((10..70).contains(&by_rating[1]) && by_rating[2] == 0, "{by_rating:?}");
    assert_eq!(misses("700", Limits { mate: Some(1), ..Limits::default() }), 0);
}

#[test]
fn no_mate_is_missed_as_the_fifty_moves_run_out() {
    let late = QUIET_MATE.replace(" 0 25", " 80 65");
    let replies = sixty_replies(engine(&late, &[("Level", "1"), ("Hash", "1")]), "");
    assert!(replies.iter().all(|reply| reply.ends_with('#')), "{replies:?}");
}

#[test]
fn a_stronger_level_looks_stronger() {
    let estimate = |level| {
        let mut engine = at_level(level);
        let of_game = |_| {
            let is_enough = |game: &GameInstance| game.moves().len() >= 50;
            let game = game_of(&mut engine, Position::START_FEN, false, is_enough);
            Color::ALL
                .into_iter()
                .flat_map(|side| RatingEvidence::of_moves(&game, side))
                .sum::<RatingEvidence>()
        };
        (0..5).map(of_game).sum::<RatingEvidence>().estimate().unwrap()
    };
    let (weak, strong) = (estimate("4"), estimate("15"));
    assert!(weak.rating < 1300 && strong.rating > 1600, "{weak} and {strong}");
}

#[test]
fn each_side_has_its_own_evidence_and_a_pass_says_nothing() {
    let mut game = game(MIDDLEGAME);
    game.pass().unwrap();
    game.play_text("c4").unwrap();
    let is_empty = |evidence| evidence == RatingEvidence::default();
    let passer = game.start().side_to_move();
    let of = |side| RatingEvidence::of_moves(&game, side).map(is_empty).collect::<Vec<_>>();
    assert_eq!([of(passer), of(!passer)], [[true], [false]]);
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
