//! What a training run needs of a network, whatever its design.

use anyhow::Result;
use rocada::eval::network::{Network, Shape};

use super::adam::Step;
use crate::Random;
use crate::sample::Sample;

/// Samples, rearranged for one design's kernels.
pub trait Batch: Send + Sync {
    fn new(shape: Shape) -> Self;
    fn fill(&mut self, samples: &[Sample]);
}

pub trait Model: Sized + Send {
    type Batch: Batch;

    fn random(shape: Shape, random: &mut Random) -> Result<Self>;
    fn from_network(network: &Network) -> Result<Self>;
    fn to_network(&self) -> Result<Network>;

    /// Everything that a checkpoint holds.
    fn state(&mut self) -> impl Iterator<Item = &mut [u8]>;

    /// The mean squared difference between the predicted and the labelled chance of winning.
    fn loss(&mut self, batch: &Self::Batch) -> f64;

    /// Takes one step down the gradient. Returns the loss before it.
    fn learn(&mut self, batch: &Self::Batch, step: Step) -> f64;
}
