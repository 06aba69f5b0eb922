//! Searching one position, and writing the result as text or as JSON.

use serde_json::{Map, Value as Json, json};

use super::questions::Question;
use crate::chess::{GameInstance, Language, Move, Outcome, Position, Variant};
use crate::engine::{Engine, Task, Thinking, Value, Variation};
use crate::formats::excerpt;
use crate::formats::pgn::Line;
use crate::review::analyse_among;
use crate::search::{Limits, MateVerdict};

/// What to do with each position.
#[derive(Clone)]
pub struct Job {
    pub limits: Limits,
    pub lines: usize,
    pub json: bool,
    /// As typed. Empty for all moves.
    pub search_moves: Vec<String>,
    pub language: Language,
}

impl Job {
    pub fn carry_out(&self, engine: &mut Engine, question: Question) -> Result<String, String> {
        let Question { game, id, source } = question;
        let (position, variant) = (*game.position(), game.variant());
        let moves = self.root_moves(&position)?;
        engine.new_game(game);
        let (thinking, verdict) = if self.limits.mate.is_some() {
            let task = Task::analyse(self.limits).among(moves).with_lines(1).with_every_key();
            let decision = engine.search(task);
            (decision.thinking, decision.mate)
        } else {
            (analyse_among(engine, self.limits, self.lines, &moves), None)
        };
        if !self.json {
            return Ok(as_text(engine.game(), thinking.as_ref(), verdict.as_ref()));
        }

        let mut fields = object(json!({ "fen": position.to_fen() }));
        fields.extend(id.map(|id| ("id".to_owned(), id.into())));
        fields.extend(match &thinking {
            Some(thinking) => search_fields(thinking, variant),
            None => final_fields(&position),
        });
        let mut line_count = Some(self.lines).filter(|&lines| lines > 1);
        if self.limits.mate.is_some() {
            fields.extend(mate_fields(verdict.as_ref(), variant));
            line_count = Some(verdict.map_or(0, |verdict| verdict.keys.len()));
        }
        if let Some(count) = line_count {
            let lines = thinking.iter().flat_map(|thinking| &thinking.lines).take(count);
            let lines = lines.map(|line| Json::Object(line_fields(line, &position, variant)));
            fields.insert("lines".to_owned(), lines.collect());
        }
        if let Some(game) = source {
            fields.extend(object(json!({ "game": game, "ply": engine.game().moves().len() })));
        }
        Ok(Json::Object(fields).to_string())
    }

    fn root_moves(&self, position: &Position) -> Result<Vec<Move>, String> {
        if self.search_moves.is_empty() {
            return Ok(position.legal_moves().to_vec());
        }
        let read = |text: &String| {
            let mv = position.parse_move_in(text, self.language);
            mv.map_err(|why| format!("--searchmoves: cannot play {}: {why}", excerpt(text)))
        };
        let wanted: Vec<Move> = self.search_moves.iter().map(read).collect::<Result<_, _>>()?;
        Ok(position.legal_moves().into_iter().filter(|mv| wanted.contains(mv)).collect())
    }
}

/// A row of tab-separated columns for each line of play, and one for a verdict that they do not show.
fn as_text(
    game: &GameInstance,
    thinking: Option<&Thinking>,
    verdict: Option<&MateVerdict>,
) -> String {
    let (position, fen) = (game.position(), game.position().to_fen());
    let Some(thinking) = thinking else {
        let outcome = game.outcome().unwrap_or(Outcome::Stalemate);
        return format!("{fen}\t-\t{}\tdepth 0\t{outcome}", outcome.result());
    };
    let count = verdict.map_or(usize::MAX, |verdict| verdict.keys.len());
    let rows = thinking.lines.iter().take(count).map(|line| {
        let (san, moves) = (position.san(line.moves[0]), Line::from_moves(&line.moves));
        format!(
            "{fen}\t{san}\t{}\tdepth {}\t{}",
            line.value,
            thinking.depth,
            moves.to_text(position)
        )
    });
    let remark =
        verdict.and_then(|verdict| match (verdict.keys.is_empty(), verdict.has_every_key) {
            (true, _) => Some(verdict.to_string()),
            (false, false) => Some(format!("other keys are not ruled out; {verdict}")),
            (false, true) => None,
        });
    let remark = remark.map(|remark| format!("{fen}\t-\t-\tdepth {}\t{remark}", thinking.depth));
    rows.chain(remark).collect::<Vec<_>>().join("\n")
}

/// `verdict` is `None` if there is no move, and so certainly no key.
fn mate_fields(verdict: Option<&MateVerdict>, variant: Variant) -> Map<String, Json> {
    let is_complete = verdict.is_none_or(|verdict| verdict.has_every_key);
    let keys = verdict.iter().flat_map(|verdict| &verdict.keys);
    let keys: Vec<String> = keys.map(|mv| mv.coordinates(variant)).collect();
    object(json!({
        "mate": verdict.and_then(|verdict| verdict.fastest),
        // An empty list must never pass for a proof.
        "keys": (is_complete || !keys.is_empty()).then_some(keys),
        "complete": is_complete,
    }))
}

fn search_fields(thinking: &Thinking, variant: Variant) -> Map<String, Json> {
    let mut fields = line_fields(thinking.best(), &thinking.position, variant);
    fields.extend(object(json!({ "depth": thinking.depth, "nodes": thinking.nodes })));
    fields
}

fn line_fields(line: &Variation, position: &Position, variant: Variant) -> Map<String, Json> {
    let moves: Vec<String> = line.moves.iter().map(|mv| mv.coordinates(variant)).collect();
    let (unit, score) = match line.value {
        Value::Centipawns(centipawns) => ("cp", centipawns),
        Value::Mate(moves) => ("mate", moves),
    };
    object(json!({
        "move": moves[0],
        "san": position.san(line.moves[0]),
        unit: score,
        "wdl": [line.chances.win, line.chances.draw, line.chances.loss],
        "pv": moves,
    }))
}

/// For a side that is mated or stalemated.
fn final_fields(position: &Position) -> Map<String, Json> {
    let (unit, wdl) =
        if position.is_check() { ("mate", [0, 0, 1000]) } else { ("cp", [0, 1000, 0]) };
    object(json!({
        "move": null, "san": null, unit: 0, "wdl": wdl, "pv": [], "depth": 0, "nodes": 0,
    }))
}

fn object(json: Json) -> Map<String, Json> {
    match json {
        Json::Object(fields) => fields,
        _ => unreachable!("every caller writes an object"),
    }
}
