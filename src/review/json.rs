//! A review as JSON, for scripts and for the page. `docs/review.md` lists the fields.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::{Map, Value as Json, json};

use super::annotation::prose;
use super::{Evaluation, MoveReview, Phase, Praise, Reason, Review, Stance, Summary, Verdict};
use crate::chess::{Color, Move, Position, Variant};
use crate::engine::Value;
use crate::formats::pgn::{Game, Line, Note, Ply};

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
        let mut fields = json!({
            "tags": null,
            "result": game.result.to_string(),
            "fen": game.start.to_fen(),
            "player": self.player.map(side_name),
            "summary": { "white": white, "black": black },
            "notes": prose(&game.main_line.introduction),
        });
        fields["tags"] = tags.into();
        more.as_object()
            .into_iter()
            .flatten()
            .for_each(|(name, value)| fields[name] = value.clone());
        let moves = self.moves.iter().zip(&game.main_line.plies).map(|(review, ply)| {
            Object(reviewed_move(review, ply, game.variant), "own", Own::of(ply, review.position))
        });
        Object(fields, "moves", Array(moves))
    }
}

/// An object and one more field. As a tree of values, a large game would take gigabytes.
struct Object<Last>(Json, &'static str, Last);

impl<Last: Serialize> Serialize for Object<Last> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(fields, last_name, last) = self;
        let mut object = serializer.serialize_map(None)?;
        for (name, value) in fields.as_object().into_iter().flatten() {
            object.serialize_entry(name, value)?;
        }
        object.serialize_entry(last_name, last)?;
        object.end()
    }
}

struct Array<Items>(Items);

impl<Items: Iterator<Item: Serialize> + Clone> Serialize for Array<Items> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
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
struct Own<'a> {
    fields: Json,
    ply: &'a Ply,
    before: Position,
}

impl<'a> Own<'a> {
    fn of(ply: &'a Ply, before: Position) -> Option<Self> {
        let (mark, notes) = (ply.mark().and_then(|nag| nag.suffix()), prose(&ply.notes));
        (mark.is_some() || notes.is_some() || variations(ply).next().is_some()).then(|| Self {
            fields: json!({ "mark": mark, "notes": notes }),
            ply,
            before,
        })
    }
}

impl Serialize for Own<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let lines = variations(self.ply).map(|line| variation(line, self.before));
        Object(self.fields.clone(), "variations", Array(lines)).serialize(serializer)
    }
}

fn variations(ply: &Ply) -> impl Iterator<Item = &Line> + Clone {
    ply.notes.iter().filter_map(|note| match note {
        Note::Variation(line) if !line.plies.is_empty() => Some(line),
        _ => None,
    })
}

fn variation(line: &Line, start: Position) -> impl Serialize {
    let moves = line.plies.iter().scan(start, |position, ply| {
        let before = std::mem::replace(position, ply.apply(position));
        Some(Object(json!({ "san": before.san(ply.mv) }), "own", Own::of(ply, before)))
    });
    Object(json!({ "notes": prose(&line.introduction) }), "moves", Array(moves))
}
