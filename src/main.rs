//! The `rocada` program.

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
struct Arguments {
    /// Set an engine option
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<String>,
}

fn main() -> ExitCode {
    let pair = |option: &String| {
        let (name, value) = option.split_once('=').unwrap_or((option, ""));
        (name.to_owned(), value.to_owned())
    };
    rocada::protocol::serve(&Arguments::parse().options.iter().map(pair).collect::<Vec<_>>())
}
