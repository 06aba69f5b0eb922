//! `rocada analyze`: the best move and the score of each position in a stream.

use std::io::{self, IsTerminal};
use std::iter;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};
use serde_json::{Map, Value as Json, json};

use super::console::Console;
use super::files::positions::{Entry, Reader};
use super::files::{Files, Pasted, PastedError, ReadingArgs, is_standard_stream};
use super::search_args::SearchArgs;
use super::{Failure, workers};
use crate::chess::{GameInstance, Outcome, Position, Variant};
use crate::engine::{Engine, Thinking, Value, Variation};
use crate::formats::pgn::Line;
use crate::review::analyse;
use crate::search::Limits;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Find the best move and the score of FEN or EPD positions
///
/// Results come in the order of the input, with scores for the side to move. Each position gets
/// one second unless a limit is given, and the threads work on different positions.
#[derive(Args)]
#[command(
    visible_alias = "analyse",
    after_help = r#"Examples:
  rocada analyze --fen "k7/8/1K6/8/8/8/8/7R w - - 0 1"
  rocada analyze positions.epd --depth 12 --threads 4 --json"#
)]
pub struct Analyze {
    /// A file with a position on each line, a CSV with a FEN column, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Analyse this one position: a FEN or startpos, with any moves after it
    #[arg(long, conflicts_with = "file")]
    fen: Option<String>,
    /// Show the best N moves
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    multipv: Option<u16>,
    /// Write JSON Lines
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

type Entries = Box<dyn Iterator<Item = io::Result<Entry>> + Send>;

impl Analyze {
    pub fn run(self) -> Result<(), Failure> {
        let file = self.fen.is_none().then_some(&*self.file);
        let files = Files::new(file, &self.search.options)?;
        let engines = self.search.analysts(if self.fen.is_some() { 1 } else { usize::MAX })?;
        let entries = self.entries(&files, engines[0].variant())?;
        let job = Job {
            limits: self.search.limits(DEFAULT_TIME),
            lines: self.multipv.map_or(engines[0].multi_pv(), usize::from),
            json: self.json,
        };
        let work = move |engine: &mut Engine, entry: io::Result<Entry>| {
            let Entry { line_number, pasted } = entry?;
            let result = pasted.map(|pasted| job.carry_out(engine, pasted));
            io::Result::Ok((line_number, result, engine.take_notes()))
        };

        let mut console = Console::new(|| files.count_positions(&self.reading));
        for answer in workers::map_in_order(engines, entries, work) {
            let (line_number, result, notes) = answer.map_err(Failure::reading(&self.file))?;
            notes.iter().for_each(|note| console.warn(note));
            match result {
                Ok(result) => console.print(&result)?,
                Err(error) => self.refuse(&mut console, line_number, error)?,
            }
            console.progress().inc(1);
        }
        files.mention_doubt();
        console.finish("line")
    }

    fn entries(&self, files: &Files, variant: Variant) -> Result<Entries, Failure> {
        let language = self.reading.language;
        if let Some(fen) = &self.fen {
            let entry = Entry { line_number: 1, pasted: Pasted::parse(fen, variant, language) };
            return Ok(Box::new(iter::once(Ok(entry))));
        }
        if is_standard_stream(&self.file) && io::stdin().is_terminal() {
            super::failure::warn(&"type a FEN on each line, and Ctrl-D to end");
        }
        Ok(Box::new(Reader::new(files.open(&self.reading)?, variant, language)))
    }

    fn refuse(&self, console: &mut Console, line: u64, error: PastedError) -> Result<(), Failure> {
        if self.json {
            console.print(&json!({ "line": line, "error": error.to_string() }))?;
        }
        console.refuse(&format!("line {line}: {error}"));
        Ok(())
    }
}

/// What to do with each position.
#[derive(Clone, Copy)]
struct Job {
    limits: Limits,
    lines: usize,
    json: bool,
}

impl Job {
    fn carry_out(self, engine: &mut Engine, Pasted { game, record }: Pasted) -> String {
        let (position, variant) = (*game.position(), game.variant());
        engine.new_game(game);
        let thinking = analyse(engine, self.limits, self.lines);
        if !self.json {
            return as_text(engine.game(), thinking.as_ref());
        }

        let mut fields = object(json!({ "fen": position.to_fen() }));
        fields.extend(record.operand("id").map(|id| ("id".to_owned(), id.into())));
        fields.extend(match &thinking {
            Some(thinking) => search_fields(thinking, variant),
            None => final_fields(&position),
        });
        if self.lines > 1 {
            let lines = thinking.iter().flat_map(|thinking| &thinking.lines);
            let lines = lines.map(|line| Json::Object(line_fields(line, &position, variant)));
            fields.insert("lines".to_owned(), lines.collect());
        }
        Json::Object(fields).to_string()
    }
}

/// A row of tab-separated columns for each line of play.
fn as_text(game: &GameInstance, thinking: Option<&Thinking>) -> String {
    let (position, fen) = (game.position(), game.position().to_fen());
    let Some(thinking) = thinking else {
        let outcome = game.outcome().unwrap_or(Outcome::Stalemate);
        return format!("{fen}\t-\t{}\tdepth 0\t{outcome}", outcome.result());
    };
    let rows = thinking.lines.iter().map(|line| {
        let (san, moves) = (position.san(line.moves[0]), Line::from_moves(&line.moves));
        format!(
            "{fen}\t{san}\t{}\tdepth {}\t{}",
            line.value,
            thinking.depth,
            moves.to_text(position)
        )
    });
    rows.collect::<Vec<_>>().join("\n")
}

fn search_fields(thinking: &Thinking, variant: Variant) -> Map<String, Json> {
    let mut fields = line_fields(thinking.best(), &thinking.position, variant);
    fields.extend(object(json!({ "depth": thinking.depth, "nodes": thinking.nodes })));
    fields
}

fn line_fields(line: &Variation, position: &Position, variant: Variant) -> Map<String, Json> {
    let moves: Vec<String> = line.moves.iter().map(|mv| mv.coordinates(variant)).collect();
    let (unit, score) = match line.value {
        Value::Centipawns(centipawns) => ("cp", centipawns),
        Value::Mate(moves) => ("mate", moves),
    };
    object(json!({
        "move": moves[0],
        "san": position.san(line.moves[0]),
        unit: score,
        "wdl": [line.chances.win, line.chances.draw, line.chances.loss],
        "pv": moves,
    }))
}

/// For a side that is mated or stalemated.
fn final_fields(position: &Position) -> Map<String, Json> {
    let (unit, wdl) =
        if position.is_check() { ("mate", [0, 0, 1000]) } else { ("cp", [0, 1000, 0]) };
    object(json!({
        "move": null, "san": null, unit: 0, "wdl": wdl, "pv": [], "depth": 0, "nodes": 0,
    }))
}

fn object(json: Json) -> Map<String, Json> {
    match json {
        Json::Object(fields) => fields,
        _ => unreachable!("every caller writes an object"),
    }
}
