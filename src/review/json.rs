//! A review as JSON, for scripts and for the page. `docs/review.md` lists the fields.

use serde_json::{Map, Value as Json, json};

use super::annotation::prose;
use super::{Evaluation, MoveReview, Phase, Praise, Reason, Review, Stance, Summary, Verdict};
use crate::chess::{Color, Move, Position, Variant};
use crate::engine::Value;
use crate::formats::pgn::{Game, Line, Note, Ply};

impl Review {
    /// `game` is the one that was reviewed, before it was [annotated](Self::annotate).
    pub fn to_json(&self, game: &Game) -> Json {
        let tags: Map<_, _> =
            game.tag_values().map(|(name, value)| (name.to_owned(), value.into())).collect();
        let moves = self.moves.iter().zip(&game.main_line.plies);
        let [white, black] = Color::ALL.map(|side| summary(&self.summary(side)));
        json!({
            "tags": tags,
            "result": game.result.to_string(),
            "fen": game.start.to_fen(),
            "player": self.player.map(side_name),
            "summary": { "white": white, "black": black },
            "notes": prose(&game.main_line.introduction),
            "moves": moves.map(|(review, ply)| reviewed_move(review, ply, game.variant)).collect::<Json>(),
        })
    }
}

fn side_name(side: Color) -> &'static str {
    side.pick("white", "black")
}

fn tenths(value: f64) -> f64 {
    (10.0 * value).round() / 10.0
}

fn summary(summary: &Summary) -> Option<Json> {
    let phases =
        Phase::ALL.map(|phase| (phase.to_string(), summary.accuracy_in(phase).map(tenths).into()));
    let kinds =
        summary.kinds_of_error().into_iter().map(|(kind, count)| (kind.to_owned(), count.into()));
    Some(json!({
        "moves": summary.moves(),
        "accuracy": tenths(summary.accuracy()?),
        "accuracy_by_phase": Map::from_iter(phases),
        "average_loss": summary.average_loss()?.round() as i64,
        "inaccuracies": summary.count(Verdict::Inaccuracy),
        "mistakes": summary.count(Verdict::Mistake),
        "blunders": summary.count(Verdict::Blunder),
        "only_moves": summary.praised(Praise::OnlyMove),
        "sacrifices": summary.praised(Praise::Sacrifice),
        "hurried_errors": summary.hurried_errors(),
        "kinds": Map::from_iter(kinds),
    }))
}

fn reviewed_move(review: &MoveReview, ply: &Ply, variant: Variant) -> Json {
    let position = &review.position;
    let coordinates =
        |mv: Move| if mv == Move::NULL { "0000".to_owned() } else { mv.coordinates(variant) };
    let best = review.best_move().map(|mv| {
        json!({ "san": position.san(mv), "move": coordinates(mv), "score": score(review.before.evaluation) })
    });
    let solutions = review.solutions.as_ref().map(|solutions| {
        let moves: Json = solutions.moves.iter().map(|&mv| position.san(mv)).collect();
        json!({ "moves": moves, "complete": solutions.is_complete })
    });
    let next = ply.apply(position);
    json!({
        "number": position.fullmove_number(),
        "side": side_name(review.mover()),
        "san": position.san(review.played),
        "move": coordinates(review.played),
        "fen": next.to_fen(),
        "score": score(review.after.evaluation),
        "chances": tenths(review.after.evaluation.chances(Color::White)),
        "best": best,
        "lost": tenths(review.lost_chances()),
        "mark": review.mark().and_then(|nag| nag.suffix()),
        "reason": review.reason.as_ref().map(reason),
        "comment": review.comment(),
        "better": sans(position, review.better_line()),
        "refutation": sans(&next, review.refutation()),
        "solutions": solutions,
        "clock": review.clock.map(|left| left.as_secs_f64()),
        "hurried": review.is_hurried,
        "own": own_notes(ply, position),
    })
}

fn score(evaluation: Evaluation) -> Json {
    match evaluation {
        Evaluation::ForWhite(Value::Centipawns(centipawns)) => json!({ "cp": centipawns }),
        Evaluation::ForWhite(Value::Mate(moves)) => json!({ "mate": moves }),
        Evaluation::Checkmate { .. } => json!({ "mate": 0 }),
    }
}

fn reason(reason: &Reason) -> Json {
    json!({
        "kind": reason.kind(),
        "concrete": reason.theme.is_concrete(),
        "missed": reason.stance == Stance::Misses,
        "text": reason.to_string(),
    })
}

fn sans(start: &Position, moves: &[Move]) -> Json {
    let steps = moves
        .iter()
        .scan(*start, |position, &mv| Some(std::mem::replace(position, position.play(mv)).san(mv)));
    steps.collect()
}

/// What the file already said about a move.
fn own_notes(ply: &Ply, position: &Position) -> Option<Json> {
    let variations: Vec<Json> = (ply.notes.iter())
        .filter_map(|note| match note {
            Note::Variation(line) if !line.plies.is_empty() => Some(variation(line, position)),
            _ => None,
        })
        .collect();
    let (mark, text) = (ply.mark().and_then(|nag| nag.suffix()), prose(&ply.notes));
    (mark.is_some() || text.is_some() || !variations.is_empty())
        .then(|| json!({ "mark": mark, "notes": text, "variations": variations }))
}

fn variation(line: &Line, start: &Position) -> Json {
    let moves = line.plies.iter().scan(*start, |position, ply| {
        let before = std::mem::replace(position, ply.apply(position));
        Some(json!({ "san": before.san(ply.mv), "own": own_notes(ply, &before) }))
    });
    json!({ "notes": prose(&line.introduction), "moves": moves.collect::<Json>() })
}
