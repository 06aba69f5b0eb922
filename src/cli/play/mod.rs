//! `rocada play`: a game in the terminal.

mod clock;
mod command;
mod explanation;
mod saving;
mod scoresheet;
mod session;
mod setup;
mod strength;

use std::path::{Path, PathBuf};

use clap::Args;

use super::Failure;
use super::dialogue::Terminal;
use super::files::{Files, Pasted, ReadingArgs};
use super::search_args::SearchArgs;
use crate::chess::{Position, Variant};
use clock::TimeControl;
use scoresheet::Scoresheet;
use session::{Preferences, Session};
use setup::{Setup, Side};
use strength::Strength;

const DEFAULT_LEVEL: &str = "10";

/// Play a game against Rocada
///
/// Type moves as e4, Nf3, O-O or g1 f3, and `help` for the commands. Below level 20, Rocada plays
/// like a person, and at a terminal takes a person's time. At level 20 it thinks for a second a
/// move, unless a limit or a clock is given.
#[derive(Args)]
#[command(after_help = "Examples:
  rocada play --black --level 5
  rocada play --elo 1400 --clock 5+3 --side random --coach")]
pub struct Play {
    /// The pieces that you take
    #[arg(long, value_enum, default_value = "white", ignore_case = true)]
    side: Side,
    /// Take the black pieces
    #[arg(long, conflicts_with = "side")]
    black: bool,
    /// From 1, for a beginner, to 20, which is full strength [default: 10]
    #[arg(long, value_name = "N", value_parser = Strength::parse_level)]
    level: Option<Strength>,
    /// Play against a person of this rating, in place of a level
    #[arg(long, value_name = "N", value_parser = Strength::parse_elo, conflicts_with = "level")]
    elo: Option<Strength>,
    /// Minutes for each side, and seconds added with each move, such as 5+3
    #[arg(long, value_name = "MINUTES+SECONDS", value_parser = TimeControl::parse)]
    clock: Option<TimeControl>,
    /// Warn of a blunder, and offer to take it back
    #[arg(long)]
    coach: bool,
    /// Start from this position
    #[arg(long)]
    fen: Option<String>,
    /// Play Chess960, from a random start unless --fen gives one
    #[arg(long)]
    chess960: bool,
    /// Go on with the first game of this PGN file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "chess960", "side", "black"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Play {
    pub fn run(self) -> Result<(), Failure> {
        let files = Files::new(Some(Path::new("-")), &self.search.options)?;
        let loaded = self.load()?;
        let terminal = Terminal::open()?;
        let level = self
            .level
            .map_or(DEFAULT_LEVEL.to_owned(), |it| it.nearest_level().number().to_string());
        let pace = terminal.is_keyboard().to_string();
        let mut engine = self.search.engine(&[("Level", &level), ("Human Pace", &pace)])?;
        let named = self.elo.or_else(|| loaded.as_ref()?.strength());
        let strength = named.unwrap_or_else(|| Strength::of(&engine));
        strength.apply(&mut engine);

        let variant = if self.chess960 { Variant::Chess960 } else { engine.variant() };
        let setup = Setup {
            start: self.start(variant)?,
            variant,
            side: if self.black { Side::Black } else { self.side },
            strength,
            time_control: self.clock,
        };
        let sheet = match loaded {
            Some(sheet) => self.with_clock(sheet, strength),
            None => setup.new_game(),
        };
        let (limits, has_coach, reading) = (self.search.given_limits(), self.coach, self.reading);
        Session::new(
            engine,
            sheet,
            terminal,
            Preferences { setup, limits, has_coach, files, reading },
        )
        .run()
    }

    /// The flags outrank what the file says.
    fn load(&self) -> Result<Option<Scoresheet>, Failure> {
        let Some(path) = &self.load else { return Ok(None) };
        // The file may be saved to again, but the output must not land on it.
        Files::new(Some(path), &self.search.options)?;
        let mut sheet = Scoresheet::from_record(saving::load(path, self.reading)?);
        if let Some(strength) = self.level.or(self.elo) {
            sheet.set_strength(strength);
        }
        Ok(Some(sheet))
    }

    fn with_clock(&self, mut sheet: Scoresheet, strength: Strength) -> Scoresheet {
        if let Some(control) = self.clock {
            // Only a game that has Rocada's tags gets its clocks back from a file.
            sheet.set_strength(strength);
            sheet.set_clocks(control);
        }
        sheet
    }

    fn start(&self, variant: Variant) -> Result<Option<Position>, Failure> {
        let Some(fen) = &self.fen else { return Ok(None) };
        Pasted::parse(fen, variant, self.reading.language)
            .map(|pasted| Some(*pasted.game.position()))
            .map_err(|error| Failure::Refused(format!("cannot start from that FEN: {error}")))
    }
}
