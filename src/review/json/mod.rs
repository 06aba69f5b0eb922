//! A review as JSON, for scripts and for the page. `docs/review.md` lists the fields.

mod lazy;
mod own;
mod player;
mod practice;
mod reading;

use serde::ser::Serialize;
use serde_json::{Map, Value as Json, json};

use super::annotation::prose;
use super::path::after;
use super::{Evaluation, MoveReview, Phase, Praise, Reason, Review, Stance, Summary, Verdict};
use crate::chess::{Color, Move, Position, Variant};
use crate::engine::Value;
use crate::formats::pgn::Game;
use crate::openings::Opening;
use lazy::{Array, Object};
use own::Own;
use reading::{read_line, read_moves};

impl Review {
    /// `game` is the one that was reviewed, before it was [annotated](Self::annotate).
    pub fn to_json(&self, game: &Game) -> Json {
        json!(self.as_json(game, Json::Null))
    }

    /// The same and then the fields of `more`, made only as they are written.
    pub(crate) fn as_json(&self, game: &Game, more: Json) -> impl Serialize {
        let mut tags = Map::new();
        for tag in &game.tags {
            tags.entry(&tag.name).or_insert_with(|| tag.value().into());
        }
        let [white, black] = Color::ALL.map(|side| summary(&self.summary(side)));
        let opening = Opening::of_game(&game.replay());
        let mut fields = json!({
            "tags": null,
            "result": game.result.to_string(),
            "fen": game.start.to_fen(),
            "chess960": game.variant == Variant::Chess960,
            "opening": opening.map(|it| json!({ "eco": it.eco, "name": it.name })),
            "player": self.player.map(side_name),
            "summary": { "white": white, "black": black },
            "notes": prose(&game.main_line.introduction),
        });
        fields["tags"] = tags.into();
        more.as_object()
            .into_iter()
            .flatten()
            .for_each(|(name, value)| fields[name] = value.clone());
        let moves = self.plies_of(game).map(|(ply, review)| {
            let own = Own::of(&game.main_line.plies[ply], review.position, game.variant);
            Object(reviewed_move(review, game.variant), "own", own)
        });
        Object(fields, "moves", Array(moves))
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

fn reviewed_move(review: &MoveReview, variant: Variant) -> Json {
    let position = &review.position;
    let best = review.best_move().map(|mv| {
        json!({ "san": position.san(mv), "move": coordinates(mv, variant), "score": score(review.before.evaluation) })
    });
    let solutions = review.solutions.as_ref().map(|solutions| {
        let moves: Json = solutions.moves.iter().map(|&mv| position.san(mv)).collect();
        json!({ "moves": moves, "complete": solutions.is_complete })
    });
    let next = after(position, review.played);
    json!({
        "number": position.fullmove_number(),
        "side": side_name(review.mover()),
        "san": position.san(review.played),
        "move": coordinates(review.played, variant),
        "fen": next.to_fen(),
        "score": score(review.after.evaluation),
        "chances": tenths(review.after.evaluation.chances(Color::White)),
        "best": best,
        "lost": tenths(review.lost_chances()),
        "mark": review.mark().and_then(|nag| nag.suffix()),
        "theory": review.is_theory(),
        "reason": review.reason.as_ref().map(reason),
        "comment": review.comment(),
        "better": sans(position, review.better_line()),
        "refutation": sans(&next, review.refutation()),
        "lines": {
            "better": steps(position, review.better_line(), variant),
            "refutation": steps(&next, review.refutation(), variant),
        },
        "solutions": solutions,
        "tries": review.solutions.as_ref().map(|it| tries(position, &it.moves, variant)),
        "clock": review.clock.map(|left| left.as_secs_f64()),
        "hurried": review.is_hurried,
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
        "claim": reason.claim,
        "text": reason.to_string(),
    })
}

fn coordinates(mv: Move, variant: Variant) -> String {
    if mv == Move::NULL { "0000".to_owned() } else { mv.coordinates(variant) }
}

/// All that a board without rules needs to show a move.
fn step(before: &Position, mv: Move, variant: Variant) -> Json {
    json!({ "san": before.san(mv), "move": coordinates(mv, variant), "fen": after(before, mv).to_fen() })
}

fn steps(start: &Position, moves: &[Move], variant: Variant) -> Json {
    along(start, moves).map(|(before, mv)| step(&before, mv, variant)).collect()
}

fn sans(start: &Position, moves: &[Move]) -> Json {
    along(start, moves).map(|(before, mv)| before.san(mv)).collect()
}

/// Each move, with the position that it is played in.
fn along(start: &Position, moves: &[Move]) -> impl Iterator<Item = (Position, Move)> {
    let play = |now: &mut Position, &mv| Some((std::mem::replace(now, after(now, mv)), mv));
    moves.iter().scan(*start, play)
}

/// Every legal move, and whether it is among the `solutions`.
fn tries(position: &Position, solutions: &[Move], variant: Variant) -> Json {
    let judge = |mv| {
        let mut fields = step(position, mv, variant);
        let is_good = solutions.contains(&mv);
        fields["good"] = is_good.into();
        fields["best"] = (solutions.first() == Some(&mv)).into();
        if let Some(fields) = fields.as_object_mut().filter(|_| !is_good) {
            fields.retain(|name, _| name != "fen" && name != "best");
        }
        fields
    };
    position.legal_moves().into_iter().map(judge).collect()
}
