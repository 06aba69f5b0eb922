//! `rocada epd`: running a test suite.

mod problem;

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde_json::{Value as Json, json};

use super::Failure;
use super::console::Console;
use super::files::positions::{Entry, Reader};
use super::files::{Files, ReadingArgs};
use super::search_args::SearchArgs;
use crate::chess::GameInstance;
use crate::engine::Engine;
use crate::review::analyse;
use crate::search::Limits;
use problem::Answer;
pub use problem::Problem;
#[cfg(feature = "terminal")]
pub use problem::ProblemError;

const DEFAULT_TIME: Duration = Duration::from_secs(1);

/// Run a test suite and list the positions missed
///
/// It understands bm, am, dm, "bm #N", the points of the Strategic Test Suite, and Lichess's CSV of
/// puzzles. Each position gets one second unless a limit is given, and all the threads work on it
/// together.
#[derive(Args)]
#[command(after_help = "Example:
  rocada epd wac.epd --time 0.1")]
pub struct Epd {
    /// The suite, or - for standard input
    file: PathBuf,
    /// Write JSON Lines: one for every position, and then the totals
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    reading: ReadingArgs,
}

#[derive(Default)]
struct Tally {
    problems: u64,
    solved: u64,
    points_on_offer: u64,
    points: u64,
}

impl Epd {
    pub fn run(self) -> Result<(), Failure> {
        let files = Files::new(Some(&self.file), &self.search.options)?;
        let mut engine = self.search.analysts(1)?.remove(0);
        let limits = self.search.limits(DEFAULT_TIME);
        let language = self.reading.language;
        let entries = Reader::new(files.open(&self.reading)?, engine.variant(), language);

        let mut console = Console::new(|| files.count_positions(&self.reading));
        let mut tally = Tally::default();
        for entry in entries {
            let Entry { line_number, row } = entry.map_err(Failure::reading(&self.file))?;
            let problem = |row| Problem::new(&row, line_number, language);
            match row.map_err(Into::into).and_then(problem) {
                Ok(problem) => {
                    let answer = solve(&mut engine, &problem, limits);
                    tally.count(&problem, answer);
                    if self.json {
                        console.print(&problem.to_json(answer))?;
                    } else if !problem.is_solved_by(answer) {
                        console.print(&problem.describe_miss(answer))?;
                    }
                }
                Err(error) => {
                    if self.json {
                        console
                            .print(&json!({ "line": line_number, "error": error.to_string() }))?;
                    }
                    console.refuse(&format!("line {line_number}: {error}"));
                }
            }
            engine.take_notes().iter().for_each(|note| console.warn(note));
            console.progress().inc(1);
        }

        files.mention_doubt();
        if tally.problems == 0 {
            console.warn(&format!("{} has no problem to solve", self.file.display()));
        }
        console.print(&if self.json { tally.to_json().to_string() } else { tally.to_text() })?;
        console.finish("line")
    }
}

fn solve(engine: &mut Engine, problem: &Problem, limits: Limits) -> Answer {
    engine.new_game(GameInstance::new(problem.position, problem.position.variant()));
    let limits = Limits { mate: problem.mate_to_give(), ..limits };
    let thinking = analyse(engine, limits, 1).expect("a problem has a legal move");
    let (best, depth, nodes) = (thinking.best(), thinking.depth, thinking.nodes);
    Answer { mv: best.moves[0], value: best.value, depth, nodes }
}

impl Tally {
    fn to_text(&self) -> String {
        let Self { problems, solved, points_on_offer, points } = self;
        let score = (*points_on_offer > 0)
            .then(|| format!("scored {points} of {points_on_offer} points\n"));
        format!("{}solved {solved} of {problems}", score.unwrap_or_default())
    }

    fn to_json(&self) -> Json {
        let Self { problems, solved, points_on_offer, points } = self;
        let totals = json!({
            "problems": problems, "solved": solved, "points": points, "most_points": points_on_offer,
        });
        json!({ "totals": totals })
    }

    fn count(&mut self, problem: &Problem, answer: Answer) {
        self.problems += 1;
        self.solved += u64::from(problem.is_solved_by(answer));
        self.points_on_offer += u64::from(problem.most_points());
        self.points += u64::from(problem.points_for(answer.mv));
    }
}
