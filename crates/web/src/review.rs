//! The library's coach. Reviews, puzzles and a player's record go by the library's own JSON.

use rocada::chess::Color;
use rocada::engine::Engine;
use rocada::formats::pgn::{Game, Note};
use rocada::review::{self, PlayerRecord, Puzzle, Review};
use rocada::search::Limits;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Answer, board, in_words, study};

/// For each position. Nodes, unlike time, give every device the same review.
const NODES: u64 = 60_000;
/// Each part starts from an empty table, so a review that is taken up again ends the same.
const PLIES_IN_A_PART: usize = 16;
const MISFIT: &str = "the review is of other moves";

/// Reviews `game` backwards, and shows each part for the page to keep. `done` has the parts that
/// an earlier call showed.
pub fn game(
    engine: &mut Engine,
    mut game: Game,
    done: Value,
    show: &mut dyn FnMut(Value),
) -> Value {
    review::remove_annotations(&mut game);
    // The user may go on editing the variations, so they are always taken from the saved game.
    for ply in &mut game.main_line.plies {
        ply.notes.retain(|note| !matches!(note, Note::Variation(_)));
    }
    let mut review = Review::from_json(&game, &json!({ "moves": done })).unwrap_or_default();
    let (mut rest, mut count) = (game.clone(), review.moves.len());
    loop {
        rest.main_line.plies.truncate(game.main_line.plies.len() - count);
        if rest.main_line.plies.is_empty() {
            break;
        }
        let on_move = || {
            count += 1;
            show(json!({ "done": count }));
        };
        let limits = Limits::nodes(NODES);
        let part =
            Review::of_last_plies(engine, rest.replay(), PLIES_IN_A_PART, None, limits, on_move);
        show(json!({ "done": count, "part": part.to_json(&rest)["moves"].take() }));
        review.moves.splice(0..0, part.moves);
    }
    review.read_clocks(&game);
    let mut report = review.to_json(&game);
    review.annotate(&mut game);
    report["pgn"] = game.to_string().into();
    report
}

/// A saved game with its review.
#[derive(Deserialize)]
pub struct Reviewed {
    pgn: String,
    review: Value,
    /// The player's, where that matters.
    #[serde(default)]
    side: String,
}

impl Reviewed {
    fn read(&self) -> Answer<(Game, Review)> {
        let game = study::read(&self.pgn)?;
        let review = Review::from_json(&game, &self.review).ok_or(MISFIT)?;
        Ok((game, review))
    }

    fn side(&self) -> Answer<Color> {
        let is_named = |&side: &Color| board::color(side) == self.side;
        Color::ALL.into_iter().find(is_named).ok_or("no side is named".to_owned())
    }

    pub fn puzzles(&self) -> Answer {
        let (game, review) = self.read()?;
        Ok(review.puzzles(&game, self.side()?).iter().map(Puzzle::to_json).collect())
    }

    /// Returns the record with this game in it, and how many puzzles the game has.
    pub fn add_to(&self, record: &mut PlayerRecord) -> Answer {
        let ((game, review), side) = (self.read()?, self.side()?);
        record.add(&game, &review, side);
        Ok(json!({ "record": record.to_json(), "puzzles": review.puzzles(&game, side).len() }))
    }

    /// The review, with the notes that the game has now.
    pub fn report(&self) -> Answer {
        let (mut game, review) = self.read()?;
        review::remove_annotations(&mut game);
        Ok(review.to_json(&game))
    }
}

/// The second try at `ply`, of which `reviewed` is the review.
pub fn retry(pgn: &str, ply: usize, reviewed: Value) -> Answer {
    let mut game = study::read(pgn)?;
    game.main_line.plies.truncate(ply + 1);
    let review = Review::from_json(&game, &json!({ "moves": [reviewed] })).ok_or(MISFIT)?;
    Ok(review.retry(&game, ply).ok_or("that move is no error")?.to_json())
}

pub fn attempt(engine: &mut Engine, puzzle: &Value, san: &str) -> Answer {
    let puzzle = Puzzle::from_json(puzzle).ok_or("there is no puzzle")?;
    let mv = puzzle.game.position().parse_move(san).map_err(in_words)?;
    let step = puzzle.attempt(engine, mv, Limits::nodes(NODES)).ok_or("the move is illegal")?;
    Ok(step.to_json(puzzle.game.variant()))
}
