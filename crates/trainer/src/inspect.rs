//! `inspect`: checks shards, counts their positions, and measures a network's loss on them.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use bytemuck::Zeroable;
use rocada::chess::Color;
use rocada::internal::Network;
use rocada::internal::network::{Board, SCORE_SCALE, evaluate_board};

use crate::files::load_network;
use crate::sample::{Sample, sigmoid};
use crate::shard::Shard;

/// About this many fingerprints are remembered. Beyond it, repeats are counted among a fixed share
/// of all positions, which tells their rate well enough.
const REMEMBERED: usize = 4_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    /// Also print this network's loss, as the engine evaluates the positions
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let network = arguments.network.as_deref().map(load_network).transpose()?;
    let open = if network.is_some() { Shard::open_labelled } else { Shard::open };
    let shards: Vec<_> = arguments.shards.iter().map(|path| open(path)).collect::<Result<_>>()?;
    let total: usize = shards.iter().map(|shard| shard.samples).sum();
    let watched_below = u64::MAX / total.div_ceil(REMEMBERED).max(1) as u64;

    let (mut watched, mut distinct) = (0_usize, HashSet::new());
    let (mut samples, mut total_loss) = (Vec::new(), 0.0);
    for shard in &shards {
        samples.resize(shard.samples, Sample::zeroed());
        shard.read(0, &mut samples)?;
        if let Some(network) = &network {
            total_loss += samples.iter().map(|sample| loss(network, sample)).sum::<f64>();
        }
        for fingerprint in samples.iter().map(Sample::fingerprint) {
            if fingerprint <= watched_below {
                watched += 1;
                distinct.insert(fingerprint);
            }
        }
    }
    let distinct = total as f64 * distinct.len() as f64 / watched.max(1) as f64;
    println!("{total} positions, about {distinct:.0} distinct");
    if network.is_some() {
        println!("loss {:.6}", total_loss / total as f64);
    }
    Ok(())
}

fn loss(network: &Network, sample: &Sample) -> f64 {
    let value = evaluate_board(network, &Board::of(sample.men()), Color::White);
    f64::from(sigmoid(value as f32 / SCORE_SCALE as f32) - sample.chance()).powi(2)
}
