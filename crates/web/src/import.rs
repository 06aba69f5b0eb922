//! What a user pastes or opens: games in PGN, or positions, one on each line.

use rocada::chess::{Language, Variant};
use rocada::formats::pgn::{Game, GameError, Reader};
use rocada::internal::{FirstLine, Pasted, Text, says_nothing};
use serde_json::{Value, json};

use crate::heading::heading;
use crate::{Answer, envelope, in_words, rules};

/// A longer list would keep the page waiting, and nobody could choose from it.
const MOST_GAMES: usize = 1000;

/// Lists the games in `bytes`, of any encoding: each with its PGN, or with what is wrong with it.
/// A game with an illegal move has its PGN up to there, and a `fault`.
pub fn open(bytes: &[u8]) -> Value {
    envelope(list(bytes))
}

fn list(bytes: &[u8]) -> Answer {
    let lines = || {
        let mut text = Text::new(bytes);
        let lines = std::iter::from_fn(move || text.next_line().ok()?).flatten();
        lines.filter(|line| !says_nothing(line))
    };
    let first_line = lines().next().map(|line| FirstLine::of(&line));
    let mut games: Vec<Value> = if first_line == Some(FirstLine::Position) {
        lines().take(MOST_GAMES + 1).map(|line| entry(position(&line))).collect()
    } else {
        let games = Reader::new(bytes).with_legal_parts().filter_map(|read| {
            Some(match read.map(|(entry, part)| (entry.game, part)) {
                Ok((Err(GameError::OnlyComments), _)) => return None,
                Ok((Err(fault), Some(part))) => {
                    let mut listed = entry(Ok(part.into_game()));
                    listed["fault"] = in_words(fault).into();
                    listed
                }
                Ok((game, _)) => entry(game.map_err(in_words)),
                Err(error) => entry(Err(in_words(error))),
            })
        });
        games.take(MOST_GAMES + 1).collect()
    };
    let has_more = games.len() > MOST_GAMES;
    games.truncate(MOST_GAMES);
    if games.is_empty() {
        return Err("there is no game or position in it".to_owned());
    }
    Ok(json!({ "games": games, "hasMore": has_more }))
}

fn position(line: &str) -> Answer<Game> {
    let pasted = Pasted::parse(line, Variant::Standard, Language::ENGLISH).map_err(in_words)?;
    Ok(rules::record(&pasted.game, Vec::new()))
}

fn entry(game: Answer<Game>) -> Value {
    match game {
        Ok(game) => json!({ "heading": heading(&game), "pgn": game.to_string() }),
        Err(error) => json!({ "error": error }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(bytes: &[u8]) -> Value {
        open(bytes)["result"]["games"].take()
    }

    #[test]
    fn a_position_is_told_from_a_game() {
        let fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
        for text in [fen.to_owned(), format!("\nFEN: {fen}\r\n"), format!("[FEN \"{fen}\"]")] {
            assert_eq!(games(text.as_bytes())[0]["heading"]["opening"], fen, "{text}");
        }
        assert_eq!(games(b"startpos moves e2e4")[0]["pgn"], "1. e4 *\n");
        assert_eq!(games(b"1. e4 1/2-1/2")[0]["pgn"], "1. e4 1/2-1/2\n");
        assert!(games(b"4k3/8/8/8/8/4P3/4K3 w")[0]["error"].as_str().unwrap().contains("ranks"));
        assert_eq!(open(b" \n")["error"], "there is no game or position in it");
    }

    #[test]
    fn a_faulty_game_does_not_hide_the_others() {
        let games = games(b"1. e5 *\n\n[White \"H\xfcbner\"]\n[Black \"R\xe9ti\"]\n\n1. e4 1-0");
        assert_eq!(games[0]["error"], "cannot play 1. e5: no pawn can move to e5");
        assert_eq!(games[1]["heading"]["white"], "Hübner");
    }

    #[test]
    fn a_game_opens_up_to_its_illegal_move_and_says_so() {
        let game = &games(include_bytes!("../../../tests/cli/cases/false-last-move.pgn"))[0];
        assert!(game["fault"].as_str().unwrap().starts_with("cannot play 51... Ke5"), "{game}");
        let opened = crate::study::read(game["pgn"].as_str().unwrap()).unwrap();
        assert_eq!(opened.main_line.plies.len(), 3);
        assert_eq!(games(b"1. e4 *")[0].get("fault"), None);
    }

    #[test]
    fn a_long_file_is_cut_short_and_says_so() {
        let opened = &open("1. e4 *\n\n".repeat(MOST_GAMES + 1).as_bytes())["result"];
        assert_eq!(opened["games"].as_array().unwrap().len(), MOST_GAMES);
        assert_eq!(opened["hasMore"], true);
    }
}
