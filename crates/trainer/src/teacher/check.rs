//! `check-teacher`: holds our evaluation of the teacher against Stockfish's own.

use std::collections::HashMap;
use std::io::{Seek, Write};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rand::prelude::*;
use rocada::chess::{Position, Role};

use super::Teacher;
use super::weights::Release;
use crate::Random;

/// Stockfish prints two decimals.
const ROUNDING: f64 = 0.005_001;

#[derive(clap::Args)]
pub struct Arguments {
    /// The network, as Stockfish 15.1 or 17.1 writes it on `export_net FILE`
    #[arg(long, value_name = "FILE")]
    teacher: PathBuf,
    /// The Stockfish that it is from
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

    // What Stockfish 17.1 prints as 1.00 depends on the material. So each position narrows the
    // range of that unit, which must hold for all positions with as much material.
    let any_unit = match teacher.weights.release {
        Release::Stockfish15 => (361.0, 361.0),
        Release::Stockfish17 => (300.0, 450.0),
    };
    let mut units = HashMap::new();
    let values = teacher.evaluate_all_unscaled(&positions);
    for ((position, value), printed) in positions.iter().zip(values).zip(expected) {
        ensure!(value == teacher.evaluate_unscaled(position), "{position:?} has two values here");
        let value = f64::from(value);
        let for_white = position.side_to_move().pick(value, -value);
        let (least, most): &mut (f64, f64) = units.entry(material(position)).or_insert(any_unit);
        *least = least.max(value.abs() / (printed.abs() + ROUNDING));
        if printed != 0.0 {
            *most = most.min(value.abs() / (printed.abs() - ROUNDING));
        }
        let agrees = least <= most && for_white * printed >= 0.0;
        ensure!(agrees, "{position:?} is {for_white} units here and {printed} pawns in Stockfish");
    }
    println!("all {} positions agree with Stockfish", positions.len());
    Ok(())
}

fn material(position: &Position) -> u32 {
    let worth = |(role, pawns): (Role, u32)| pawns * position.by_role(role).count();
    Role::ALL.into_iter().zip([1, 3, 3, 5, 9, 0]).map(worth).sum()
}

/// Random games reach every number of men and every king square. Stockfish evaluates no check.
pub(super) fn random_positions() -> impl Iterator<Item = Position> {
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
