//! From the two accumulators to a score.
//!
//! In a layered network, each side's sums are clipped and its two halves multiplied. Those products
//! and the tallies feed 16 neurons, which pass on both clipped and squared to 32, and those to the
//! output. The last of the 16 also goes straight to the output. The layers follow Stockfish's.

use bytemuck::{Pod, Zeroable, cast_ref};

use super::{HIDDEN_ONE, OUTPUT_ONE, SCORE_SCALE, kernels};
use crate::cpu::Cpu;

/// The neurons of the layer after the accumulators.
pub const FIRST_LAYER: usize = 16;
/// The neurons of the layer before the output.
pub const SECOND_LAYER: usize = 32;
/// Stands for 1.0 in a layered network's accumulators. Its square is the largest to fit 15 bits.
pub const SUM_ONE: i16 = 181;
/// Stands for 1.0 in a product of two sums, and in a weight of the first layer.
pub const BYTE_ONE: i32 = 128;
/// Stands for 1.0 in a [`Tail`] and in its neurons.
pub const TAIL_ONE: i32 = 1 << TAIL_BITS;
const TAIL_BITS: u32 = 10;
/// How much finer the first layer's sums are than the neurons of a tail.
const EXTRA_BITS: u32 = 2 * BYTE_ONE.ilog2() - TAIL_BITS;

/// What one output bucket has after the first layer's weights.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Tail {
    /// Added to the first layer's sums.
    pub first_biases: [i16; FIRST_LAYER],
    /// For each neuron of the first layer and of the second: the weights of the former clipped,
    /// and of it squared.
    pub second_weights: [[[i16; 2]; SECOND_LAYER]; FIRST_LAYER],
    /// Added to the second layer's sums.
    pub second_biases: [i16; SECOND_LAYER],
    /// The weight of each neuron of the second layer.
    pub output_weights: [i16; SECOND_LAYER],
    /// Added to the output.
    pub output_bias: i16,
}

/// `sums` has the side to move first. `inputs` has room for their products, and then the tallies.
#[inline(always)]
pub fn layered(cpu: Cpu, sums: [&[i16]; 2], inputs: &mut [u8], first: &[i8], tail: &Tail) -> i32 {
    let (ours, theirs) = inputs[..sums[0].len()].split_at_mut(sums[0].len() / 2);
    kernels::multiply_halves(sums[0], ours);
    kernels::multiply_halves(sums[1], theirs);
    let mut first = kernels::weigh_bytes(cpu, inputs, first);

    let mut activations = [0; FIRST_LAYER];
    for neuron in 0..FIRST_LAYER {
        first[neuron] = (first[neuron] >> EXTRA_BITS) + i32::from(tail.first_biases[neuron]);
        let size = first[neuron].wrapping_abs().min(TAIL_ONE);
        // Both halves in one word, which vectorises.
        activations[neuron] = first[neuron].clamp(0, TAIL_ONE) | (size * size) >> TAIL_BITS << 16;
    }
    let second = kernels::weigh_pairs(cpu, cast_ref(&activations), &tail.second_weights);

    let mut output = 0;
    for (neuron, sum) in second.iter().enumerate() {
        let sum = (sum >> TAIL_BITS) + i32::from(tail.second_biases[neuron]);
        output += sum.clamp(0, TAIL_ONE) * i32::from(tail.output_weights[neuron]);
    }
    let output = (output >> TAIL_BITS) + i32::from(tail.output_bias) + first[FIRST_LAYER - 1];
    (i64::from(output) * i64::from(SCORE_SCALE) / i64::from(TAIL_ONE)) as i32
}

/// A plain network's score: the total of weight × clipped sum².
#[inline(always)]
pub fn plain(cpu: Cpu, sums: [&[i16]; 2], weights: &[i16], bias: i16) -> i32 {
    let mut total = 0;
    for (sums, weights) in sums.into_iter().zip(weights.chunks(weights.len() / 2)) {
        total += i64::from(kernels::weigh_squares(cpu, sums, weights));
    }
    let output = total / i64::from(HIDDEN_ONE) + i64::from(bias);
    (output * i64::from(SCORE_SCALE) / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as i32
}
