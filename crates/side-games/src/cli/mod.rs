//! The parts of the command line that both programs share.

mod perft;
mod play;

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, value_parser};

use crate::search::{Budget, Limits, MAX_DEPTH, MAX_HASH_MIB, MAX_THREADS, Settings};
pub use perft::Perft;
pub use play::Play;

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// Search the root moves on this many threads
    #[arg(long, global = true, value_name = "N", value_parser = up_to(MAX_THREADS),
          default_value_t = Settings::default().threads)]
    threads: usize,

    /// The size of the hash table
    #[arg(long, global = true, value_name = "MIB", value_parser = up_to(MAX_HASH_MIB),
          default_value_t = Settings::default().hash_mib)]
    hash: usize,

    /// Make the choice among equally good moves repeatable
    #[arg(long, global = true, value_name = "N")]
    seed: Option<u64>,

    /// Search no deeper than this
    #[arg(long, global = true, value_name = "PLIES",
          value_parser = value_parser!(u8).range(1..=i64::from(MAX_DEPTH)))]
    depth: Option<u8>,

    /// Answer within this time [default: the referee's clock, or else 1]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = parse_seconds)]
    move_time: Option<Duration>,
}

impl SearchOptions {
    pub fn settings(&self) -> Settings {
        Settings { threads: self.threads, hash_mib: self.hash, seed: self.seed }
    }

    /// The limits that were asked for, which may be none.
    pub fn limits(&self) -> Limits {
        Limits { depth: self.depth, nodes: None, time: self.move_time.map(Budget::per_move) }
    }

    /// The limits for use without a clock.
    pub fn limits_or_default(&self) -> Limits {
        match self.limits() {
            none if none == Limits::default() => Limits::move_time(Duration::from_secs(1)),
            limits => limits,
        }
    }
}

fn up_to(max: usize) -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=max as u64)
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("expected a number of seconds, such as 0.5")
}

/// Reports a failure to read or write. A reader that has gone away is a normal end.
pub fn exit_code(result: io::Result<()>) -> ExitCode {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
