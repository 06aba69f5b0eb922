use std::collections::BTreeSet;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rocada::chess::{Color, GameInstance, Move, Position, Role};
use rocada::engine::{Engine, Level, Task};
use rocada::search::{Clock, Limits};

use crate::support::*;

fn clock(seconds: u64) -> Limits {
    let clock = Clock { remaining: Duration::from_secs(seconds), ..Clock::default() };
    Limits { clock: Some(clock), ..Limits::default() }
}

#[test]
fn uci_elo_counts_only_with_limit_strength_and_is_not_rounded() {
    let elo = Level::new(9).elo().unwrap() + 10;
    let mut engine = engine(MIDDLEGAME, &[("Level", "4"), ("UCI_Elo", &elo.to_string())]);
    assert_eq!((engine.level(), engine.elo()), (Level::new(4), Level::new(4).elo()));
    engine.set_option("UCI_LimitStrength", "true").unwrap();
    assert_eq!((engine.level(), engine.elo()), (Level::new(9), Some(elo)));
    assert_eq!((Engine::new().level(), Engine::new().elo()), (Level::FULL, None));
}

#[test]
fn ratings_within_one_level_search_differently() {
    let nodes = ["2700", "2900"].map(|elo| {
        let mut engine = engine(MIDDLEGAME, &[("UCI_LimitStrength", "true"), ("UCI_Elo", elo)]);
        assert_eq!(engine.level(), Level::new(19));
        let best = parse(&engine, "O-O");
        think(&mut engine, Task::play(Limits::default()).among([best])).nodes
    });
    assert!(nodes[0] < nodes[1], "{nodes:?}");
}

#[test]
fn more_time_or_pondering_makes_a_level_no_stronger() {
    let at_level = || engine(MIDDLEGAME, &[("Level", "14")]);
    let usual = think(&mut at_level(), Task::play(clock(3000)));
    let unlimited = think(&mut at_level(), Task::play(Limits::default()));
    assert_eq!((unlimited.nodes, &unlimited.lines), (usual.nodes, &usual.lines));

    let mut engine = at_level();
    let events = Events::start(&mut engine, Task::ponder(None));
    events.assert_undecided(&mut engine);
    engine.ponder_hit(clock(3000));
    let pondered = events.decision(&mut engine).thinking.unwrap();
    assert_eq!((pondered.nodes, &pondered.lines), (usual.nodes, &usual.lines));
}

#[test]
fn a_level_still_obeys_the_clock() {
    let nodes_used =
        |limits| think(&mut engine(MIDDLEGAME, &[("Level", "19")]), Task::play(limits)).nodes;
    assert!(nodes_used(clock(0)) < nodes_used(clock(3000)) / 2);
}

#[test]
fn the_pace_holds_a_move_back_until_a_stop() {
    let mut engine = engine(MIDDLEGAME, &[("Level", "10"), ("Human Pace", "true")]);
    let events = Events::start(&mut engine, Task::play(clock(3000)));
    events.assert_undecided(&mut engine);
    engine.stop();
    assert!(events.decision(&mut engine).best_move.is_some());
}

#[test]
fn a_level_keeps_to_the_moves_that_it_is_given() {
    let mut engine = engine(Position::START_FEN, &[("Level", "6")]);
    let allowed = ["Na3", "h4"].map(|text| parse(&engine, text));
    for _ in 0..10 {
        let decision = engine.search(Task::play(Limits::default()).among(allowed));
        assert!(allowed.contains(&decision.best_move.unwrap()));
    }
}

#[test]
fn a_weak_level_varies_and_reports_the_move_that_it_plays() {
    let mut engine = engine(Position::START_FEN, &[("Level", "3")]);
    let mut played = BTreeSet::new();
    for _ in 0..30 {
        let mut last_shown = Vec::new();
        let decision = engine.search_with_progress(Task::play(clock(3000)), |thinking| {
            last_shown = thinking.lines.clone()
        });
        assert_eq!(last_shown.len(), 1);
        assert_eq!(decision.best_move, Some(last_shown[0].moves[0]));
        played.insert(format!("{:?}", decision.best_move));
    }
    assert!(played.len() > 2, "{played:?}");
}

#[test]
fn a_middling_level_does_not_leave_its_queen_to_a_pawn() {
    let fen = "rnb1kbnr/pppp1ppp/8/4p3/4P2q/6P1/PPPP1P1P/RNBQKBNR b KQkq - 0 3";
    let mut engine = engine(fen, &[("Level", "8")]);
    for _ in 0..30 {
        assert!(choice(&mut engine, clock(3000)).starts_with('Q'));
    }
}

#[test]
fn a_high_level_mates_a_low_one() {
    let mut engine = engine(Position::START_FEN, &[]);
    engine.new_game(GameInstance::default());
    while engine.game().outcome().is_none() {
        let level = engine.game().position().side_to_move().pick("1", "14");
        engine.set_option("Level", level).unwrap();
        let mv = choice(&mut engine, Limits::default());
        play(&mut engine, &mv);
    }
    let end = engine.game().position();
    assert!(end.is_check() && !end.has_moves() && end.side_to_move().pick(true, false), "{end:?}");
}

/// White's lead in material, in the units of `exchange_value`.
fn material_lead(position: &Position) -> i32 {
    let men = position.men().filter(|(piece, _)| piece.role() != Role::King);
    men.map(|(piece, _)| piece.color().pick(1, -1) * piece.role().exchange_value()).sum()
}

/// A beginner as White, who takes what is offered, sees what can be taken back, and has no plan.
fn beginners_move(position: &Position, rng: &mut StdRng) -> Move {
    let mut moves = position.legal_moves();
    moves.shuffle(rng);
    let worst_case = |&mv: &Move| {
        let after = position.play(mv);
        let replies =
            after.legal_moves().into_iter().filter(|&reply| after.exchange_gains(reply, 0));
        replies
            .map(|reply| material_lead(&after.play(reply)))
            .min()
            .unwrap_or(material_lead(&after))
    };
    moves.into_iter().max_by_key(worst_case).unwrap()
}

/// In how many of twenty games the beginner is a piece up or more after forty moves.
fn games_lost_to_a_beginner(level: &str) -> usize {
    let mut engine = engine(Position::START_FEN, &[("Level", level), ("Hash", "1")]);
    let mut rng = StdRng::seed_from_u64(1);
    let is_lost = |_: &usize| {
        engine.new_game(GameInstance::default());
        while engine.game().outcome().is_none() && engine.game().moves().len() < 80 {
            let position = *engine.game().position();
            let mv = match position.side_to_move() {
                Color::White => beginners_move(&position, &mut rng),
                Color::Black => engine.search(Task::play(Limits::default())).best_move.unwrap(),
            };
            engine.game_mut().play(mv).unwrap();
        }
        let end = engine.game().position();
        let has_survived = end.has_moves() || end.side_to_move() == Color::Black;
        has_survived && material_lead(end) >= Role::Knight.exchange_value()
    };
    (0..20).filter(is_lost).count()
}

#[test]
fn a_beginner_outplays_level_one_but_not_level_twelve() {
    let lost = ["1", "12"].map(games_lost_to_a_beginner);
    assert!(lost[0] >= 12 && lost[1] <= 2, "{lost:?}");
}
