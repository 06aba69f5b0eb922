//! The training samples in a shuffled order, read from disk as they are needed.
//!
//! Shards are shuffled inside already, so it is enough to deal out runs of them at random.
//! The order depends only on the seed and the place in the stream, which is all that resuming needs.

use std::ops::Range;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread::Scope;

use anyhow::{Result, ensure};
use bytemuck::Zeroable;
use rand::prelude::*;

use crate::Random;
use crate::sample::Sample;
use crate::shard::Shard;

/// More would mix the shards better, but each costs a wait for the disk.
const RUNS_PER_BATCH: usize = 4;
const BATCHES_AHEAD: usize = 4;

pub struct Stream {
    shards: Vec<Shard>,
    seed: u64,
    run_length: usize,
    /// Each run's shard and place in it, in the order of `epoch`.
    runs: Vec<(u32, u32)>,
    epoch: Option<u64>,
}

impl Stream {
    pub fn new(shards: Vec<Shard>, seed: u64, batch: usize) -> Result<Self> {
        let run_length = batch / RUNS_PER_BATCH;
        let runs_of = |(index, shard): (u32, &Shard)| {
            (0..(shard.samples / run_length) as u32).map(move |run| (index, run))
        };
        let runs: Vec<_> = (0..).zip(&shards).flat_map(runs_of).collect();
        ensure!(!runs.is_empty(), "training needs a shard of at least {run_length} positions");
        for shard in shards.iter().filter(|shard| shard.samples < run_length) {
            let path = shard.path.display();
            eprintln!(
                "warning: skipping {path}: this batch size needs {run_length} positions a shard"
            );
        }
        Ok(Self { shards, seed, run_length, runs, epoch: None })
    }

    /// Reads the batches with these `numbers` on a thread of its own, until the receiver is dropped.
    pub fn read_ahead<'scope>(
        &'scope mut self,
        scope: &'scope Scope<'scope, '_>,
        numbers: Range<u64>,
    ) -> Receiver<Result<Vec<Sample>>> {
        let (sender, receiver) = sync_channel(BATCHES_AHEAD);
        scope.spawn(move || {
            numbers.map(|number| self.read(number)).all(|read| sender.send(read).is_ok())
        });
        receiver
    }

    fn read(&mut self, batch_number: u64) -> Result<Vec<Sample>> {
        let mut samples = vec![Sample::zeroed(); RUNS_PER_BATCH * self.run_length];
        let runs_per_epoch = self.runs.len() as u64;
        let run_numbers = batch_number * RUNS_PER_BATCH as u64..;
        for (number, samples) in run_numbers.zip(samples.chunks_mut(self.run_length)) {
            let epoch = number / runs_per_epoch;
            if self.epoch.replace(epoch) != Some(epoch) {
                self.runs.sort_unstable();
                self.runs.shuffle(&mut Random::seed_from_u64(self.seed.wrapping_add(epoch)));
            }
            let (shard, run) = self.runs[(number % runs_per_epoch) as usize];
            self.shards[shard as usize].read(run as usize * self.run_length, samples)?;
        }
        Ok(samples)
    }
}
