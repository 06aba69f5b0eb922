//! Accuracy, and a player's record.

use rocada::chess::Color;
use rocada::engine::Value::Centipawns;
use rocada::review::{Evaluation, PlayerRecord, Review};

use crate::{game, reviewed};

#[test]
fn one_blunder_shows_in_the_accuracy_of_a_long_game() {
    let (_, mut review) = reviewed(&"Nf3 Nf6 Ng1 Ng8 ".repeat(5));
    review.moves[0].before.evaluation = Evaluation::DRAW;
    for (ply, mv) in review.moves.iter_mut().enumerate() {
        mv.after.evaluation = Evaluation::ForWhite(Centipawns(if ply < 10 { 0 } else { -900 }));
    }
    // The blunder loses 46.5 points, and scores 11.5. Among nine moves of 100, the mean would be
    // 91.1. With weights of 12 and 0.5 it is 35.6, and the harmonic mean is 56.4.
    let accuracy = |side| review.summary(side).accuracy().unwrap();
    assert!((accuracy(Color::White) - 46.0).abs() < 0.1, "{}", accuracy(Color::White));
    assert!((accuracy(Color::Black) - 100.0).abs() < 1e-9);
}

#[test]
fn a_player_has_the_mean_accuracy_of_their_games() {
    let games = ["1. e4 e5 2. Nf3 Qh4 1-0", "1. d4 d5 1/2-1/2"].map(reviewed);
    let mut record = PlayerRecord::default();
    games.iter().for_each(|(game, review)| record.add(game, review, Color::Black));
    let [bad, good] = games.map(|(_, review)| review.summary(Color::Black).accuracy().unwrap());
    assert_eq!(record.summary().accuracy(), Some((bad + good) / 2.0));
    assert_eq!(record.results().to_string(), "2 games, 0 won, 1 drawn, 1 lost");
    assert_eq!(record.to_json()["summary"]["kinds"]["hangs a piece"], 1);
}

#[test]
fn a_rating_is_estimated_from_the_players_own_moves_once_there_are_enough() {
    let pgn =
        "1. e4 h5 2. d4 a5 3. Nf3 Rh6 4. Bxh6 Ra6 5. Bxa6 f6 6. Bf4 Kf7 7. Bc4+ Kg6 8. O-O b6";
    let (game, review) = (game(pgn), Review::default());
    let [white, black] = Color::ALL.map(|side| {
        let mut record = PlayerRecord::default();
        record.add(&game, &review, side);
        assert_eq!(record.rating(), None);
        record.add(&game, &review, side);
        assert!(record.to_string().contains("look like a Lichess rating of about "), "{record}");
        record.rating().unwrap().rating
    });
    assert!(white > black + 200, "{white} {black}");
}
