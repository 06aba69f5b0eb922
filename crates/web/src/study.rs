//! A game with its variations. The page keeps it as PGN, so an edit loses nothing else in it.

use rocada::chess::{Move, Position, Variant};
use rocada::formats::pgn::{Game, Line, Nag, Note, Ply, Reader, move_number};
use serde_json::{Value, json};

use crate::{Answer, in_words};

pub fn read(pgn: &str) -> Answer<Game> {
    let entry = Reader::new(pgn.as_bytes()).next().ok_or("there is no game")?;
    entry.map_err(in_words)?.game.map_err(in_words)
}

pub fn describe(game: &Game) -> Value {
    let known = |name| game.tag(name).filter(|value| !matches!(value.trim(), "" | "?" | "-"));
    let player = |name, rating| json!({ "name": known(name), "rating": known(rating) });
    json!({
        "pgn": game.to_string(),
        "start": game.start.to_fen(),
        "chess960": game.variant == Variant::Chess960,
        "white": player("White", "WhiteElo"),
        "black": player("Black", "BlackElo"),
        "result": game.result.to_string(),
        "line": describe_line(&game.main_line, game.start),
    })
}

fn describe_line(line: &Line, mut position: Position) -> Value {
    let mut plies = Vec::new();
    for ply in &line.plies {
        let others: Vec<_> = variations(ply).map(|line| describe_line(line, position)).collect();
        plies.push(json!({
            "san": position.san(ply.mv),
            "number": move_number(&position),
            "mark": ply.mark().and_then(Nag::suffix),
            "comment": prose(&ply.notes),
            "variations": others,
        }));
        position = match ply.mv {
            Move::NULL => position.pass().expect("a game has no pass in check"),
            mv => position.play(mv),
        };
    }
    json!({ "comment": prose(&line.introduction), "plies": plies })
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

fn variations(ply: &Ply) -> impl Iterator<Item = &Line> {
    ply.notes.iter().filter_map(|note| match note {
        Note::Variation(line) => Some(line),
        _ => None,
    })
}

/// Whether `line`, or an alternative to its first move, begins with `mv`.
fn offers(line: &Line, mv: Move) -> bool {
    let first = line.plies.first();
    first.is_some_and(|ply| ply.mv == mv || variations(ply).any(|other| offers(other, mv)))
}

fn variation_for(ply: &mut Ply, mv: Move) -> Option<&mut Line> {
    ply.notes.iter_mut().find_map(|note| match note {
        Note::Variation(line) if offers(line, mv) => Some(line),
        _ => None,
    })
}

/// How many of `moves` the line itself begins with.
fn shared_plies(line: &Line, moves: &[Move]) -> usize {
    line.plies.iter().zip(moves).take_while(|&(ply, &mv)| ply.mv == mv).count()
}

/// Adds those of `moves` that are new: at the end of a line, or else as a variation.
pub fn add(line: &mut Line, moves: &[Move]) {
    let shared = shared_plies(line, moves);
    let rest @ &[next, ..] = &moves[shared..] else { return };
    let Some(ply) = line.plies.get_mut(shared) else {
        return line.plies.extend(Line::from_moves(rest).plies);
    };
    match variation_for(ply, next) {
        Some(variation) => add(variation, rest),
        None => ply.notes.push(Note::Variation(Line::from_moves(rest))),
    }
}

/// Removes the last of `moves` and all that follows it. Its first alternative takes its place.
pub fn cut(line: &mut Line, moves: &[Move]) {
    let shared = shared_plies(line, moves);
    if let rest @ &[next, ..] = &moves[shared..] {
        let Some(ply) = line.plies.get_mut(shared) else { return };
        if let Some(variation) = variation_for(ply, next) {
            cut(variation, rest);
        }
        ply.notes.retain(|note| !matches!(note, Note::Variation(line) if line.plies.is_empty()));
    } else if let Some(place) = shared.checked_sub(1) {
        let removed = line.plies.split_off(place);
        let mut others = variations(&removed[0]).filter(|other| !other.plies.is_empty()).cloned();
        if let Some(mut heir) = others.next() {
            heir.plies[0].notes.splice(0..0, heir.introduction);
            heir.plies[0].notes.extend(others.map(Note::Variation));
            line.plies.extend(heir.plies);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(pgn: &str, edit: fn(&mut Line, &[Move]), path: &str) -> String {
        let mut game = read(pgn).unwrap();
        edit(&mut game.main_line, read(path).unwrap().replay().moves());
        game.to_string().trim_end_matches([' ', '*', '\n']).to_owned()
    }

    #[test]
    fn a_new_move_ends_its_line_or_starts_a_variation() {
        let pgn = "1. e4 e5 (1... c5 (1... e6))";
        assert_eq!(edited(pgn, add, "e4 c5"), pgn);
        assert_eq!(edited(pgn, add, "e4 e5 Nf3"), "1. e4 e5 (1... c5 (1... e6)) 2. Nf3");
        assert_eq!(edited(pgn, add, "e4 e6 d4"), "1. e4 e5 (1... c5 (1... e6 2. d4))");
        assert_eq!(edited("1. e4 { mine }", add, "d4 d5"), "1. e4 { mine } (1. d4 d5)");
    }

    #[test]
    fn a_cut_takes_only_the_move_and_its_sequel() {
        let pgn = "1. e4 e5 (1... c5 2. Nf3) (1... e6) 2. d4";
        assert_eq!(edited(pgn, cut, "e4 c5 Nf3"), "1. e4 e5 (1... c5) (1... e6) 2. d4");
        assert_eq!(edited(pgn, cut, "e4 c5"), "1. e4 e5 (1... e6) 2. d4");
        assert_eq!(edited(pgn, cut, "e4 e5"), "1. e4 c5 (1... e6) 2. Nf3");
        assert_eq!(edited(pgn, cut, "d4"), pgn);
    }

    #[test]
    fn commands_for_programs_are_not_shown() {
        let game = read("1. e4 { [%clk 0:03:00] good\n[%eval 0.3] move } -- 2. d4").unwrap();
        let plies = &describe(&game)["line"]["plies"];
        assert_eq!(plies[0]["comment"], "good move");
        assert_eq!([&plies[1]["san"], &plies[2]["number"]], ["--", "2."]);
    }
}
