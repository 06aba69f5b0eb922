//! From the first small layer's sums to a score.
//!
//! Each side's sums are clipped and its two halves multiplied. Those products and the tallies feed 16
//! neurons, which pass on both clipped and squared to 32, and those to the output. The last of the 16
//! also goes straight to the output. The layers follow Stockfish's.

use bytemuck::{Pod, Zeroable, cast_ref};

use super::kernels;
use super::shape::{BYTE_ONE, FIRST_LAYER, SCORE_SCALE, SECOND_LAYER, TAIL_ONE};
use crate::cpu::Cpu;

const TAIL_BITS: u32 = TAIL_ONE.ilog2();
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

#[inline(always)]
pub fn score(cpu: Cpu, mut first: [i32; FIRST_LAYER], tail: &Tail) -> i32 {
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
