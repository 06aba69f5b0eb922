//! `rocada bench`: a fixed search, whose node count is a signature of the engine's behaviour.

use std::io::{self, Write};
use std::time::Duration;

use clap::{Args, value_parser};

use super::Failure;
use super::files::Files;
use super::search_args::OptionArgs;
use crate::chess::{GameInstance, Position, Variant};
use crate::engine::{Engine, Task};
use crate::search::Limits;

const DEPTH: u32 = 16;

/// From the opening to the ending, with tactics, Chess960, and a draw by fifty moves in sight.
const POSITIONS: &str = include_str!("bench.fen");

/// Search fixed positions, and show the nodes and the speed
///
/// On one thread the node count is the same in every run and on every machine, so it changes only
/// when the search or the evaluation does.
#[derive(Args)]
#[command(after_help = "Examples:
  rocada bench
  rocada bench --depth 10 --option Evaluation=Classical")]
pub struct Bench {
    /// Search each position this many plies deep
    #[arg(long, value_name = "PLIES", default_value_t = DEPTH)]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    depth: u32,
    #[command(flatten)]
    options: OptionArgs,
}

impl Bench {
    pub fn run(self) -> Result<(), Failure> {
        Files::new(None, &self.options)?;
        let mut engine = Engine::new();
        self.options.apply(&mut engine)?;
        engine.take_notes().iter().for_each(super::failure::warn);
        let limits = Limits { depth: Some(self.depth), ..Limits::default() };

        let (mut nodes, mut elapsed) = (0, Duration::ZERO);
        for fen in POSITIONS.lines() {
            let position = Position::from_fen(fen, Variant::Chess960).expect("the FEN is valid");
            engine.new_game(GameInstance::new(position, position.variant()));
            let thinking = engine.search(Task::analyse(limits)).thinking.expect("it has a move");
            writeln!(io::stdout(), "{:>9}  {fen}", thinking.nodes)?;
            nodes += thinking.nodes;
            elapsed += thinking.elapsed;
        }
        Ok(writeln!(io::stdout(), "{}", nodes_and_speed(nodes, elapsed))?)
    }
}

/// `N nodes M nps`, in plain digits and in the order that OpenBench reads.
pub fn nodes_and_speed(nodes: u64, elapsed: Duration) -> String {
    let speed = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    format!("{nodes} nodes {speed} nps")
}
