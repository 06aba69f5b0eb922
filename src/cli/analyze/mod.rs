//! `rocada analyze`: the best move and the score of each position in a stream.

mod answer;
mod interruption;
mod questions;

use std::io::{self, IsTerminal};
use std::iter;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, value_parser};
use serde_json::json;

use super::console::Console;
use super::files::{
    Files, Input, Pasted, ReadingArgs, holds_games, interrupts, is_standard_stream,
};
use super::search_args::SearchArgs;
use super::{Failure, workers};
use crate::chess::Variant;
use crate::engine::Engine;
use crate::search::Limits;
use answer::Job;
use interruption::Interruption;
use questions::{Entries, Entry};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Find the best move and the score of positions: FEN, EPD, a list of moves, or PGN
///
/// Results come in the order of the input, with scores for the side to move. Each position gets
/// one second unless a limit is given, and the threads work on different positions. Ctrl-C prints
/// the best line so far.
#[derive(Args)]
#[command(
    visible_alias = "analyse",
    after_help = r#"Examples:
  rocada analyze --fen "k7/8/1K6/8/8/8/8/7R w - - 0 1"
  rocada analyze startpos moves e2e4 c7c5 --searchmoves Nf3 c3 --multipv 2
  rocada analyze positions.epd --depth 12 --threads 4 --json
  rocada analyze game.pgn --every-position --time 0.1
  rocada analyze "kbK5/pp6/1P6/8/8/8/8/R7 w" --mate 2"#
)]
pub struct Analyze {
    /// A file with a position on each line, a CSV with a FEN column, a PGN file, or - for standard
    /// input; or else one position, written as for --fen
    #[arg(default_value = "-")]
    file: Vec<PathBuf>,
    /// Analyse this one position: a FEN or startpos, with any moves after it
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
    /// Read the file as PGN, even if neither its name nor its first line says so
    #[arg(long, conflicts_with = "fen")]
    pgn: bool,
    /// Analyse every position of a game or a list of moves, and not only the last
    #[arg(long)]
    every_position: bool,
    /// Consider only these moves
    #[arg(long, value_name = "MOVE", num_args = 1.., conflicts_with = "every_position")]
    searchmoves: Vec<String>,
    /// Show the best N moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    multipv: Option<u16>,
    /// Find every move that mates in N moves or fewer, or prove that none does. There is then no
    /// limit unless one is given
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), conflicts_with = "multipv")]
    mate: Option<u32>,
    /// Write JSON Lines
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

impl Analyze {
    pub fn run(self) -> Result<(), Failure> {
        let (position, file) = (self.typed_position()?, &self.file[0]);
        let files = Files::new(position.is_none().then_some(file), &self.search.options)?;
        let is_one_search = position.is_some() && !self.every_position;
        let mut engines = self.search.analysts(if is_one_search { 1 } else { usize::MAX })?;
        let variant = engines[0].variant();
        let job = Job {
            limits: match self.mate {
                None => self.search.limits(DEFAULT_TIME),
                mate => Limits { mate, ..self.search.given_limits() },
            },
            lines: self.multipv.map_or(engines[0].multi_pv(), usize::from),
            json: self.json,
            search_moves: self.search_moves()?,
            language: self.reading.language,
        };
        let (entries, unit) = if let Some(text) = &position {
            let entry = Entry::pasted(1, Pasted::parse(text, variant, self.reading.language));
            (self.expand(Box::new(iter::once(Ok(entry)))), "line")
        } else {
            if is_standard_stream(file) && io::stdin().is_terminal() {
                super::failure::warn(&"type a FEN on each line, and Ctrl-D to end");
            }
            self.read(files.open(&self.reading)?, variant).map_err(Failure::reading(file))?
        };
        let work = move |engine: &mut Engine, entry: io::Result<Entry>| {
            let Entry { line_number, question } = entry?;
            let result = question.and_then(|question| job.carry_out(engine, question));
            io::Result::Ok((line_number, result, engine.take_notes()))
        };

        let mut console = Console::new(|| {
            let (entries, _) = self.read(files.reopen(&self.reading)?, variant).ok()?;
            Some(entries.map_while(Result::ok).count() as u64)
        });
        let interruption = Interruption::watch(&mut engines);
        let gate = interruption.clone();
        let entries = entries.take_while(move |_| gate.admits());
        for answer in workers::map_in_order(engines, entries, work) {
            let (line_number, result, notes) = answer.map_err(Failure::reading(file))?;
            notes.iter().for_each(|note| console.warn(note));
            match result {
                Ok(result) => console.print(&result)?,
                Err(error) => self.refuse(&mut console, line_number, &error)?,
            }
            console.progress().inc(1);
            if interruption.answered() {
                drop(console);
                interrupts::end_run();
            }
        }
        files.mention_doubt();
        console.finish(unit)
    }

    /// The position that the command line gives in place of a file, quoted or not.
    fn typed_position(&self) -> Result<Option<String>, Failure> {
        let words: Vec<_> = self.file.iter().map(|word| word.to_string_lossy()).collect();
        let text = words.join(" ");
        let is_board = |word: &str| {
            word.matches('/').count() == 7 && !word.contains('.') && !word.starts_with('/')
        };
        let mut start = text.split_whitespace().take(3);
        let is_position = start.any(|word| word.eq_ignore_ascii_case("startpos") || is_board(word));
        match &self.file[..] {
            _ if self.fen.is_some() => Ok(self.fen.clone()),
            [file] if !is_position || Path::exists(file) => Ok(None),
            _ if is_position => Ok(Some(text)),
            _ => Err(Failure::Usage(
                "give one file, or one position that begins with startpos or a FEN".into(),
            )),
        }
    }

    fn search_moves(&self) -> Result<Vec<String>, Failure> {
        let words = self.searchmoves.iter().flat_map(|list| list.split([',', ' ']));
        let moves: Vec<String> = words.filter(|word| !word.is_empty()).map(str::to_owned).collect();
        if moves.is_empty() && !self.searchmoves.is_empty() {
            return Err(Failure::Usage("--searchmoves names no move".into()));
        }
        Ok(moves)
    }

    /// The positions of the file, and what it is made of.
    fn read(&self, mut input: Input, variant: Variant) -> io::Result<(Entries, &'static str)> {
        if self.pgn || holds_games(&self.file[0], &mut input)? {
            return Ok((self.expand(questions::from_games(input, self.reading)), "game"));
        }
        Ok((self.expand(questions::from_lines(input, variant, self.reading)), "line"))
    }

    fn expand(&self, entries: Entries) -> Entries {
        if !self.every_position {
            return entries;
        }
        Box::new(entries.flat_map(|entry| -> Entries {
            match entry {
                Ok(entry) => Box::new(entry.every_position().map(Ok)),
                Err(error) => Box::new(iter::once(Err(error))),
            }
        }))
    }

    fn refuse(&self, console: &mut Console, line: u64, error: &str) -> Result<(), Failure> {
        if self.json {
            console.print(&json!({ "line": line, "error": error }))?;
        }
        console.refuse(&format!("line {line}: {error}"));
        Ok(())
    }
}
