//! The draughts program.

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use rocada_side_games::cli::{Perft, Play, SearchOptions, exit_code};
use rocada_side_games::draughts::{Position, serve_hub};

/// An engine for international draughts
#[derive(Parser)]
#[command(name = "rocada-draughts", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    options: SearchOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Speak the Hub protocol (the default)
    Hub,
    /// Play a game in the terminal
    Play(Play<Position>),
    /// Count the move sequences of a given length
    Perft(Perft<Position>),
}

fn main() -> ExitCode {
    let Arguments { command, options } = Arguments::parse();
    exit_code(match command.unwrap_or(Command::Hub) {
        Command::Hub => serve_hub(options.settings(), options.limits_or_default()),
        Command::Play(play) => play.run(play.start(), &options),
        Command::Perft(perft) => perft.run(),
    })
}
