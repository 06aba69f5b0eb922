//! The Ultimate Tic-Tac-Toe program.

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use rocada_side_games::cli::{Perft, Play, SearchOptions, exit_code};
use rocada_side_games::uttt::{Position, TieBreak, serve_codingame, serve_riddles};

/// An engine for Ultimate Tic-Tac-Toe. Without a command, it speaks the protocol of theaigames
/// and Riddles.io.
#[derive(Parser)]
#[command(name = "rocada-uttt", version)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    /// Use CodinGame's protocol, and its rule that without a line the most small boards win
    #[arg(long, global = true)]
    codingame: bool,

    #[command(flatten)]
    options: SearchOptions,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game in the terminal
    Play(Play<Position>),
    /// Count the move sequences of a given length
    Perft(Perft<Position>),
}

fn main() -> ExitCode {
    let Arguments { command, codingame, options } = Arguments::parse();
    let tie_break = if codingame { TieBreak::MostBoards } else { TieBreak::Draw };
    exit_code(match command {
        None if codingame => serve_codingame(options.settings(), options.limits()),
        None => serve_riddles(options.settings(), options.limits()),
        Some(Command::Play(play)) => play.run(play.start().with_tie_break(tie_break), &options),
        Some(Command::Perft(perft)) => perft.run(),
    })
}
