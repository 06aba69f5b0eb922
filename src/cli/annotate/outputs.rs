//! Where reviewed games go.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use serde_json::json;

use super::parts::Copied;
use super::player::Dossier;
use super::source::Source;
use super::{page, puzzles};
use crate::cli::Failure;
use crate::cli::console::Console;
use crate::cli::files::{Files, Kind, Output, is_standard_stream};
use crate::review::{Player, Review};

#[derive(Args)]
pub struct OutputArgs {
    /// Write the games here instead of to standard output; as PGN, it may be FILE itself
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write an object on each line for each game, instead of PGN
    #[arg(long)]
    json: bool,
    /// Also write a web page to replay the games on, and to try each mistake again
    #[arg(long, value_name = "PAGE")]
    html: Option<PathBuf>,
    /// Also write the positions where a clear win was missed, as EPD
    #[arg(long, value_name = "FILE")]
    puzzles: Option<PathBuf>,
}

pub struct Outputs {
    /// `None` for standard output.
    games: Option<Output>,
    is_json: bool,
    page: Option<Output>,
    puzzles: Option<Output>,
    dossier: Option<Dossier>,
    has_game: bool,
    has_puzzle: bool,
}

impl Outputs {
    pub fn begin(
        args: &OutputArgs,
        files: &mut Files,
        input: &Path,
        player: Option<Player>,
    ) -> Result<Self, Failure> {
        let games = args.output.as_deref().filter(|path| !is_standard_stream(path));
        let games = match games {
            None => files.take_stdout().map(|()| None)?,
            Some(path) if args.json => Some(files.create(path, Kind::Reviews)?),
            Some(path) => Some(files.rewrite(path)?),
        };
        let mut create = |path: &Option<PathBuf>, kind| {
            path.as_deref().map(|path| files.create(path, kind)).transpose()
        };
        let mut page = create(&args.html, Kind::Page)?;
        let puzzles = create(&args.puzzles, Kind::Positions)?;
        let name = input.file_name().filter(|_| !is_standard_stream(input));
        let title = name.map_or("Game review".into(), |name| name.to_string_lossy());
        write(&mut page, || page::beginning(&title))?;
        let dossier = player.map(Dossier::new);
        Ok(Self {
            games,
            is_json: args.json,
            page,
            puzzles,
            dossier,
            has_game: false,
            has_puzzle: false,
        })
    }

    pub fn need_solutions(&self) -> bool {
        self.is_json || self.page.is_some() || self.puzzles.is_some()
    }

    pub fn add(
        &mut self,
        source: Source,
        mut review: Review,
        console: &mut Console,
    ) -> Result<(), Failure> {
        self.has_game = true;
        source.refusal().iter().for_each(|refusal| console.refuse(refusal));
        review.read_clocks(&source.game);
        if let Some((dossier, side)) = self.dossier.as_mut().zip(review.player) {
            dossier.record.add(&source.game, &review, side);
        }
        let puzzles = puzzles::of(&source, &review);
        self.has_puzzle |= !puzzles.is_empty();
        write(&mut self.puzzles, || puzzles)?;
        if self.is_json || self.page.is_some() {
            self.add_object(&source.to_json(&review), console)?;
        }
        if self.is_json {
            return Ok(());
        }
        self.print(&source.into_pgn(&review), console)
    }

    pub fn copy(&mut self, copied: &Copied, console: &mut Console) -> Result<(), Failure> {
        self.dossier.iter_mut().for_each(|dossier| dossier.notice(&copied.players));
        if let Some(refusal) = &copied.refusal {
            console.refuse(refusal);
            self.add_object(
                &json!({ "game": copied.number, "error": refusal }).to_string(),
                console,
            )?;
        }
        if self.is_json { Ok(()) } else { self.print(&format!("{}\n", copied.text), console) }
    }

    /// Fails, and leaves every file as it was, if there was nothing to review.
    pub fn finish(mut self, input: &Path, console: &Console) -> Result<(), Failure> {
        if !self.has_game {
            let why = self.dossier.map(|dossier| dossier.why_empty());
            return Err(why.map_or_else(
                || Failure::reading(input)("it has no readable game"),
                Failure::Refused,
            ));
        }
        let summary = self.dossier.map(|dossier| dossier.record);
        write(&mut self.page, || page::end(summary.as_ref().map(|it| it.to_json()).as_ref()))?;
        if self.puzzles.is_some() && !self.has_puzzle {
            let old = self.puzzles.take_if(|puzzles| puzzles.replaces_contents());
            let fate = old.map_or("", |_| ", and their file is left as it was");
            console.warn(&format!("no clear win was missed, so there are no puzzles{fate}"));
        }
        Output::commit_all([self.games, self.page, self.puzzles].into_iter().flatten())?;
        if let Some(summary) = summary {
            // Standard output has the games. With standard error closed there is nobody to tell.
            let _ = console.progress().suspend(|| writeln!(io::stderr(), "{summary}"));
        }
        Ok(())
    }

    fn add_object(&mut self, object: &str, console: &Console) -> Result<(), Failure> {
        if let Some(page) = &mut self.page {
            page::game(object).try_for_each(|piece| page.write(piece))?;
        }
        if self.is_json { self.print(object, console) } else { Ok(()) }
    }

    fn print(&mut self, text: &str, console: &Console) -> Result<(), Failure> {
        match &mut self.games {
            Some(games) => games.write(&format!("{text}\n")),
            None => console.print(&text),
        }
    }
}

fn write(output: &mut Option<Output>, text: impl FnOnce() -> String) -> Result<(), Failure> {
    output.as_mut().map_or(Ok(()), |output| output.write(&text()))
}
