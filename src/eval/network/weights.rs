//! A network's weights in the order of its file, which is how the trainer sees them.

use std::borrow::Cow;

use bytemuck::Zeroable;

use super::head::Tail;
use super::shape::{FIRST_LAYER, OUTPUT_BUCKETS, Shape};

/// A network's numbers, in the order of its file.
#[derive(Clone)]
pub struct Weights<'a> {
    /// Its width and king buckets.
    pub shape: Shape,
    /// By input and neuron.
    pub inputs: Cow<'a, [i8]>,
    /// The sums of an empty board.
    pub biases: Vec<i16>,
    /// By output bucket, neuron and input: the mover's products, the other side's, and the tallies.
    pub first_layer: Vec<i8>,
    /// By output bucket.
    pub tails: Vec<Tail>,
}

impl Weights<'_> {
    /// A network that calls every position even.
    pub fn zeroed(shape: Shape) -> Self {
        Self {
            shape,
            inputs: vec![0; shape.inputs() * shape.width()].into(),
            biases: vec![0; shape.width()],
            first_layer: vec![0; OUTPUT_BUCKETS * FIRST_LAYER * shape.head_inputs()],
            tails: vec![Tail::zeroed(); OUTPUT_BUCKETS],
        }
    }

    /// Copies what is borrowed from the file.
    pub fn into_owned(self) -> Weights<'static> {
        Weights { inputs: self.inputs.into_owned().into(), ..self }
    }

    /// Small random weights, with a bucket for every pair of ranks.
    #[cfg(test)]
    pub fn random(width: usize, seed: u64) -> Self {
        use rand::prelude::*;

        let shape = Shape::new(width, std::array::from_fn(|place| place as u8 / 8)).unwrap();
        let (mut weights, mut random) = (Self::zeroed(shape), SmallRng::seed_from_u64(seed));
        for bytes in [weights.inputs.to_mut(), &mut weights.first_layer] {
            bytes.fill_with(|| random.random_range(-30..=30));
        }
        for words in [&mut weights.biases[..], bytemuck::cast_slice_mut(&mut weights.tails)] {
            words.fill_with(|| random.random_range(-40..=40));
        }
        weights
    }
}
