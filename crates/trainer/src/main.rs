//! Makes Rocada's evaluation network. docs/network.md describes the method.

mod arrays;
mod files;
mod generate;
mod human;
mod inspect;
mod sample;
mod shard;
mod teacher;
mod train;

use std::process::ExitCode;

use clap::Parser;

/// Named, unlike `SmallRng`, so that a seed means the same on every machine.
type Random = rand::rngs::Xoshiro256PlusPlus;

const _: () = assert!(cfg!(target_endian = "little"), "weights are copied as little-endian bytes");

#[derive(Parser)]
#[command(version, about)]
enum Command {
    /// Play games and write their positions, labelled, as one shard
    Generate(generate::Arguments),
    /// Fit a network to shards
    Train(train::Arguments),
    /// Check shards and count their positions
    Inspect(inspect::Arguments),
    /// Compare our evaluation of the teacher with Stockfish's own
    CheckTeacher(teacher::check::Arguments),
    /// Exchange networks with the GPU trainer, as arrays that each follow their length in bytes (u64)
    #[command(subcommand)]
    Arrays(arrays::Command),
    /// Fit and check the model of the moves that people play
    #[command(subcommand)]
    Human(human::Command),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
        Command::Inspect(arguments) => inspect::run(&arguments),
        Command::CheckTeacher(arguments) => teacher::check::run(&arguments),
        Command::Arrays(command) => arrays::run(&command),
        Command::Human(command) => human::run(&command),
    };
    if let Err(error) = &result {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(u8::from(result.is_err()))
}
