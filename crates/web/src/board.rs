//! Games, positions and moves as the page passes and draws them. A move goes by its SAN.

use rocada::chess::{Color, GameInstance, Move, Position, Variant};
use rocada::internal::move_number;
use rocada::openings::Opening;
use rocada::review::Evaluation;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Answer, in_words};

const PASS: &str = "--";

/// A start, and the moves from there.
#[derive(Deserialize)]
pub struct Moves {
    start: String,
    chess960: bool,
    moves: Vec<String>,
}

impl Moves {
    pub fn replay(&self) -> Answer<GameInstance> {
        let variant = if self.chess960 { Variant::Chess960 } else { Variant::Standard };
        let start = Position::from_fen(&self.start, variant).map_err(in_words)?;
        play_all(GameInstance::new(start, variant), &self.moves)
    }
}

pub fn play_all(mut game: GameInstance, moves: &[String]) -> Answer<GameInstance> {
    for san in moves {
        let played = if san == PASS { game.pass() } else { game.play_text(san).map(drop) };
        played.map_err(|why| format!("cannot play {san}: {why}"))?;
    }
    Ok(game)
}

pub fn color(color: Color) -> &'static str {
    color.pick("white", "black")
}

/// The game's current position, with all that the board needs to show it and to take a move.
pub fn view(game: &GameInstance) -> Value {
    let (position, variant) = (game.position(), game.variant());
    let last = game.history().next_back().filter(|&(_, mv)| mv != Move::NULL);
    let legal: Vec<_> =
        position.legal_moves().iter().map(|&mv| step(position, mv, variant)).collect();
    let outcome = game.outcome().map(
        |outcome| json!({ "winner": outcome.winner().map(color), "text": outcome.to_string() }),
    );
    json!({
        "fen": position.to_fen(),
        "turn": color(position.side_to_move()),
        "check": position.is_check(),
        "last": last.map(|(before, mv)| step(before, mv, variant)),
        "legal": legal,
        "outcome": outcome,
        "opening": Opening::of_game(game).map(|opening| opening.to_string()),
    })
}

/// One move. To castle, the king may be put on `to` or on `rook`.
pub fn step(position: &Position, mv: Move, variant: Variant) -> Value {
    let coordinates = mv.coordinates(variant);
    json!({
        "san": position.san(mv),
        "number": move_number(position),
        "from": coordinates[..2],
        "to": coordinates[2..4],
        "rook": mv.is_castling().then(|| mv.to().to_string()),
        "promotion": mv.promotion().map(|role| role.to_string()),
    })
}

pub fn steps(start: &Position, moves: &[Move], variant: Variant) -> Vec<Value> {
    let mut position = *start;
    let play = |&mv| {
        let next = position.play(mv);
        step(&std::mem::replace(&mut position, next), mv, variant)
    };
    moves.iter().map(play).collect()
}

pub fn score(evaluation: Evaluation) -> Value {
    let text = match evaluation {
        Evaluation::Checkmate { winner } => winner.pick("1-0", "0-1").to_owned(),
        Evaluation::ForWhite(value) => value.to_string(),
    };
    json!({ "text": text, "chances": evaluation.chances(Color::White) })
}
