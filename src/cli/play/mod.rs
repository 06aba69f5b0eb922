//! `rocada play`: a game in the terminal.

mod board;
mod command;
mod explanation;
mod saving;
mod scoresheet;
mod session;
mod terminal;

use std::path::Path;
use std::time::Duration;

use clap::{Args, value_parser};

use super::Failure;
use super::files::{Files, Pasted, ReadingArgs};
use super::search_args::SearchArgs;
use crate::chess::{Color, Position, Variant};
use crate::engine::Level;
use crate::formats::variant_of;
use scoresheet::Scoresheet;
use session::Session;

const DEFAULT_TIME: Duration = Duration::from_secs(1);
const DEFAULT_LEVEL: &str = "10";

/// Play a game against Rocada
///
/// Type moves as e4, Nf3, O-O or g1f3, and `help` for the commands. Rocada thinks for at most one
/// second a move unless a limit is given.
#[derive(Args)]
#[command(after_help = "Example:
  rocada play --black --level 5")]
pub struct Play {
    /// Take the black pieces
    #[arg(long)]
    black: bool,
    /// From 1, for a beginner, to 20, which is full strength [default: 10]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = value_parser!(i32).range(1..=i64::from(Level::FULL.number())))]
    level: Option<i32>,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Play Chess960, from a random start unless --fen gives one
    #[arg(long)]
    chess960: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        let files = Files::new(Some(Path::new("-")), &self.search.options)?;
        let level = self.level.map_or(DEFAULT_LEVEL.to_owned(), |level| level.to_string());
        let engine = self.search.engine(&[("Level", &level)])?;
        let variant = if self.chess960 { Variant::Chess960 } else { engine.variant() };
        let start = self.start(variant)?;
        let player = if self.black { Color::Black } else { Color::White };
        let sheet = Scoresheet::new(start, variant_of(&start, variant), player, engine.level());
        Session::new(engine, sheet, self.search.limits(DEFAULT_TIME), files, self.reading)?.run()
    }

    fn start(&self, variant: Variant) -> Result<Position, Failure> {
        match (&self.fen, variant) {
            (Some(fen), _) => Pasted::parse(fen, variant, self.reading.language)
                .map(|pasted| *pasted.game.position())
                .map_err(|error| Failure::Refused(format!("cannot start from that FEN: {error}"))),
            (None, Variant::Standard) => Ok(Position::start()),
            (None, Variant::Chess960) => {
                let number = rand::random_range(0..960);
                Ok(Position::chess960(number, number))
            }
        }
    }
}
