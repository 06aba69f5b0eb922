//! Accuracy, and a player's record.

use rocada::chess::Color;
use rocada::engine::Value::Centipawns;
use rocada::review::{Evaluation, PlayerRecord};

use crate::reviewed;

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
