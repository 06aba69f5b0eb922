//! Questions that need no search, and so are answered at once on the page's own thread.

use rocada::chess::{Color, GameInstance, Position, Variant};
use rocada::formats::pgn::{Game, GameResult, Line, Note, Tag};
use rocada::internal::human::{HIGHEST_ELO, LOWEST_ELO};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::board::{self, Moves};
use crate::review::{self, Reviewed};
use crate::{Answer, edit, envelope, in_words, study};

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Question {
    Ratings,
    Start {
        number: u32,
    },
    View {
        game: Moves,
    },
    Move {
        game: Moves,
        text: String,
    },
    /// Whether the side that is not to move would win on time.
    CouldMate {
        game: Moves,
    },
    Record {
        game: Moves,
        tags: Vec<(String, String)>,
        seconds_left: Vec<u32>,
    },
    Study {
        pgn: String,
    },
    Add {
        pgn: String,
        path: Vec<String>,
    },
    Cut {
        pgn: String,
        id: usize,
    },
    /// The PGN of a game with its review written into it.
    Annotated {
        pgn: String,
        review: String,
    },
    Report(Reviewed),
    Retry {
        pgn: String,
        ply: usize,
        #[serde(rename = "move")]
        reviewed: Value,
    },
}

/// Answers a question in JSON with `{"result": …}` or `{"error": "…"}`.
pub fn answer(question: &[u8]) -> Value {
    envelope(serde_json::from_slice(question).map_err(in_words).and_then(Question::answer))
}

impl Question {
    fn answer(self) -> Answer {
        Ok(match self {
            Self::Ratings => json!({ "lowest": LOWEST_ELO, "highest": HIGHEST_ELO }),
            Self::Start { number } => Position::chess960(number, number).to_fen().into(),
            Self::View { game } => board::view(&game.replay()?),
            Self::Move { game, text } => {
                let position = *game.replay()?.position();
                position.san(position.parse_move(&text).map_err(in_words)?).into()
            }
            Self::CouldMate { game } => {
                let position = *game.replay()?.position();
                position.has_mating_material(!position.side_to_move()).into()
            }
            Self::Record { game, tags, seconds_left } => {
                let tags = tags.iter().map(|(name, value)| Tag::new(name, value)).collect();
                let mut game = record(&game.replay()?, tags);
                for (ply, seconds) in game.main_line.plies.iter_mut().zip(seconds_left) {
                    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60);
                    let clock = format!("[%clk {hours}:{minutes:02}:{:02}]", seconds % 60);
                    ply.notes.push(Note::Comment(clock));
                }
                study::describe(&game)
            }
            Self::Study { pgn } => study::describe(&study::read(&pgn)?),
            Self::Add { pgn, path } => {
                let mut game = study::read(&pgn)?;
                let played = board::play_all(GameInstance::new(game.start, game.variant), &path)?;
                edit::add(&mut game, played.moves());
                study::describe(&game)
            }
            Self::Cut { pgn, id } => {
                let mut game = study::read(&pgn)?;
                edit::cut(&mut game, id);
                study::describe(&game)
            }
            Self::Annotated { pgn, review } => {
                edit::annotated(&study::read(&pgn)?, study::read(&review)?).to_string().into()
            }
            Self::Report(reviewed) => reviewed.report()?,
            Self::Retry { pgn, ply, reviewed } => review::retry(&pgn, ply, reviewed)?,
        })
    }
}

/// The PGN of `game`. Its result is that of the `Result` tag.
pub fn record(game: &GameInstance, tags: Vec<Tag>) -> Game {
    let (start, variant) = (*game.start(), game.variant());
    let (main_line, result) = (Line::from_moves(game.moves()), GameResult::Unfinished);
    let mut record = Game { preamble: Vec::new(), tags, start, variant, main_line, result };
    let results = [GameResult::Win(Color::White), GameResult::Win(Color::Black), GameResult::Draw];
    let is_named = |result: &GameResult| record.tag("Result") == Some(result.to_string());
    record.result = results.into_iter().find(is_named).unwrap_or(result);
    if variant == Variant::Chess960 {
        record.set_tag("Variant", "Chess960");
    }
    if variant == Variant::Chess960 || start != Position::start() {
        record.set_tag("SetUp", "1");
        record.set_tag("FEN", &start.to_fen());
    }
    record
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ask(mut question: Value, fen: &str, chess960: bool, moves: &[&str]) -> Value {
        question["game"] = json!({ "start": fen, "chess960": chess960, "moves": moves });
        answer(question.to_string().as_bytes())
    }

    #[test]
    fn castling_names_the_squares_that_a_player_may_use() {
        let castling = |fen, chess960| {
            let last = &ask(json!({ "ask": "view" }), fen, chess960, &["O-O"])["result"]["last"];
            ["from", "to", "rook"].map(|key| last[key].as_str().unwrap().to_owned())
        };
        assert_eq!(castling("4k3/8/8/8/8/8/8/4K2R w K - 0 1", false), ["e1", "g1", "h1"]);
        assert_eq!(castling("4k3/8/8/8/8/8/8/5K1R w H - 0 1", true), ["f1", "h1", "h1"]);
    }

    #[test]
    fn a_typed_move_comes_back_as_san_or_with_its_fault() {
        let typed =
            |text| ask(json!({ "ask": "move", "text": text }), Position::START_FEN, false, &[]);
        assert_eq!(typed("g1f3")["result"], "Nf3");
        assert_eq!(typed("Nf4")["error"], "no knight can move to f4");
    }

    #[test]
    fn a_record_has_its_start_clocks_and_result() {
        let question =
            json!({ "ask": "record", "tags": [["Result", "0-1"]], "secondsLeft": [3725] });
        let fen = Position::chess960(0, 0).to_fen();
        let record = ask(question, &fen, true, &["e4"]);
        let pgn = record["result"]["pgn"].as_str().unwrap();
        assert!(pgn.ends_with("1. e4 { [%clk 1:02:05] } 0-1\n"), "{pgn}");
        let reread = study::read(pgn).unwrap();
        assert_eq!((reread.start.to_fen(), reread.variant), (fen, Variant::Chess960));
    }
}
