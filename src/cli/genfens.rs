//! `rocada genfens`: openings for OpenBench's data generation.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::Args;
use rand::prelude::*;

use super::Failure;
use super::files::{Files, Input, ReadingArgs, holds_games};
use super::search_args::OptionArgs;
use crate::chess::{GameInstance, Position, Variant};
use crate::engine::{Engine, Task, Value};
use crate::formats::epd::Record;
use crate::formats::lines::says_nothing;
use crate::formats::paths;
use crate::formats::pgn::GameError;
use crate::search::Limits;

const PLIES_FROM_START: u8 = 8;
const PLIES_FROM_BOOK: u8 = 2;
/// An opening is kept if a search of this many nodes finds it no more lopsided than this.
const JUDGING_NODES: u64 = 3000;
const GREATEST_CENTIPAWNS: i32 = 200;
/// After this many lopsided tries the start itself must be lopsided, and is used as it is.
const TRIES: usize = 100;

/// Print random openings, for OpenBench's data generation
///
/// Each is a few random moves from a position of the book, or from the starting position, that
/// leave the game undecided. The same words always give the same openings.
#[derive(Args)]
#[command(after_help = r#"Examples:
  rocada "genfens 4 seed 7 book None" quit
  rocada genfens 4 seed 7 book openings.epd plies 3"#)]
pub struct Genfens {
    /// How many openings to print
    count: usize,
    /// Pairs of words: seed N, book FILE (EPD, PGN or None), plies N, variant chess960
    settings: Vec<OsString>,
}

/// OpenBench passes the whole command as one argument and `quit` as another.
pub fn split_openbench_form(arguments: Vec<OsString>) -> Vec<OsString> {
    match &arguments[..] {
        [program, command, rest @ ..] if rest.iter().all(|word| word == "quit") => {
            let command = paths::escape(command.as_encoded_bytes());
            if !command.starts_with("genfens ") {
                return arguments;
            }
            let words = command.split_whitespace().map(OsString::from);
            [program.clone()].into_iter().chain(words).collect()
        }
        _ => arguments,
    }
}

impl Genfens {
    pub fn run(self) -> Result<(), Failure> {
        let words = self.settings.iter().map(|word| paths::escape(word.as_encoded_bytes()));
        let settings = Settings::parse(&words.collect::<Vec<_>>())?;
        let mut random = StdRng::seed_from_u64(settings.seed);
        let book = match &settings.book {
            Some(path) => sample_book(path, self.count.max(1), settings.variant, &mut random)?,
            None => Vec::new(),
        };
        let usual_plies = if book.is_empty() { PLIES_FROM_START } else { PLIES_FROM_BOOK };
        let plies = settings.plies.unwrap_or(usual_plies);

        let (mut engine, mut book) = (Engine::new(), book.into_iter().cycle());
        for _ in 0..self.count {
            let start =
                book.next().unwrap_or_else(|| first_position(settings.variant, &mut random));
            let opening = (0..TRIES)
                .filter_map(|_| random_walk(start, plies, &mut random))
                .find(|&opening| is_undecided(&mut engine, opening));
            writeln!(io::stdout(), "info string genfens {}", opening.unwrap_or(start).to_fen())?;
        }
        Ok(())
    }
}

#[derive(Default)]
struct Settings {
    seed: u64,
    book: Option<PathBuf>,
    plies: Option<u8>,
    variant: Variant,
}

impl Settings {
    fn parse(words: &[String]) -> Result<Self, Failure> {
        let mut settings = Self::default();
        for pair in words.chunks(2) {
            match (pair[0].as_str(), pair.get(1).map(String::as_str)) {
                ("seed", Some(seed)) => settings.seed = number("seed", seed)?,
                ("plies", Some(plies)) => settings.plies = Some(number("plies", plies)?),
                ("book", Some(path)) => {
                    settings.book = (path != "None").then(|| paths::from_text(path))
                }
                ("variant", Some("chess960")) => settings.variant = Variant::Chess960,
                _ => {
                    return Err(Failure::Usage(format!(
                        "{}: expected seed N, book FILE, plies N or variant chess960",
                        pair.join(" ")
                    )));
                }
            }
        }
        Ok(settings)
    }
}

