//! Taking up a review that was stored as JSON.

use std::time::Duration;

use serde_json::Value as Json;

use super::side_name;
use crate::chess::{Color, Move, Position};
use crate::engine::Value;
use crate::formats::pgn::{Game, Nag};
use crate::review::path::after;
use crate::review::{
    Evaluation, Finding, MoveReview, Praise, Reason, Review, Solutions, Stance, Verdict,
};

impl Review {
    /// The inverse of [`to_json`](Self::to_json), but for the ends of lines that are not shown.
    /// `None` unless the `moves` of `json` are the last moves of `game`.
    pub fn from_json(game: &Game, json: &Json) -> Option<Self> {
        let (stored, played) = (json["moves"].as_array()?, game.replay());
        let plies = played.history().skip(played.moves().len().checked_sub(stored.len())?);
        let moves = plies.zip(stored).map(|((position, mv), json)| read(position, mv, json));
        Some(Self {
            moves: moves.collect::<Option<_>>()?,
            player: Color::ALL.into_iter().find(|&side| json["player"] == side_name(side)),
        })
    }
}

fn read(position: &Position, played: Move, json: &Json) -> Option<MoveReview> {
    let (next, us) = (after(position, played), position.side_to_move());
    (json["san"] == position.san(played)).then_some(())?;
    let mut better = read_line(position, &json["better"])?;
    if better.is_empty() {
        better.push(read_move(position, &json["best"])?);
    }
    let before = Finding { evaluation: score(&json["best"]["score"], us)?, best_line: better };
    let after = Finding {
        evaluation: score(&json["score"], us)?,
        best_line: read_line(&next, &json["refutation"])?,
    };
    let mut review = MoveReview::new(*position, played, before, after);

    let is_mark = |nag: Nag| json["mark"].as_str() == nag.suffix();
    review.verdict = Verdict::ALL.into_iter().find(|it| is_mark(it.nag()));
    review.praise = Praise::ALL.into_iter().find(|it| is_mark(it.nag()));
    review.reason = reason(&json["reason"], &review, next);
    review.solutions = read_moves(position, &json["solutions"]["moves"]).map(|moves| Solutions {
        moves,
        is_complete: json["solutions"]["complete"] == true,
        is_puzzle: false,
    });
    review.clock = json["clock"].as_f64().and_then(|left| Duration::try_from_secs_f64(left).ok());
    review.is_hurried = json["hurried"] == true;
    Some(review)
}

fn score(json: &Json, mover: Color) -> Option<Evaluation> {
    let number = |name: &str| i16::try_from(json[name].as_i64()?).ok().map(i32::from);
    Some(match number("mate") {
        Some(0) => Evaluation::Checkmate { winner: mover },
        Some(moves) => Evaluation::ForWhite(Value::Mate(moves)),
        None => Evaluation::ForWhite(Value::Centipawns(number("cp")?)),
    })
}

fn reason(json: &Json, review: &MoveReview, next: Position) -> Option<Reason> {
    let (stance, position, finding) = match json["missed"].as_bool()? {
        true => (Stance::Misses, review.position, &review.before),
        false => (Stance::Allows, next, &review.after),
    };
    let claim = json["claim"].as_str().or(json["text"].as_str()?.split([':', '.']).next())?;
    Some(Reason {
        theme: Reason::theme_of(json["kind"].as_str()?, stance)?,
        stance,
        claim: claim.to_owned(),
        position,
        line: finding.best_line.clone(),
    })
}

/// From SAN, or from an object that has it.
fn read_move(position: &Position, json: &Json) -> Option<Move> {
    let san = json.as_str().or(json["san"].as_str())?;
    let is_pass = san == position.san(Move::NULL) && !position.is_check();
    if is_pass { Some(Move::NULL) } else { position.parse_move(san).ok() }
}

/// Moves that could each be played in `position`.
pub fn read_moves(position: &Position, json: &Json) -> Option<Vec<Move>> {
    json.as_array()?.iter().map(|json| read_move(position, json)).collect()
}

/// Moves that are played one after another.
pub fn read_line(start: &Position, json: &Json) -> Option<Vec<Move>> {
    let mut position = *start;
    let play = |json| read_move(&position, json).inspect(|&mv| position = after(&position, mv));
    json.as_array()?.iter().map(play).collect()
}
