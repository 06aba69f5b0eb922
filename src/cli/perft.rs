//! `rocada perft`: count the leaves of the game tree.

use std::io::{self, Write};
use std::time::Instant;

use clap::{Args, value_parser};

use super::Failure;
use super::bench::nodes_and_speed;
use super::files::Pasted;
use crate::chess::perft::perft;
use crate::chess::{Language, Position, Variant};

/// Far beyond what can be counted in most positions, and far within the stack.
const GREATEST_DEPTH: i64 = 30;

/// Count the move sequences of a given length, to test the move generator
///
/// It uses one thread and no hash table. The last line starts with the count.
#[derive(Args)]
#[command(after_help = r#"Examples:
  rocada perft 6
  rocada perft 4 --divide --fen "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1""#)]
pub struct Perft {
    /// The length of the sequences, in plies
    #[arg(value_parser = value_parser!(u32).range(..=GREATEST_DEPTH))]
    depth: u32,
    /// Start here instead of at the starting position
    #[arg(long)]
    fen: Option<String>,
    /// Show the count after each first move
    #[arg(long)]
    divide: bool,
    /// Read and write castling as in Chess960
    #[arg(long)]
    chess960: bool,
}

impl Perft {
    pub fn run(self) -> Result<(), Failure> {
        let declared = if self.chess960 { Variant::Chess960 } else { Variant::Standard };
        let fen = self.fen.as_deref().unwrap_or(Position::START_FEN);
        let Pasted { game, .. } = Pasted::parse(fen, declared, Language::ENGLISH)
            .map_err(|error| Failure::Refused(format!("--fen: {error}")))?;
        let position = *game.position();

        let began = Instant::now();
        let leaves = if self.divide && self.depth > 0 {
            divide(&position, self.depth, game.variant())?
        } else {
            perft(&position, self.depth)
        };
        Ok(writeln!(io::stdout(), "{}", nodes_and_speed(leaves, began.elapsed()))?)
    }
}

fn divide(position: &Position, depth: u32, variant: Variant) -> io::Result<u64> {
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|mv| mv.coordinates(variant));
    let mut total = 0;
    for mv in moves {
        let leaves = perft(&position.play(mv), depth - 1);
        writeln!(io::stdout(), "{}: {leaves}", mv.coordinates(variant))?;
        total += leaves;
    }
    Ok(total)
}
