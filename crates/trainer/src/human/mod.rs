//! `human`: fits and checks the model of the moves that people play. See docs/calibration.md.

mod fit;
mod games;
mod gradient;
mod matching;
mod mates;
mod mistakes;
mod rating;

use anyhow::Result;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Fit the model to games with ratings
    Fit(fit::Arguments),
    /// Count how often the built-in model and levels play the moves of held-out games
    Matching(matching::Arguments),
    /// Count how often people miss a mate in one, and how often the levels miss the same ones
    Mates(mates::Arguments),
    /// Review people's games and the levels' own, and compare their mistakes
    Mistakes(mistakes::Arguments),
    /// Fit the scale of the rating estimate to held-out games, and test it
    Rating(rating::Arguments),
}

pub fn run(command: &Command) -> Result<()> {
    let threads =
        rayon::ThreadPoolBuilder::new().stack_size(rocada::internal::STACK_BYTES).build()?;
    threads.install(|| match command {
        Command::Fit(arguments) => fit::run(arguments),
        Command::Matching(arguments) => matching::run(arguments),
        Command::Mates(arguments) => mates::run(arguments),
        Command::Mistakes(arguments) => mistakes::run(arguments),
        Command::Rating(arguments) => rating::run(arguments),
    })
}
