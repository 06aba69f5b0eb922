//! `spsa`, in a tuning build.

use std::io::{self, Write};

use clap::Args;

use super::Failure;
use crate::engine::tunables;

/// Print the parameters as OpenBench's SPSA input
#[derive(Args)]
#[command(after_help = "Example:
  rocada spsa | grep ^time_")]
pub struct Spsa {}

impl Spsa {
    pub fn run(self) -> Result<(), Failure> {
        Ok(tunables().try_for_each(|tunable| writeln!(io::stdout(), "{tunable}"))?)
    }
}
