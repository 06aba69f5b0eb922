//! `human`: fits and checks the model of the moves that people play. See docs/calibration.md.

mod fit;
mod games;
mod gradient;
mod matching;
mod mistakes;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fit the model to games with ratings
    Fit(fit::Arguments),
    /// Count how often the built-in model and levels play the moves of held-out games
    Matching(matching::Arguments),
    /// Review people's games and the levels' own, and compare their mistakes
    Mistakes(mistakes::Arguments),
}

pub fn run(command: &Command) -> Result<()> {
    let threads =
        rayon::ThreadPoolBuilder::new().stack_size(rocada::internal::STACK_BYTES).build()?;
    threads.install(|| match command {
        Command::Fit(arguments) => fit::run(arguments),
        Command::Matching(arguments) => matching::run(arguments),
        Command::Mistakes(arguments) => mistakes::run(arguments),
    })
}
