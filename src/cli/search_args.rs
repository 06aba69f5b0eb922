//! The arguments that every searching command shares, and the engines that they describe.

use std::time::Duration;

use clap::{Args, value_parser};

use super::failure::{Failure, warn};
use crate::engine::Engine;
use crate::search::Limits;

#[derive(Args)]
pub struct OptionArgs {
    /// Set an engine option, such as Hash=256; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = parse_option)]
    pub pairs: Vec<(String, String)>,
}

impl OptionArgs {
    pub fn apply(&self, engine: &mut Engine) -> Result<(), Failure> {
        self.pairs.iter().try_for_each(|(name, value)| set_option(engine, name, value))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Search (it ends at the first limit reached)")]
pub struct SearchArgs {
    /// Search each position this many plies deep
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Search this many nodes in each position
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Search each position for this long, such as 0.5
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time: Option<Duration>,
    /// Use this many threads
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    #[command(flatten)]
    options: OptionArgs,
}

impl SearchArgs {
    pub fn limits(&self, default_time: Duration) -> Limits {
        let is_unlimited = self.depth.is_none() && self.nodes.is_none();
        let move_time = self.time.or(is_unlimited.then_some(default_time));
        Limits { depth: self.depth, nodes: self.nodes, move_time, ..Limits::default() }
    }

    pub fn threads(&self) -> usize {
        self.threads.into()
    }

    /// One engine with all the threads. The user's options override the command's `defaults`.
    pub fn engine(&self, defaults: &[(&str, &str)]) -> Result<Engine, Failure> {
        let mut engine = self.build(self.threads(), defaults)?;
        engine.take_notes().iter().for_each(warn);
        Ok(engine)
    }

    /// Engines that share the threads out, to work on `jobs` positions or games at once.
    pub fn analysts(&self, jobs: usize) -> Result<Vec<Engine>, Failure> {
        let count = jobs.clamp(1, self.threads());
        // No time is lost between this process and a client.
        let defaults = [("Move Overhead", "0")];
        let build = |_| self.build(self.threads() / count, &defaults);
        let mut engines: Vec<Engine> = (0..count).map(build).collect::<Result<_, _>>()?;
        let notes = engines.iter_mut().map(Engine::take_notes).reduce(|first, _same| first);
        notes.iter().flatten().for_each(warn);
        Ok(engines)
    }

    fn build(&self, threads: usize, defaults: &[(&str, &str)]) -> Result<Engine, Failure> {
        let (mut engine, threads) = (Engine::new(), threads.to_string());
        for (name, value) in defaults.iter().chain(&[("Threads", &threads[..])]) {
            set_option(&mut engine, name, value)?;
        }
        self.options.apply(&mut engine)?;
        Ok(engine)
    }
}

fn set_option(engine: &mut Engine, name: &str, value: &str) -> Result<(), Failure> {
    let refusal = |error| Failure::Usage(format!("--option {name}={value}: {error}"));
    engine.set_option(name, value).map_err(refusal)
}

fn parse_option(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above zero, such as 0.5")
}
