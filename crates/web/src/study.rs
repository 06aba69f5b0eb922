//! A game with its variations. The page keeps it as PGN, so an edit loses nothing else in it.

use rocada::chess::{Move, Position, Variant};
use rocada::formats::pgn::{Game, Line, Nag, Note, Ply, Reader};
use rocada::internal::move_number;
use serde_json::{Value, json};

use crate::heading::{heading, known_tag};
use crate::{Answer, in_words};

pub fn read(pgn: &str) -> Answer<Game> {
    let entry = Reader::new(pgn.as_bytes()).next().ok_or("there is no game")?;
    entry.map_err(in_words)?.game.map_err(in_words)
}

/// A move's `id` counts the moves that are written before it, in any line.
pub fn describe(game: &Game) -> Value {
    let player =
        |name, rating| json!({ "name": known_tag(game, name), "rating": known_tag(game, rating) });
    let mut study = json!({
        "pgn": game.to_string(),
        "start": game.start.to_fen(),
        "chess960": game.variant == Variant::Chess960,
        "white": player("White", "WhiteElo"),
        "black": player("Black", "BlackElo"),
        "heading": heading(game),
    });
    // `json!` would copy the whole tree.
    study["line"] = describe_line(&game.main_line, game.start, &mut 0);
    study
}

fn describe_line(line: &Line, mut position: Position, next_id: &mut usize) -> Value {
    let mut plies = Vec::new();
    for ply in &line.plies {
        let mut described = json!({
            "id": *next_id,
            "san": position.san(ply.mv),
            "number": move_number(&position),
            "mark": ply.mark().and_then(Nag::suffix),
            "signs": signs(ply),
            "comment": prose(&ply.notes),
        });
        *next_id += 1;
        described["variations"] =
            variations(ply).map(|line| describe_line(line, position, next_id)).collect();
        plies.push(described);
        position = match ply.mv {
            Move::NULL => position.pass().expect("a game has no pass in check"),
            mv => position.play(mv),
        };
    }
    let mut described = json!({ "comment": prose(&line.introduction) });
    described["plies"] = plies.into();
    described
}

/// The glyphs other than the move's mark. One without a sign that common fonts have is a number.
fn signs(ply: &Ply) -> String {
    let nags = ply.notes.iter().filter_map(|note| match note {
        Note::Nag(nag) if nag.suffix().is_none() => Some(nag),
        _ => None,
    });
    let written = nags.map(|nag| nag.sign().map_or_else(|| format!("${}", nag.0), str::to_owned));
    written.collect::<Vec<_>>().join(" ")
}

/// The comments, without the commands such as `[%clk 0:03:00]` that are meant for programs.
fn prose(notes: &[Note]) -> String {
    let words = notes.iter().filter_map(Note::comment).flat_map(|comment| {
        let mut parts = comment.split("[%");
        let first = parts.next();
        first.into_iter().chain(parts.map(|part| part.split_once(']').map_or(part, |it| it.1)))
    });
    words.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

pub fn variations(ply: &Ply) -> impl Iterator<Item = &Line> {
    ply.notes.iter().filter_map(|note| match note {
        Note::Variation(line) => Some(line),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn signs_stand_beside_the_mark() {
        let ply = &describe(&read("1. e4! ± $146 $99 $14 $23 $246").unwrap())["line"]["plies"][0];
        assert_eq!([&ply["mark"], &ply["signs"]], ["!", "± N $99 += ⊙ $246"]);
    }

    #[test]
    fn commands_for_programs_are_not_shown() {
        let game = read("1. e4 { [%clk 0:03:00] good\n[%eval 0.3] move } -- 2. d4").unwrap();
        let plies = &describe(&game)["line"]["plies"];
        assert_eq!(plies[0]["comment"], "good move");
        assert_eq!([&plies[1]["san"], &plies[2]["number"]], ["--", "2."]);
    }
}
