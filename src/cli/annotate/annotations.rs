//! Writing a review into its game. This only ever adds: what the user wrote has the last word.

use crate::chess::Color;
use crate::formats::pgn::{Game, Line, Note, Ply};
use crate::review::{MoveReview, Review};

/// The end of a principal variation is its least reliable part.
const BETTER_LINE_PLIES: usize = 8;

pub fn add(game: &mut Game, review: &Review) {
    game.add_tag("Annotator", concat!("Rocada ", env!("CARGO_PKG_VERSION")));
    for side in Color::ALL {
        if let Some(accuracy) = review.summary(side).accuracy() {
            game.add_tag(&format!("{side}Accuracy"), &format!("{accuracy:.1}"));
        }
    }
    for (ply, review) in game.main_line.plies.iter_mut().zip(&review.moves) {
        add_mark(ply, review);
        add_comment(ply, review);
        add_better_line(ply, review);
    }
    game.join_comments();
}

pub fn better_line(review: &MoveReview) -> Line {
    let moves = &review.before.best_line;
    Line::from_moves(&moves[..moves.len().min(BETTER_LINE_PLIES)])
}

fn add_mark(ply: &mut Ply, review: &MoveReview) {
    if let Some(verdict) = review.verdict().filter(|_| ply.mark().is_none()) {
        ply.notes.insert(0, Note::Suffix(verdict.nag()));
    }
}

fn add_comment(ply: &mut Ply, review: &MoveReview) {
    // Programs that wrap lines break them anywhere, even after `[%eval`.
    let in_one_line = |comment: &str| comment.split_whitespace().collect::<Vec<_>>().join(" ");
    let is_new = |text: &str| !ply.comments().any(|comment| in_one_line(comment).contains(text));
    let evaluation = review.after.evaluation.to_command().filter(|_| is_new("[%eval "));
    let advice = review
        .verdict()
        .zip(review.better_move())
        .map(|(verdict, better)| format!("{verdict}. {} was best.", review.position.san(better)));
    let parts: Vec<_> = evaluation.into_iter().chain(advice.filter(|text| is_new(text))).collect();
    if !parts.is_empty() {
        let own_notes = ply.notes.iter().take_while(|note| !matches!(note, Note::Variation(_)));
        ply.notes.insert(own_notes.count(), Note::Comment(parts.join(" ")));
    }
}

fn add_better_line(ply: &mut Ply, review: &MoveReview) {
    let Some(better) = review.better_move() else { return };
    let shows_it = |note: &Note| match note {
        Note::Variation(line) => line.plies.first().is_some_and(|first| first.mv == better),
        _ => false,
    };
    if !ply.notes.iter().any(shows_it) {
        ply.notes.push(Note::Variation(better_line(review)));
    }
}
