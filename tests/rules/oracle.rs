//! The rules agree with shakmaty, which shares no code with them.

use proptest::prelude::*;
use rocada::chess::{GameInstance, Move, Outcome, Position, Variant};
use shakmaty::fen::Fen;
use shakmaty::san::SanPlus;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, PositionError};

use crate::positions::random_game;

fn oracle_for(position: &Position) -> Chess {
    let mode = match position.variant() {
        Variant::Standard => CastlingMode::Standard,
        Variant::Chess960 => CastlingMode::Chess960,
    };
    let fen: Fen = position.to_fen().parse().unwrap();
    fen.into_position(mode)
        .or_else(PositionError::ignore_impossible_check)
        .or_else(PositionError::ignore_too_much_material)
        .unwrap_or_else(|error| panic!("{position:?}: {error}"))
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

proptest! {
    #[test]
    fn moves_have_the_same_names_and_results(game in random_game()) {
        for position in game.iter().step_by(3) {
            let ours = position.legal_moves().into_iter().map(|mv| {
                (mv.coordinates(position.variant()), position.san(mv), position.play(mv).to_fen())
            });
            let oracle = oracle_for(position);
            let theirs = oracle.legal_moves().into_iter().map(|mv| {
                let mut next = oracle.clone();
                let san = SanPlus::from_move_and_play_unchecked(&mut next, mv);
                let fen = Fen::from_position(&next, EnPassantMode::Legal);
                (mv.to_uci(oracle.castles().mode()).to_string(), san.to_string(), fen.to_string())
            });
            prop_assert_eq!(sorted(ours), sorted(theirs), "{:?}", position);
        }
    }

    #[test]
    fn outcomes_are_the_same(game in random_game()) {
        for position in game {
            let oracle = oracle_for(&position);
            let outcome = GameInstance::new(position, position.variant()).outcome();
            prop_assert_eq!(position.count_moves() as usize, oracle.legal_moves().len());
            prop_assert_eq!(position.is_check(), oracle.is_check());
            prop_assert_eq!(outcome.and_then(Outcome::winner).is_some(), oracle.is_checkmate());
            prop_assert_eq!(outcome == Some(Outcome::Stalemate), oracle.is_stalemate());
            prop_assert_eq!(position.is_insufficient_material(), oracle.is_insufficient_material());
        }
    }

    /// The hash table offers moves from other positions.
    #[test]
    fn a_foreign_move_is_legal_only_if_it_is_listed(game in random_game(), other in random_game()) {
        let sources = game.iter().chain(&other).step_by(5);
        let foreign: Vec<Move> = sources.flat_map(Position::legal_moves).chain([Move::NULL]).collect();
        for position in game.iter().step_by(3) {
            let legal = position.legal_moves();
            for mv in foreign.iter().chain(&legal) {
                prop_assert_eq!(position.is_legal(*mv), legal.contains(mv), "{:?} in {:?}", mv, position);
            }
        }
    }

    #[test]
    fn noisy_and_quiet_moves_make_up_all_moves(game in random_game()) {
        for position in game {
            let mut staged = Vec::new();
            position.for_each_noisy_move(|mv| staged.push((format!("{mv:?}"), true)));
            position.for_each_quiet_move(|mv| staged.push((format!("{mv:?}"), false)));
            let all = position.legal_moves().into_iter().map(|mv| (format!("{mv:?}"), position.is_noisy(mv)));
            prop_assert_eq!(sorted(staged), sorted(all), "{:?}", position);
        }
    }
}
