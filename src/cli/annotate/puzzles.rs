//! `--puzzles`: the missed wins of a game, as EPD.

use super::source::Source;
use crate::formats::pgn::move_number;
use crate::review::{MoveReview, Review};

/// A line for each.
pub fn of(source: &Source, review: &Review) -> String {
    review.moves.iter().filter_map(|review| line(source, review)).collect()
}

fn line(source: &Source, review: &MoveReview) -> Option<String> {
    let solutions = review.solutions.as_ref().filter(|solutions| solutions.is_puzzle)?;
    let (position, fen) = (&review.position, review.position.to_fen());
    let fields: Vec<&str> = fen.split(' ').collect();
    let best: Vec<String> = solutions.moves.iter().map(|&mv| position.san(mv)).collect();
    let [white, black] = ["White", "Black"].map(|tag| source.game.tag(tag).unwrap_or(tag.into()));
    let played = format!("{} {}", move_number(position), position.san(review.played));
    Some(format!(
        "{} bm {}; id {}; c0 {}; hmvc {}; fmvn {};\n",
        fields[..4].join(" "),
        best.join(" "),
        quoted(&format!("game {}, {white} - {black}, move {}", source.number, fields[5])),
        quoted(&format!("{played} was played. {}", review.reason.as_ref()?)),
        fields[4],
        fields[5],
    ))
}

/// EPD readers do not agree on escapes, so what would need one is replaced.
fn quoted(text: &str) -> String {
    let plain = |character: char| match character {
        '"' | '“' | '”' => '\'',
        ';' => ',',
        '\\' => '/',
        _ if character.is_control() => ' ',
        _ => character,
    };
    format!("\"{}\"", text.chars().map(plain).collect::<String>())
}
