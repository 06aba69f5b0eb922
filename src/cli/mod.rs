//! The command line: a protocol session by default, and commands for the terminal and scripts.

mod analyze;
mod annotate;
mod bench;
mod console;
#[cfg(feature = "terminal")]
mod dialogue;
#[cfg(feature = "terminal")]
mod drill;
mod epd;
mod failure;
pub(crate) mod files;
mod genfens;
mod manual;
mod perft;
#[cfg(feature = "terminal")]
mod play;
mod search_args;
#[cfg(feature = "tuning")]
mod spsa;
mod workers;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::protocol::identity::full_version;
use failure::Failure;
use search_args::OptionArgs;

/// A chess engine for XBoard (CECP), UCI and the terminal
///
/// With no command, Rocada speaks CECP on standard input and output, or UCI after the line `uci`.
#[derive(Parser)]
#[command(name = "rocada", version = full_version())]
#[command(args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(flatten)]
    options: OptionArgs,
    #[command(subcommand)]
    command: Option<Command>,
}

const EXAMPLES: &str = r"Examples:
  rocada play
  xboard -fcp rocada
  printf 'new\nsd 6\ngo\n' | rocada

Exit status: 0, or 1 if any input was refused, or 2 for bad usage.";

#[derive(Subcommand)]
enum Command {
    #[cfg(feature = "terminal")]
    Play(play::Play),
    Analyze(analyze::Analyze),
    Epd(epd::Epd),
    Annotate(annotate::Annotate),
    #[cfg(feature = "terminal")]
    Drill(drill::Drill),
    Bench(bench::Bench),
    Perft(perft::Perft),
    Genfens(genfens::Genfens),
    #[cfg(feature = "tuning")]
    Spsa(spsa::Spsa),
    Manual(manual::Manual),
    Completions(manual::Completions),
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            #[cfg(feature = "terminal")]
            Self::Play(command) => command.run(),
            Self::Analyze(command) => command.run(),
            Self::Epd(command) => command.run(),
            Self::Annotate(command) => command.run(),
            #[cfg(feature = "terminal")]
            Self::Drill(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Perft(command) => command.run(),
            Self::Genfens(command) => command.run(),
            #[cfg(feature = "tuning")]
            Self::Spsa(command) => command.run(),
            Self::Manual(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}

/// Does what the arguments of this process ask for.
pub fn main() -> ExitCode {
    let words = genfens::split_openbench_form(std::env::args_os().collect());
    let Arguments { options, command } = Arguments::parse_from(words);
    match command {
        None => {
            greet_a_person();
            crate::protocol::serve(&options.pairs)
        }
        Some(command) => {
            files::interrupts::watch();
            command.run().map_or_else(Failure::report, |()| ExitCode::SUCCESS)
        }
    }
}

/// A double click opens a window that would otherwise stay empty.
fn greet_a_person() {
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        // A client on a pseudo-terminal takes it for a comment.
        let greeting =
            "# Rocada is a chess engine: load it into a chess GUI, or type e2e4, help or quit";
        let _ = writeln!(io::stdout(), "{greeting}");
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_has_an_example() {
        Arguments::command().debug_assert();
        for command in Arguments::command().get_subcommands().filter(|it| !it.is_hide_set()) {
            let help = command.clone().render_long_help().to_string();
            assert!(help.contains("Example"), "{} has none", command.get_name());
        }
    }
}
