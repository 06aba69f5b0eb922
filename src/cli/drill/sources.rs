//! From the games or the lines of a file to puzzles.

use std::collections::BTreeSet;
use std::io;

use super::Drill;
use crate::chess::{Color, GameInstance, Move, Variant};
use crate::cli::epd::{Problem, ProblemError};
use crate::cli::files::positions::{self, Row};
use crate::cli::files::{Input, ReadingArgs, holds_games};
use crate::engine::Engine;
use crate::formats::excerpt;
use crate::formats::pgn::{Entry, Game, GameError, LegalPart};
use crate::review::{Player, Puzzle};
use crate::search::Limits;

/// A name that is in this many games from the start of a file is its owner's.
const GAMES_TO_FIND_THE_OWNER: usize = 20;

/// A game or a line, or why it is refused.
pub type Sources = Box<dyn Iterator<Item = Result<Source, String>> + Send>;

pub enum Source {
    Game { number: u64, game: Box<Game>, sides: Vec<Color> },
    Position { name: String, game: Box<GameInstance>, best: Vec<Move>, avoid: Vec<Move> },
}

/// The puzzles of one source.
pub struct Set {
    pub origin: String,
    pub puzzles: Vec<Puzzle>,
}

impl Source {
    pub fn set(self, engine: &mut Engine, limits: Limits) -> Set {
        match self {
            Self::Game { number, game, sides } => {
                let origin = match Color::ALL.map(|side| name_of(&game, side)) {
                    [Some(white), Some(black)] => format!("game {number}, {white} - {black}"),
                    _ => format!("game {number}"),
                };
                Set { origin, puzzles: Puzzle::of_game(engine, &game, &sides, limits) }
            }
            Self::Position { name, game, best, avoid } => {
                let puzzle = Puzzle::of_position(engine, *game, [&best, &avoid], limits);
                Set { origin: name, puzzles: puzzle.into_iter().collect() }
            }
        }
    }
}

pub fn read(drill: &Drill, mut input: Input, variant: Variant) -> io::Result<Sources> {
    let reading = drill.reading;
    if holds_games(&drill.file, &mut input)? {
        return Ok(games(input, reading, drill.player.clone()));
    }
    Ok(Box::new(positions::Reader::new(input, variant, reading.language).map(move |entry| {
        let positions::Entry { line_number, row } = entry.map_err(|error| error.to_string())?;
        let source = row.map_err(Into::into).and_then(|row| position(row, line_number, reading));
        source.map_err(|error| format!("line {line_number}: {error}"))
    })))
}

fn position(row: Row, line_number: u64, reading: ReadingArgs) -> Result<Source, ProblemError> {
    let (name, position, best, avoid) = match Problem::new(&row, line_number, reading.language) {
        Ok(it) => (excerpt(&it.name), it.position, it.best_moves, it.moves_to_avoid),
        Err(ProblemError::NoQuestion) => {
            (format!("line {line_number}"), *row.pasted.game.position(), Vec::new(), Vec::new())
        }
        Err(error) => return Err(error),
    };
    let game = Some(row.pasted.game).filter(|game| *game.position() == position);
    let game = game.unwrap_or_else(|| GameInstance::new(position, position.variant()));
    Ok(Source::Position { name, game: Box::new(game), best, avoid })
}

fn games(input: Input, reading: ReadingArgs, player: Option<Player>) -> Sources {
    let mut games = reading.games(input).with_legal_parts().flat_map(move |entry| match entry {
        Ok((entry, legal_part)) => readable(entry, legal_part, reading),
        Err(error) => vec![Err(error.to_string())],
    });
    let first: Vec<_> = games.by_ref().take(GAMES_TO_FIND_THE_OWNER).collect();
    let is_named = player.is_some();
    let player = player.or_else(|| owner(first.iter().flatten().map(|(_, game)| game)));
    Box::new(first.into_iter().chain(games).map(move |entry| {
        let (number, game) = entry?;
        let sides = match player.as_ref().map(|player| player.side_in(&game)) {
            Some(Ok(side)) if is_named || side.is_some() => side.into_iter().collect(),
            Some(Err(error)) if is_named => return Err(format!("game {number}: {error}")),
            _ => people(&game),
        };
        Ok(Source::Game { number, game: Box::new(game), sides })
    }))
}

/// A game with an illegal move gives its fault, and then the moves before it.
fn readable(
    Entry { number, line_number, text, game }: Entry,
    legal_part: Option<LegalPart>,
    reading: ReadingArgs,
) -> Vec<Result<(u64, Game), String>> {
    match game {
        Ok(game) if game.main_line.plies.is_empty() => Vec::new(),
        Ok(game) => vec![Ok((number, game))],
        Err(GameError::OnlyComments) => Vec::new(),
        Err(error) => {
            let why = reading.explain(&error, &text);
            let fault = Err(format!("game {number} (line {line_number}): {why}"));
            [fault].into_iter().chain(legal_part.map(|part| Ok((number, part.game)))).collect()
        }
    }
}

fn name_of(game: &Game, side: Color) -> Option<String> {
    game.tag(&side.to_string())
        .filter(|name| !["", "?"].contains(&name.trim()))
        .map(|it| excerpt(&it))
}

/// The one person who plays in all of `games`.
fn owner<'a>(games: impl Iterator<Item = &'a Game>) -> Option<Player> {
    let names = |game| people(game).into_iter().filter_map(|side| name_of(game, side)).collect();
    let named = games.map(names).filter(|names: &BTreeSet<_>| !names.is_empty());
    let common = named.reduce(|common, names| &common & &names)?;
    Player::named(common.first().filter(|_| common.len() == 1)?)
}

/// The sides that Rocada did not play, and that an earlier review did not leave out.
fn people(game: &Game) -> Vec<Color> {
    let was_reviewed = |side: Color| game.tag(&format!("{side}Accuracy")).is_some();
    let is_person = |&side: &Color| {
        name_of(game, side).as_deref() != Some("Rocada")
            && (was_reviewed(side) || !was_reviewed(!side))
    };
    Color::ALL.into_iter().filter(is_person).collect()
}
