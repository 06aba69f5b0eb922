//! The kernels of the two layers after the accumulators.

use bytemuck::{Pod, Zeroable, cast, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::{Vector, with_vector};
use crate::cpu::Cpu;
use crate::eval::network::shape::{FIRST_LAYER, SECOND_LAYER};

/// Starts on a cache line, and so suits any vector.
#[repr(C, align(64))]
struct Line<T>(T);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Bytes([u8; 64]);

/// Sixteen neurons with weights of 8 bits. Too few inputs are zero for skipping them to pay.
pub struct ByteLayer {
    cpu: Cpu,
    /// The [`Vector::Weights`] of `cpu`, by vector of inputs and neuron.
    weights: Vec<Bytes>,
}

impl ByteLayer {
    /// `rows` is by neuron and input. The inputs are a multiple of 64.
    pub fn new(cpu: Cpu, rows: &[i8]) -> Self {
        let weights = with_vector!(cpu, arrange(cast_slice(rows)));
        Self { cpu, weights }
    }

    /// Each neuron's dot product with `inputs`, of which none is above 127.
    ///
    /// `cpu` is the one given to [`ByteLayer::new`], which a caller may have as a constant.
    #[inline(always)]
    pub fn weigh(&self, cpu: Cpu, inputs: &[u8]) -> [i32; FIRST_LAYER] {
        debug_assert_eq!(cpu, self.cpu);
        with_vector!(cpu, weigh_bytes(&self.weights, inputs))
    }
}

fn arrange<V: Vector>(rows: &[u8]) -> Vec<Bytes> {
    let mut arranged =
        vec![Bytes::zeroed(); rows.len() / size_of::<V>() * size_of::<V::Weights>() / 64];
    let (slots, row_len): (&mut [[V::Weights; FIRST_LAYER]], _) =
        (cast_slice_mut(&mut arranged), rows.len() / FIRST_LAYER);
    for (neuron, row) in rows.chunks(row_len).enumerate() {
        for (slots, bytes) in slots.iter_mut().zip(row.chunks(size_of::<V>())) {
            slots[neuron] = pod_read_unaligned::<V>(bytes).to_weights();
        }
    }
    arranged
}

#[cfg_attr(target_family = "wasm", inline(never))]
#[cfg_attr(not(target_family = "wasm"), inline(always))]
fn weigh_bytes<V: Vector>(weights: &[Bytes], inputs: &[u8]) -> [i32; FIRST_LAYER] {
    let (weights, lanes): (&[[V::Weights; FIRST_LAYER]], _) =
        (cast_slice(weights), size_of::<V>() / 4);
    let weights = &weights[..inputs.len() / size_of::<V>()];
    let mut totals = Line([0; FIRST_LAYER]);
    // As many neurons at a time as one vector has room for the totals of.
    for (group, totals) in cast_slice_mut::<_, V>(&mut totals.0).iter_mut().enumerate() {
        let mut sums = [V::repeat(0); FIRST_LAYER];
        for (inputs, weights) in inputs.chunks_exact(size_of::<V>()).zip(weights) {
            let (inputs, weights) = (pod_read_unaligned(inputs), &weights[group * lanes..]);
            for neuron in 0..lanes {
                sums[neuron] = sums[neuron].add_dot_bytes(inputs, weights[neuron]);
            }
        }
        for level in 1..lanes.ilog2() + 1 {
            for pair in 0..lanes >> level {
                sums[pair] = sums[2 * pair].add_neighbours_32(sums[2 * pair + 1]);
            }
        }
        *totals = sums[0];
    }
    totals.0
}

type Pairs<const LEN: usize> = [[i16; 2]; LEN];

/// The second layer's sums. No input is above 1,024, so none overflows.
#[inline(always)]
pub fn weigh_pairs(
    cpu: Cpu,
    inputs: &Pairs<FIRST_LAYER>,
    weights: &[Pairs<SECOND_LAYER>; FIRST_LAYER],
) -> [i32; SECOND_LAYER] {
    with_vector!(cpu, weigh_pairs_in(inputs, weights))
}

#[inline(always)]
fn weigh_pairs_in<V: Vector>(
    inputs: &Pairs<FIRST_LAYER>,
    weights: &[Pairs<SECOND_LAYER>; FIRST_LAYER],
) -> [i32; SECOND_LAYER] {
    let mut totals = Line([0; SECOND_LAYER]);
    let sums: &mut [V] = cast_slice_mut(&mut totals.0);
    for (&pair, weights) in inputs.iter().zip(weights) {
        let pair = V::repeat_32(cast(pair));
        for (sum, weights) in sums.iter_mut().zip(cast_slice(weights).chunks_exact(size_of::<V>()))
        {
            *sum = sum.add_32(pair.dot_pairs(pod_read_unaligned(weights)));
        }
    }
    totals.0
}
