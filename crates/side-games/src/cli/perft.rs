//! The `perft` command.

use std::io::{self, Write};
use std::time::Instant;

use clap::{Args, value_parser};

use crate::game::{Notation, perft};
use crate::search::MAX_DEPTH;

#[derive(Args)]
pub struct Perft<G: Notation> {
    /// The length of the move sequences to count
    #[arg(value_name = "DEPTH", value_parser = value_parser!(u8).range(..=i64::from(MAX_DEPTH)))]
    plies: u8,

    /// Start from this position
    #[arg(long, value_name = "POSITION", value_parser = G::from_str)]
    fen: Option<G>,
}

impl<G: Notation> Perft<G> {
    /// Prints the count after each move, and then a line that starts with the total.
    pub fn run(&self) -> io::Result<()> {
        let position = self.fen.unwrap_or_default();
        let started = Instant::now();
        let mut total = u64::from(self.plies == 0);
        if let Some(plies) = self.plies.checked_sub(1) {
            for first in position.moves() {
                let count = perft(&position.play(first), plies);
                writeln!(io::stdout(), "{first}: {count}")?;
                total += count;
            }
        }
        let seconds = started.elapsed().as_secs_f64();
        let speed = total as f64 / seconds.max(1e-6) / 1e6;
        writeln!(io::stdout(), "{total} leaves in {seconds:.2} s ({speed:.0} million a second)")
    }
}
