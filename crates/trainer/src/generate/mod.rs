//! `generate`: plays games and writes their positions, labelled, as one shard.

mod distil;
mod explore;
mod labels;
mod self_play;
mod starts;

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use rand::prelude::*;
use rocada::chess::Position;
use rocada::internal::network::Accumulators;
use rocada::internal::{Evaluator, Network, Searcher};

use self::distil::{Distiller, Player};
use self::explore::Explorer;
use self::labels::{Queue, Tables};
use self::self_play::SelfPlay;
use self::starts::Starts;
use crate::Random;
use crate::files::{load_network, refuse_to_overwrite};
use crate::sample::Sample;
use crate::shard::{self, Shard};
use crate::teacher::Teacher;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("labeller").required(true).multiple(true))]
pub struct Arguments {
    /// The shard to write
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Decides every game: give each shard its own
    #[arg(long)]
    seed: u64,
    /// Distinct positions in the shard, which is shuffled in memory
    #[arg(long, default_value_t = 1 << 22, value_parser = clap::value_parser!(u32).range(1..=1 << 28))]
    positions: u32,
    /// Label with this network, as Stockfish 15.1 or 17.1 writes it on `export_net FILE`
    #[arg(long, value_name = "FILE", group = "labeller")]
    teacher: Option<PathBuf>,
    /// Take the positions that Rocada's search evaluates, in games of this many nodes a move.
    /// Without --teacher they are left for another program to label
    #[arg(long, value_name = "NODES", group = "labeller")]
    explore: Option<u64>,
    /// The share of a game's positions to keep. Fewer take longer to find, and come from more games
    #[arg(long, value_name = "PERCENT", default_value_t = 100, conflicts_with = "search", value_parser = clap::value_parser!(u8).range(1..=100))]
    keep: u8,
    /// Label with Rocada's own search, of this many nodes a move
    #[arg(long, value_name = "NODES", group = "labeller", conflicts_with_all = ["teacher", "explore"])]
    search: Option<u64>,
    /// Take only the positions that games start from, unlabelled, for another program to play
    #[arg(long, group = "labeller", conflicts_with_all = ["teacher", "explore", "search"])]
    starts: bool,
    /// The network that plays [default: built-in for --explore, none for --search, else the teacher]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    /// Correct the teacher's labels by the tablebases in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with = "search")]
    syzygy: Option<String>,
    /// FEN or EPD lines to start games from; may be repeated
    #[arg(long, value_name = "FILE")]
    openings: Vec<PathBuf>,
    /// Start every game from four or five men instead
    #[arg(long)]
    endings: bool,
}

trait Labeller {
    /// Plays one game from `start` and adds the positions worth keeping to `samples`.
    fn play_game(&mut self, start: Position, random: &mut Random, samples: &mut Vec<Sample>);
}

struct StartsOnly;

impl Labeller for StartsOnly {
    fn play_game(&mut self, start: Position, _: &mut Random, samples: &mut Vec<Sample>) {
        samples.push(Sample::new(&start, 0));
    }
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let inputs = arguments.openings.iter().chain(&arguments.teacher).chain(&arguments.network);
    refuse_to_overwrite(&arguments.output, inputs, |start| start.starts_with(&shard::MAGIC))?;
    let starts =
        if arguments.endings { Starts::ENDINGS } else { Starts::load(&arguments.openings)? };
    let mut labeller = labeller(arguments)?;
    let mut random = Random::seed_from_u64(arguments.seed);

    if let Some(folder) = arguments.output.parent() {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    }
    let wanted = arguments.positions as usize;
    let began = Instant::now();
    let (mut samples, mut seen) = (Vec::with_capacity(wanted), HashSet::with_capacity(wanted));
    let (mut games, mut from_game) = (0, Vec::new());
    while samples.len() < wanted {
        labeller.play_game(starts.choose(&mut random), &mut random, &mut from_game);
        samples.extend(from_game.drain(..).filter(|sample| seen.insert(sample.fingerprint())));
        games += 1;
    }
    samples.truncate(wanted);
    let is_labelled = arguments.teacher.is_some() || arguments.search.is_some();
    // In the order of play, a teacher finds the weights that it needs in the cache.
    if is_labelled {
        samples.shuffle(&mut random);
    }
    Shard::write(&arguments.output, arguments.seed, &samples, is_labelled)?;

    let rate = wanted as f64 / began.elapsed().as_secs_f64();
    let shard = arguments.output.display();
    println!("{shard}: {wanted} positions from {games} games, {rate:.0} a second");
    Ok(())
}

fn labeller(arguments: &Arguments) -> Result<Box<dyn Labeller>> {
    if arguments.starts {
        return Ok(Box::new(StartsOnly));
    }
    let teacher = arguments.teacher.as_deref().map(Teacher::load).transpose()?;
    let network = arguments.network.as_deref().map(load_network).transpose()?;
    let tables = Tables::open(arguments.syzygy.as_deref())?;
    let thinning = f32::from(arguments.keep) / 100.0;
    if let Some(nodes) = arguments.explore {
        return Ok(Box::new(Explorer::new(
            network.map_or_else(Network::built_in, Arc::new),
            nodes,
            thinning,
            Queue::new(teacher, tables),
        )?));
    }
    if let Some(teacher) = teacher {
        let player = match network {
            Some(network) => Player::Student(
                Accumulators::new(Arc::new(network)),
                Queue::new(Some(teacher), tables),
            ),
            None => Player::Teacher(teacher, tables),
        };
        return Ok(Box::new(Distiller { player, thinning }));
    }
    let evaluator = network.map(Arc::new).map_or(Evaluator::Classical, Evaluator::Network);
    let nodes = arguments.search.context("give --teacher, --explore or --search")?;
    Ok(Box::new(SelfPlay { searcher: Searcher::new(), evaluator, nodes }))
}
