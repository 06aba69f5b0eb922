//! What tells one game from another in a list.

use rocada::chess::{Position, Variant};
use rocada::formats::pgn::{Game, Line};
use rocada::openings::Opening;
use serde_json::{Value, json};

/// How much of a game stands for an opening that has no name.
const OPENING_PLIES: usize = 6;

/// The value of a tag, unless it only says that it is unknown.
pub fn known_tag(game: &Game, name: &str) -> Option<String> {
    game.tag(name).filter(|value| !value.chars().all(|it| "?-. ".contains(it)))
}

pub fn heading(game: &Game) -> Value {
    let date = known_tag(game, "Date").or_else(|| known_tag(game, "UTCDate"));
    json!({
        "white": known_tag(game, "White"),
        "black": known_tag(game, "Black"),
        "date": date.as_deref().map(|date| date.trim_end_matches(['?', '.'])),
        "event": known_tag(game, "Event"),
        "opening": opening(game),
        "result": game.result.to_string(),
        "plies": game.main_line.plies.len(),
        "fingerprint": fingerprint(game),
    })
}

fn opening(game: &Game) -> String {
    let names = ["Opening", "Variation"].into_iter().filter_map(|name| known_tag(game, name));
    let mut name = names.collect::<Vec<_>>().join(", ");
    let mut code = known_tag(game, "ECO");
    if name.is_empty() {
        let known = Opening::of_game(&game.replay());
        name = known.map_or_else(|| beginning(game), |it| it.name.to_owned());
        code = code.or(known.map(|it| it.eco.to_owned()));
    }
    match code {
        Some(code) => format!("{code} {name}"),
        None => name,
    }
}

fn beginning(game: &Game) -> String {
    let moves: Vec<_> = game.main_line.plies.iter().take(OPENING_PLIES).map(|ply| ply.mv).collect();
    let text = Line::from_moves(&moves).to_text(&game.start);
    let is_usual_start = game.start == Position::start();
    if moves.is_empty() && !is_usual_start {
        game.start.to_fen()
    } else if game.variant == Variant::Chess960 {
        format!("Chess960: {text}")
    } else if !is_usual_start {
        format!("From a position: {text}")
    } else {
        text
    }
}

/// Changes with the start, the main line or the ending, and so says whether a review still fits.
/// It is stored, so it is FNV-1a over text, and owes nothing to the engine's own keys.
fn fingerprint(game: &Game) -> String {
    let moves = game.main_line.plies.iter().map(|ply| ply.mv.coordinates(game.variant));
    let ending = game.tag("Termination").unwrap_or_default();
    let text: String =
        [game.start.to_fen(), game.result.to_string(), ending].into_iter().chain(moves).collect();
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", text.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::study::read;

    fn field(pgn: &str, name: &str) -> Value {
        heading(&read(pgn).unwrap())[name].take()
    }

    #[test]
    fn the_opening_comes_from_the_tags_or_else_the_moves() {
        let moves = "1. e4 { mine } e5 (1... c5) 2. Nf3 Nc6 3. Bb5 a6 4. Ba4";
        assert_eq!(field(moves, "opening"), "C70 Ruy Lopez: Morphy Defense");
        let pgn = "[FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]\n1. e4";
        assert_eq!(field(pgn, "opening"), "From a position: 1. e4");
        let pgn = "[ECO \"B99\"]\n[Opening \"?\"]\n1. e4 c5";
        assert_eq!(field(pgn, "opening"), "B99 Sicilian Defense");
        let tags = "[ECO \"C70\"]\n[Opening \"Spanish\"]\n[Variation \"Morphy\"]";
        assert_eq!(field(&format!("{tags}\n{moves}"), "opening"), "C70 Spanish, Morphy");
    }

    #[test]
    fn a_date_has_only_its_known_parts() {
        assert_eq!(field("[Date \"1851.??.??\"]\n1. e4", "date"), "1851");
        assert_eq!(field("[Date \"????.??.??\"]\n1. e4", "date"), Value::Null);
    }

    #[test]
    fn notes_do_not_change_the_fingerprint() {
        let of = |pgn| field(pgn, "fingerprint");
        assert_eq!(of("1. e4 e5"), of("1. e4! { mine } e5 (1... c5)"));
        assert_ne!(of("1. e4 e5"), of("1. e4 --"));
        assert_ne!(of("1. e4 e5"), of("1. e4 e5 1-0"));
    }
}
