//! `check-teacher`: holds our evaluation of the teacher against Stockfish's own.

use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rand::prelude::*;
use rocada::chess::Position;

use super::Teacher;
use crate::Random;

/// The teacher's units in what Stockfish prints as 1.00.
const UNITS_PER_PAWN: f64 = 361.0;
/// Stockfish prints two decimals.
const ROUNDING: f64 = 0.005_001;

#[derive(clap::Args)]
pub struct Arguments {
    /// The network, as Stockfish 15.1 writes it on `export_net FILE`
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,
    /// Stockfish 15.1
    #[arg(long, value_name = "PROGRAM", default_value = "stockfish")]
    stockfish: PathBuf,
    #[arg(long, default_value_t = 2000)]
    positions: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut teacher = Teacher::load(&arguments.teacher)?;
    let positions: Vec<_> = random_positions().take(arguments.positions).collect();
    let expected = ask_stockfish(arguments, &positions)?;
    ensure!(expected.len() == positions.len(), "Stockfish evaluated {} positions", expected.len());

    for (position, expected) in positions.iter().zip(expected) {
        let value = f64::from(teacher.evaluate(position)) / UNITS_PER_PAWN;
        let for_white = position.side_to_move().pick(value, -value);
        let agrees = (for_white - expected).abs() < ROUNDING;
        ensure!(agrees, "{position:?} is {for_white:.3} here and {expected} in Stockfish");
    }
    println!("all {} positions agree with Stockfish", positions.len());
    Ok(())
}

/// Random games reach every number of men and every king square. Stockfish evaluates no check.
fn random_positions() -> impl Iterator<Item = Position> {
    let mut random = Random::seed_from_u64(1);
    let next = move |position: &Position| {
        let mv = position.legal_moves().choose(&mut random).copied();
        let goes_on = position.halfmove_clock() < 100;
        Some(mv.filter(|_| goes_on).map_or_else(Position::start, |mv| position.play(mv)))
    };
    std::iter::successors(Some(Position::start()), next)
        .step_by(7)
        .filter(|position| !position.is_check())
}

fn ask_stockfish(arguments: &Arguments, positions: &[Position]) -> Result<Vec<f64>> {
    let mut script = tempfile::tempfile()?;
    for position in positions {
        writeln!(script, "position fen {}\neval", position.to_fen())?;
    }
    script.rewind()?;
    let output = (Command::new(&arguments.stockfish).stdin(script).output())
        .with_context(|| format!("cannot run {}", arguments.stockfish.display()))?;
    let value =
        |line: &str| line.strip_prefix("NNUE evaluation")?.split_whitespace().next()?.parse().ok();
    Ok(String::from_utf8_lossy(&output.stdout).lines().filter_map(value).collect())
}
