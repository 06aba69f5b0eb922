//! `inspect`: checks shards and counts their positions.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::Result;
use bytemuck::Zeroable;

use crate::sample::Sample;
use crate::shard::Shard;

/// About this many fingerprints are remembered. Beyond it, repeats are counted among a fixed share
/// of all positions, which tells their rate well enough.
const REMEMBERED: usize = 4_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let shards: Vec<_> =
        arguments.shards.iter().map(|path| Shard::open(path)).collect::<Result<_>>()?;
    let total: usize = shards.iter().map(|shard| shard.samples).sum();
    let watched_below = u64::MAX / total.div_ceil(REMEMBERED).max(1) as u64;

    let (mut watched, mut distinct) = (0_usize, HashSet::new());
    let mut samples = Vec::new();
    for shard in &shards {
        samples.resize(shard.samples, Sample::zeroed());
        shard.read(0, &mut samples)?;
        for fingerprint in samples.iter().map(Sample::fingerprint) {
            if fingerprint <= watched_below {
                watched += 1;
                distinct.insert(fingerprint);
            }
        }
    }
    let distinct = total as f64 * distinct.len() as f64 / watched.max(1) as f64;
    println!("{total} positions, about {distinct:.0} distinct");
    Ok(())
}
