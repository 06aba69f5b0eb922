//! `rocada annotate`: reviewing games, as PGN, as JSON, as a web page and as puzzles.

mod outputs;
mod page;
mod parts;
mod player;
mod puzzles;
mod source;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::Args;

use super::console::Console;
use super::files::{Files, ReadingArgs};
use super::search_args::SearchArgs;
use super::{Failure, workers};
use crate::review::{Player, Review};
use outputs::{OutputArgs, Outputs};
use parts::{Done, Planner, Reviewer};
pub use player::parse_player;

const DEFAULT_TIME: Duration = Duration::from_millis(80);

/// Review the games of a PGN file: scores, marks, better lines, and the reason for each mistake
///
/// The notes of an earlier review are replaced, and everything else that the file has is kept. A
/// game is reviewed up to its first illegal move, and what cannot be read is reported and copied
/// unchanged. Each position gets 0.08 seconds unless a limit is given, and a mistake is searched
/// again with three times as much.
#[derive(Args)]
#[command(after_help = "Examples:
  rocada annotate game.pgn -o annotated.pgn --html game.html
  rocada annotate mine.pgn -o mine.pgn --player \"Judit Polgar\" --puzzles missed.epd")]
pub struct Annotate {
    /// The games, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    outputs: OutputArgs,
    /// Review only this player's moves, and end with a summary of all their games
    #[arg(long, value_name = "NAME", value_parser = parse_player)]
    player: Option<Player>,
    /// Also replace the [%eval] scores that another program wrote
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Annotate {
    pub fn run(mut self) -> Result<(), Failure> {
        self.search.use_all_cores();
        let mut files = Files::new(Some(&self.file), &self.search.options)?;
        let mut outputs =
            Outputs::begin(&self.outputs, &mut files, &self.file, self.player.clone())?;

        let planner = Planner {
            reading: self.reading,
            player: self.player.clone(),
            replaces_scores: self.replace,
        };
        let mut console = Console::new(|| {
            Some(planner.count_positions(self.reading.games(files.reopen(&self.reading)?)))
        });
        let entries = self.reading.games(files.open(&self.reading)?).with_legal_parts();
        let mut jobs = entries.flat_map(move |entry| planner.jobs(entry));
        let first_jobs: Vec<_> = jobs.by_ref().take(self.search.threads()).collect();
        let limits = self.search.limits(DEFAULT_TIME);
        // Spare threads share a search, unless that would spoil a result that can be repeated.
        let shares_searches = limits.move_time.is_some();
        let mut engines =
            self.search.analysts(if shares_searches { first_jobs.len() } else { usize::MAX })?;
        engines.truncate(first_jobs.len().max(1));

        let reviewer = Reviewer {
            limits,
            finds_solutions: outputs.need_solutions(),
            progress: console.progress(),
        };
        let work =
            move |engine: &mut _, job| (reviewer.carry_out(engine, job), engine.take_notes());
        let mut review = Review::default();
        for (done, notes) in
            workers::map_in_order(engines, first_jobs.into_iter().chain(jobs), work)
        {
            notes.iter().for_each(|note| console.warn(note));
            match done.map_err(Failure::reading(&self.file))? {
                Done::Copy(copied) => outputs.copy(&copied, &mut console)?,
                Done::Part(part, reviewed) => {
                    review.moves.extend(reviewed.moves);
                    review.player = reviewed.player;
                    if part.is_last() {
                        let source = Arc::unwrap_or_clone(part.source);
                        outputs.add(source, std::mem::take(&mut review), &mut console)?;
                    }
                }
            }
        }

        files.mention_doubt();
        outputs.finish(&self.file, &console)?;
        console.finish("game")
    }
}
