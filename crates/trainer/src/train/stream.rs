//! The training samples in a shuffled order, read from disk as they are needed.
//!
//! Shards are shuffled inside already, so it is enough to deal out short runs of them at random.
//! The order depends only on the seed and the place in the stream, which is all that resuming needs.

use anyhow::{Result, ensure};
use rand::prelude::*;

use crate::Random;
use crate::sample::Sample;
use crate::shard::Shard;

/// Samples read together. A batch is a whole number of runs.
pub const RUN: usize = 1024;

pub struct Stream {
    shards: Vec<Shard>,
    seed: u64,
    /// Each run's shard and place in it, in the order of `epoch`.
    runs: Vec<(u32, u32)>,
    epoch: Option<u64>,
}

impl Stream {
    pub fn new(shards: Vec<Shard>, seed: u64) -> Result<Self> {
        let runs_of = |(index, shard): (u32, &Shard)| {
            (0..(shard.samples / RUN) as u32).map(move |run| (index, run))
        };
        let runs: Vec<_> = (0..).zip(&shards).flat_map(runs_of).collect();
        ensure!(!runs.is_empty(), "training needs a shard of at least {RUN} positions");
        Ok(Self { shards, seed, runs, epoch: None })
    }

    /// Fills `samples` from place `first` of the endless stream. Both count whole runs.
    pub fn read(&mut self, first: u64, samples: &mut [Sample]) -> Result<()> {
        let runs_per_epoch = self.runs.len() as u64;
        for (number, samples) in (first / RUN as u64..).zip(samples.chunks_mut(RUN)) {
            let epoch = number / runs_per_epoch;
            if self.epoch.replace(epoch) != Some(epoch) {
                self.runs.sort_unstable();
                self.runs.shuffle(&mut Random::seed_from_u64(self.seed.wrapping_add(epoch)));
            }
            let (shard, run) = self.runs[(number % runs_per_epoch) as usize];
            self.shards[shard as usize].read(run as usize * RUN, samples)?;
        }
        Ok(())
    }
}
