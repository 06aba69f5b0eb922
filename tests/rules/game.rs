use rocada::chess::{Color, GameInstance, IllegalMove, Move, Outcome, Position, Variant};

use crate::positions::position;

const THERE_AND_BACK: &str = "Nf3 Nf6 Ng1 Ng8";

fn play(game: &mut GameInstance, moves: &str) {
    for text in moves.split_whitespace() {
        game.play_text(text).unwrap_or_else(|reason| panic!("{text}: {reason}"));
    }
}

fn game_after(fen: &str, moves: &str) -> GameInstance {
    let mut game = GameInstance::new(position(fen), Variant::Standard);
    play(&mut game, moves);
    game
}

#[test]
fn each_ending_is_told_apart() {
    let mate = Some(Outcome::Checkmate { winner: Color::White });
    for (fen, moves, outcome) in [
        ("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf8", mate),
        ("7k/8/6K1/8/8/8/8/5Q2 w - -", "Qf7", Some(Outcome::Stalemate)),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 98 80", "Qf2", None),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 99 80", "Qf2", Some(Outcome::FiftyMoves)),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 99 80", "Qf8", mate),
        ("7k/8/8/8/8/8/8/KN6 w - -", "", Some(Outcome::InsufficientMaterial)),
        ("6bk/8/8/8/8/8/8/KB6 w - -", "", Some(Outcome::InsufficientMaterial)),
        ("5b1k/8/8/8/8/8/8/KB6 w - -", "", None),
        ("7k/8/8/8/8/8/8/KNN5 w - -", "", None),
    ] {
        assert_eq!(game_after(fen, moves).outcome(), outcome, "{fen} {moves}");
    }
}

#[test]
fn the_third_occurrence_is_a_claim_and_play_goes_on() {
    let mut game = game_after(Position::START_FEN, THERE_AND_BACK);
    play(&mut game, "Nf3 Nf6 Ng1");
    assert_eq!(game.outcome(), None);
    play(&mut game, "Ng8");
    assert_eq!(game.outcome(), Some(Outcome::Repetition));
    assert!(!Outcome::Repetition.is_final());
    play(&mut game, "e4");
    assert_eq!(game.outcome(), None);
}

#[test]
fn positions_with_other_rights_are_no_repetition() {
    let shuffle = "Kd1 Kd8 Ke1 Ke8";
    for (fen, outcome) in [
        ("4k3/8/8/8/8/8/8/4K2R w K -", None),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", None),
        ("4k3/8/8/3p4/4P3/8/8/4K3 w - d6", Some(Outcome::Repetition)),
    ] {
        assert_eq!(game_after(fen, &format!("{shuffle} {shuffle}")).outcome(), outcome, "{fen}");
    }
}

#[test]
fn a_refused_move_changes_nothing() {
    let mut game = game_after(Position::START_FEN, "e4 f6 Qh5");
    let before = game.clone();
    let first_move = game.moves()[0];
    assert_eq!(game.play_text("a6"), Err(IllegalMove::StillInCheck));
    assert_eq!(game.pass(), Err(IllegalMove::StillInCheck));
    assert_eq!(game.play(first_move), Err(IllegalMove::NoPiece(first_move.from())));
    assert_eq!(game, before);
}

#[test]
fn earlier_keys_reach_back_to_a_pawn_move_or_a_pass() {
    let mut game = game_after(Position::START_FEN, "Nf3 e5");
    assert!(game.earlier_keys().is_empty());
    play(&mut game, "Nc3 Nc6");
    let keys: Vec<_> = game.history().skip(2).map(|(before, _)| before.key()).collect();
    assert_eq!(game.earlier_keys(), keys);

    game.pass().unwrap();
    assert_eq!(game.position().side_to_move(), Color::Black);
    assert!(game.earlier_keys().is_empty());
    assert_eq!(game.undo(), Some(Move::NULL));
    assert_eq!(game.earlier_keys(), keys);
}

#[test]
fn a_game_longer_than_any_real_one_can_be_undone() {
    let mut game = GameInstance::default();
    for _ in 0..5000 {
        play(&mut game, THERE_AND_BACK);
    }
    assert_eq!(game.outcome(), Some(Outcome::FiftyMoves));
    assert_eq!(game.start(), &Position::start());
    assert_eq!(std::iter::from_fn(|| game.undo()).count(), 20_000);
    assert_eq!(game, GameInstance::default());
}
