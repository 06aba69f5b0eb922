//! `rocada drill`: solving one's own mistakes in the terminal.

mod session;
mod sources;

use std::path::PathBuf;

use clap::Args;

use super::dialogue::Terminal;
use super::files::{Files, ReadingArgs, is_standard_stream};
use super::search_args::SearchArgs;
use super::{Failure, annotate, workers};
use crate::review::Player;
use crate::search::Limits;
use session::Session;

/// Nodes, unlike time, give a move the same verdict each time that it is tried.
const DEFAULT_NODES: u64 = 60_000;

/// Practise on your own mistakes, or on a file of positions
///
/// Each mistake in a PGN file becomes a puzzle: what it missed or allowed, and a better move. Rocada
/// plays the replies, judges every try by a search, and asks the failed puzzles again at the end.
/// Each search takes 60,000 nodes unless a limit is given.
#[derive(Args)]
#[command(after_help = "Examples:
  rocada drill mine.pgn --player \"Judit Polgar\"
  rocada drill missed.epd")]
pub struct Drill {
    /// Games as PGN, reviewed or not, or positions as EPD
    file: PathBuf,
    /// Whose mistakes to set [default: the one player who is in every game, or else both sides]
    #[arg(long, value_name = "NAME", value_parser = annotate::parse_player)]
    player: Option<Player>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Drill {
    pub fn run(self) -> Result<(), Failure> {
        if is_standard_stream(&self.file) {
            return Err(Failure::Usage("name a file: standard input is for your moves".into()));
        }
        let files = Files::new(Some(&self.file), &self.search.options)?;
        let limits = Some(self.search.given_limits()).filter(|given| *given != Limits::default());
        let limits = limits.unwrap_or(Limits::nodes(DEFAULT_NODES));
        let setters = self.search.analysts(usize::MAX)?;
        let judge = self.search.analyst(1)?;

        let input = files.open(&self.reading)?;
        let sources = sources::read(&self, input, judge.variant());
        let sources = sources.map_err(Failure::reading(&self.file))?;
        // The next game is reviewed while the player thinks.
        let sets = workers::map_in_order(setters, sources, move |engine, source| {
            source.map(|source| source.set(engine, limits))
        });

        let mut session = Session::new(Terminal::open()?, judge, limits, self.reading.language);
        let asked = session.run(sets)?;
        files.mention_doubt();
        if asked == 0 {
            let whose = self.player.map(|name| format!(" for {name}")).unwrap_or_default();
            return Err(Failure::Refused(format!("{} has no puzzle{whose}", self.file.display())));
        }
        session.close()
    }
}