fn number<N: FromStr<Err: std::fmt::Display>>(name: &str, text: &str) -> Result<N, Failure> {
    text.parse().map_err(|error| Failure::Usage(format!("{name} {text}: {error}")))
}

/// Up to `count` positions that have a move: those of an EPD book, or the last of each game.
fn sample_book(
    path: &Path,
    count: usize,
    variant: Variant,
    random: &mut StdRng,
) -> Result<Vec<Position>, Failure> {
    let mut text = Files::new(Some(path), &OptionArgs::default())?.open(&ReadingArgs::default())?;
    let mut sample = Sample { positions: Vec::new(), count, seen: 0, random };
    let is_pgn = holds_games(path, &mut text).map_err(Failure::reading(path))?;
    let read = if is_pgn { sample.read_games(text) } else { sample.read_lines(text, variant) };
    read.map_err(Failure::reading(path))?;
    let mut positions = sample.positions;
    if positions.is_empty() {
        return Err(Failure::reading(path)("it has no position to play from"));
    }
    positions.shuffle(random);
    Ok(positions)
}

/// A fair sample of a stream of any length (reservoir sampling).
struct Sample<'a> {
    positions: Vec<Position>,
    count: usize,
    seen: usize,
    random: &'a mut StdRng,
}

impl Sample<'_> {
    fn read_lines(&mut self, mut text: Input, variant: Variant) -> Result<(), String> {
        for line_number in 1_u64.. {
            let Some(line) = text.next_line().map_err(|error| error.to_string())? else { break };
            if !line.as_deref().is_ok_and(says_nothing) {
                self.offer(|| {
                    let record =
                        line.map_err(Into::into).and_then(|it| Record::parse(&it, variant));
                    record
                        .map(|it| it.position)
                        .map_err(|error| format!("line {line_number}: {error}"))
                })?;
            }
        }
        Ok(())
    }

    fn read_games(&mut self, text: Input) -> Result<(), String> {
        for entry in ReadingArgs::default().games(text) {
            let entry = entry.map_err(|error| error.to_string())?;
            match entry.game {
                Err(GameError::OnlyComments) => {}
                Ok(game) if game.tags.is_empty() && game.main_line.plies.is_empty() => {}
                game => self.offer(|| {
                    let position = game.map(|game| *game.replay().position());
                    position.map_err(|error| format!("game {}: {error}", entry.number))
                })?,
            }
        }
        Ok(())
    }

    /// Books run to millions of lines, so only a position that enters the sample is read.
    fn offer(&mut self, read: impl FnOnce() -> Result<Position, String>) -> Result<(), String> {
        self.seen += 1;
        let size = self.positions.len();
        let place = if size < self.count { size } else { self.random.random_range(0..self.seen) };
        if place < self.count {
            let position = read()?;
            match self.positions.get_mut(place) {
                _ if !position.has_moves() => self.seen -= 1,
                Some(replaced) => *replaced = position,
                None => self.positions.push(position),
            }
        }
        Ok(())
    }
}

fn first_position(variant: Variant, random: &mut StdRng) -> Position {
    match variant {
        Variant::Standard => Position::start(),
        Variant::Chess960 => Position::chess960(random.random(), random.random()),
    }
}

fn random_walk(start: Position, plies: u8, random: &mut StdRng) -> Option<Position> {
    (0..plies).try_fold(start, |at, _| Some(at.play(*at.legal_moves().choose(random)?)))
}

fn is_undecided(engine: &mut Engine, position: Position) -> bool {
    *engine.game_mut() = GameInstance::new(position, position.variant());
    let limits = Limits { nodes: Some(JUDGING_NODES), ..Limits::default() };
    let value = engine.search(Task::analyse(limits)).thinking.map(|it| it.best().value);
    matches!(value, Some(Value::Centipawns(score)) if score.abs() <= GREATEST_CENTIPAWNS)
}
