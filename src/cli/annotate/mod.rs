//! `rocada annotate`: marking the errors in games, as PGN and as a web page.

mod annotations;
mod page;

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use indicatif::ProgressBar;

use super::console::Console;
use super::files::{Files, Output, ReadingArgs, is_standard_stream};
use super::search_args::SearchArgs;
use super::{Failure, workers};
use crate::engine::Engine;
use crate::formats::pgn::{Entry, GameError, ReadError};
use crate::review::Review;
use crate::search::Limits;

const DEFAULT_TIME: Duration = Duration::from_millis(200);

/// Add scores, marks and better lines to the games of a PGN file
///
/// Everything that the file already has is kept, and a game that cannot be read is reported and
/// copied unchanged. Each position gets 0.2 seconds unless a limit is given, and the threads work
/// on different games.
#[derive(Args)]
#[command(after_help = "Example:
  rocada annotate game.pgn -o annotated.pgn --html game.html")]
pub struct Annotate {
    /// The games, or - for standard input
    file: PathBuf,
    /// Write the games here instead of to standard output; it may be FILE itself
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Also write a web page with a graph and diagrams of the turning points
    #[arg(long, value_name = "PAGE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Annotate {
    pub fn run(self) -> Result<(), Failure> {
        let mut files = Files::new(Some(&self.file), &self.search.options)?;
        let mut pgn = self.output().map(|path| files.rewrite(path)).transpose()?;
        let mut html = self.html.as_deref().map(|path| files.create(path)).transpose()?;

        let mut entries = self.reading.games(files.open(&self.reading)?);
        // With fewer games than threads, the threads share a game.
        let first_entries: Vec<_> = entries.by_ref().take(self.search.threads()).collect();
        let engines = self.search.analysts(first_entries.len())?;

        if let Some(html) = &mut html {
            html.write(&page::beginning(
                &self.file.file_name().unwrap_or_default().to_string_lossy(),
            ))?;
        }

        let mut console = Console::new(|| self.count_positions(&files));
        let job = Job {
            limits: self.search.limits(DEFAULT_TIME),
            reading: self.reading,
            wants_page: html.is_some(),
            progress: console.progress(),
        };
        let work = move |engine: &mut Engine, entry: Result<Entry, ReadError>| {
            entry.map(|entry| job.carry_out(engine, entry))
        };
        let mut has_game = false;
        for result in workers::map_in_order(engines, first_entries.into_iter().chain(entries), work)
        {
            let annotated = result.map_err(Failure::reading(&self.file))?;
            has_game |= annotated.is_game;
            annotated.engine_notes.iter().for_each(|note| console.warn(note));
            annotated.refusal.iter().for_each(|refusal| console.refuse(refusal));
            match &mut pgn {
                Some(pgn) => pgn.write(&(annotated.pgn + "\n"))?,
                None => console.print(&annotated.pgn)?,
            }
            html.iter_mut().try_for_each(|html| html.write(&annotated.html))?;
        }

        files.mention_doubt();
        if !has_game {
            return Err(Failure::reading(&self.file)("it has no readable game"));
        }
        html.iter_mut().try_for_each(|html| html.write(page::END))?;
        Output::commit_all(pgn.into_iter().chain(html))?;
        console.finish("game")
    }

    fn output(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_standard_stream(path))
    }

    fn count_positions(&self, files: &Files) -> Option<u64> {
        let entries = self.reading.games(files.reopen(&self.reading)?);
        let games = entries.filter_map(|entry| entry.ok()?.game.ok());
        Some(games.map(|game| game.main_line.plies.len() as u64).sum())
    }
}

/// What to do with each game.
#[derive(Clone)]
struct Job {
    limits: Limits,
    reading: ReadingArgs,
    wants_page: bool,
    progress: ProgressBar,
}

#[derive(Default)]
struct Annotated {
    is_game: bool,
    pgn: String,
    html: String,
    refusal: Option<String>,
    engine_notes: Vec<String>,
}

impl Job {
    fn carry_out(&self, engine: &mut Engine, entry: Entry) -> Annotated {
        let Entry { number, line_number, text, game } = entry;
        let unchanged = Annotated { pgn: format!("{text}\n"), ..Annotated::default() };
        let mut game = match game {
            // A stray number or result is no game, and would not be written back as it was.
            Ok(game) if game.tags.is_empty() && game.main_line.plies.is_empty() => {
                return unchanged;
            }
            Ok(game) => game,
            Err(GameError::OnlyComments) => return unchanged,
            Err(error) => {
                let error = self.reading.explain(&error, &text);
                let refusal = format!("game {number} (line {line_number}): {error}");
                let html = page::refusal_section(&refusal);
                return Annotated { html, refusal: Some(refusal), ..unchanged };
            }
        };
        let review = Review::new(engine, game.replay(), self.limits, || self.progress.inc(1));
        let html = self.wants_page.then(|| page::game_section(number, &game, &review));
        annotations::add(&mut game, &review);
        Annotated {
            is_game: true,
            pgn: game.to_string(),
            html: html.unwrap_or_default(),
            refusal: None,
            engine_notes: engine.take_notes(),
        }
    }
}
