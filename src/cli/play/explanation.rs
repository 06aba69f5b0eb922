//! Advice in words, always at full strength and from the side of the player, who is to move.

use std::cmp::Reverse;

use crate::chess::Position;
use crate::cli::analysis::analyse;
use crate::engine::{Engine, Thinking, Value, Variation};
use crate::eval::classical::{self, Term};
use crate::formats::pgn::Line;
use crate::search::Limits;

const PLIES_SHOWN: usize = 6;
/// A free move that gains fewer centipawns than this is no threat.
const SMALLEST_THREAT: i32 = 100;
/// Nor is a term below this many worth a mention.
const SMALLEST_FEATURE: i32 = 15;

pub fn hint(engine: &mut Engine, limits: Limits) -> String {
    let thinking = think(engine, limits, 1);
    format!("Try {}.", thinking.position.san(thinking.best().moves[0]))
}

pub fn explain(engine: &mut Engine, limits: Limits) -> String {
    let thinking = think(engine, limits, 3);
    let (position, value) = (thinking.position, thinking.best().value);
    let mut lines =
        vec![format!("{} ({value}).", assessment(value)), "Your best moves:".to_owned()];
    for line in &thinking.lines {
        let san = position.san(line.moves[0]);
        lines.push(format!("  {san:<7} {:>6}  {}", line.value, beginning(line, &position)));
    }
    lines.push(threat(engine, limits, value));
    lines.extend(features(&position));
    lines.join("\n")
}

fn think(engine: &mut Engine, limits: Limits, lines: usize) -> Thinking {
    analyse(engine, limits, lines).expect("advice is only asked for where there is a move")
}

fn beginning(line: &Variation, position: &Position) -> String {
    Line::from_moves(&line.moves[..line.moves.len().min(PLIES_SHOWN)]).to_text(position)
}

fn assessment(value: Value) -> String {
    let centipawns = match value {
        Value::Mate(moves) if moves > 0 => return format!("You can mate in {moves}"),
        Value::Mate(moves) => return format!("Rocada can mate in {}", -moves),
        Value::Centipawns(centipawns) => centipawns,
    };
    let degree = match centipawns.abs() {
        ..35 => return "The position is about level".to_owned(),
        35..80 => "slightly better",
        80..200 => "clearly better",
        200.. => "winning",
    };
    format!("{} {degree}", if centipawns > 0 { "You are" } else { "Rocada is" })
}

/// What the opponent would do with a free move.
fn threat(engine: &mut Engine, limits: Limits, value_now: Value) -> String {
    if engine.game_mut().pass().is_err() {
        return "You are in check, which comes before any other threat.".to_owned();
    }
    let thinking = analyse(engine, limits, 1);
    engine.game_mut().undo();
    let is_threat = |thinking: &Thinking| {
        let value = thinking.best().value;
        matches!(value, Value::Mate(1..))
            || value.centipawns() + value_now.centipawns() >= SMALLEST_THREAT
    };
    match thinking.filter(is_threat) {
        Some(thinking) => {
            let line = thinking.best();
            let moves = beginning(line, &thinking.position);
            format!("The threat, if you could pass: {moves} ({}).", -line.value)
        }
        None => "Rocada has no serious threat.".to_owned(),
    }
}

/// The largest terms of the classical evaluation.
fn features(position: &Position) -> Vec<String> {
    let breakdown = classical::breakdown(position);
    let lead = |term| breakdown.lead(term, position.side_to_move());
    let mut leads: Vec<_> =
        Term::ALL.into_iter().filter_map(|term| Some((advantage(term)?, lead(term)))).collect();
    leads.retain(|(_, lead)| lead.abs() >= SMALLEST_FEATURE);
    leads.sort_by_key(|(_, lead)| Reverse(lead.abs()));
    if leads.is_empty() {
        return vec!["Neither side leads in material, activity, king safety or pawns.".to_owned()];
    }
    let sentences = leads.into_iter().take(3).map(|(advantage, lead)| {
        let owner = if lead > 0 { "You have" } else { "Rocada has" };
        format!("{owner} {advantage} ({}).", Value::Centipawns(lead))
    });
    sentences.collect()
}

/// What it means to lead in a term, for those that a player can see on the board.
fn advantage(term: Term) -> Option<&'static str> {
    Some(match term {
        Term::Material => "more material",
        Term::Placement => "the better placed pieces",
        Term::Mobility => "the more active pieces",
        Term::SquareControl => "control of more squares",
        Term::Protection => "the better protected pieces",
        Term::HangingPieces => "fewer pieces under attack",
        Term::KingSafety => "the safer king",
        Term::PawnStructure => "the sounder pawns",
        Term::PassedPawns => "the more dangerous passed pawns",
        Term::Tempo | Term::Drawishness => return None,
    })
}
