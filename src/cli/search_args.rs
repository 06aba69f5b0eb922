//! The arguments that every searching command shares, and the engines that they describe.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{Args, value_parser};

use super::failure::{Failure, warn};
use super::workers;
use crate::engine::{Engine, OptionKind, OptionSpec};
use crate::formats::paths;
use crate::search::Limits;

#[derive(Args, Default)]
pub struct OptionArgs {
    /// Set an engine option, such as Hash=256; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    #[arg(value_parser = OsStringValueParser::new().try_map(parse_option))]
    pub pairs: Vec<(String, String)>,
}

impl OptionArgs {
    /// Fails if a file cannot be used, since results from another engine would pass unnoticed.
    pub fn apply(&self, engine: &mut Engine) -> Result<(), Failure> {
        self.pairs.iter().try_for_each(|(name, value)| {
            set_option(engine, name, value)?;
            engine.take_unusable_file().map_or(Ok(()), |trouble| Err(Failure::Refused(trouble)))
        })
    }

    /// The networks, books and tables that the options name.
    pub fn input_files(&self) -> Vec<PathBuf> {
        let files =
            |(name, value): &(String, String)| match OptionSpec::find(name).map(|it| it.kind) {
                Some(OptionKind::File) => vec![paths::from_text(value.trim().trim_matches('"'))],
                Some(OptionKind::Folders) => {
                    let entries = paths::list(value).flat_map(fs::read_dir).flatten().flatten();
                    let is_table = |path: &PathBuf| {
                        path.extension().is_some_and(|it| it == "rtbw" || it == "rtbz")
                    };
                    entries.map(|entry| entry.path()).filter(is_table).collect()
                }
                _ => Vec::new(),
            };
        self.pairs.iter().flat_map(files).collect()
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
    /// Use this many threads [default: 1, and for annotate one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    #[command(flatten)]
    pub options: OptionArgs,
}

impl SearchArgs {
    pub fn limits(&self, default_time: Duration) -> Limits {
        let given = self.given_limits();
        if given == Limits::default() { Limits::move_time(default_time) } else { given }
    }

    pub fn given_limits(&self) -> Limits {
        Limits { depth: self.depth, nodes: self.nodes, move_time: self.time, ..Limits::default() }
    }

    pub fn threads(&self) -> usize {
        self.threads.map_or(1, usize::from)
    }

    /// Unless the user has asked for a number of threads, in either way.
    pub fn use_all_cores(&mut self) {
        if !self.options.pairs.iter().any(|(name, _)| name.trim().eq_ignore_ascii_case("Threads")) {
            let cores = std::thread::available_parallelism().map_or(1, usize::from);
            self.threads.get_or_insert(cores.min(1024) as u16);
        }
    }

    /// One engine with all the threads. The user's options override the command's `defaults`.
    ///
    /// It is for a person, who gets a note of a file that cannot be used and may play on.
    pub fn engine(&self, defaults: &[(&str, &str)]) -> Result<Engine, Failure> {
        let mut engine = Self::build(self.threads(), defaults)?;
        self.options.pairs.iter().try_for_each(|(name, to)| set_option(&mut engine, name, to))?;
        engine.take_notes().iter().for_each(warn);
        Ok(engine)
    }

    /// Engines that share the threads out, to work on `jobs` positions or games at once.
    pub fn analysts(&self, jobs: usize) -> Result<Vec<Engine>, Failure> {
        let count = jobs.clamp(1, self.threads());
        let build = || self.analyst(self.threads() / count);
        let mut engines = vec![build()?];
        while engines.len() < count {
            if let Err(error) = workers::check_room(engines.len() + 1) {
                warn(&format!("going on with {} of {count} threads: {error}", engines.len()));
                break;
            }
            engines.push(build()?);
        }
        let notes = engines.iter_mut().map(Engine::take_notes).reduce(|first, _same| first);
        notes.iter().flatten().for_each(warn);
        Ok(engines)
    }

    /// One engine like those, which keeps its notes to itself.
    pub fn analyst(&self, threads: usize) -> Result<Engine, Failure> {
        // No time is lost between this process and a client.
        let mut engine = Self::build(threads, &[("Move Overhead", "0")])?;
        self.options.apply(&mut engine).map(|()| engine)
    }

    fn build(threads: usize, defaults: &[(&str, &str)]) -> Result<Engine, Failure> {
        let (mut engine, threads) = (Engine::new(), threads.to_string());
        for (name, value) in defaults.iter().chain(&[("Threads", &threads[..])]) {
            set_option(&mut engine, name, value)?;
        }
        Ok(engine)
    }
}

fn set_option(engine: &mut Engine, name: &str, value: &str) -> Result<(), Failure> {
    let refusal = |error| Failure::Usage(format!("--option {name}={value}: {error}"));
    engine.set_option(name, value).map_err(refusal)
}

fn parse_option(text: OsString) -> Result<(String, String), &'static str> {
    let text = paths::escape(text.as_encoded_bytes());
    let (name, value) = text.split_once('=').ok_or("expected NAME=VALUE")?;
    Ok((name.to_owned(), value.to_owned()))
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("expected a number of seconds above zero, such as 0.5")
}
