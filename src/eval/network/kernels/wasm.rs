//! The kernels for WebAssembly's 128-bit SIMD, which a build either has throughout or not at all.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::{FIRST_LAYER, HIDDEN_ONE, Update};

/// Half of the sixteen that x86 has, since the browser's compiler needs some for itself.
const REGISTERS: usize = 8;

/// A weight of the first layer: 16 bits in a plain network, and 8 in a layered one.
pub trait Weight: Sized {
    fn widen(weights: &[Self; 8]) -> v128;
}

impl Weight for i8 {
    #[inline(always)]
    fn widen(weights: &[i8; 8]) -> v128 {
        // SAFETY: it reads these eight bytes, at any alignment.
        unsafe { i16x8_load_extend_i8x8(weights.as_ptr()) }
    }
}

impl Weight for i16 {
    #[inline(always)]
    fn widen(weights: &[i16; 8]) -> v128 {
        cast(*weights)
    }
}

#[inline(never)]
pub fn accumulate<W: Weight>(sums: &mut [i16], parent: &[i16], rows: &[W], update: Update) {
    const STEP: usize = 8 * REGISTERS;
    let (sums, rows) = (sums.as_chunks_mut::<STEP>().0, rows.as_chunks::<STEP>().0);
    let (stretches, view) = (sums.len(), update.view & 1);
    let first = |row: &[u16; 2]| usize::from(row[view]) * stretches;
    for (stretch, (sums, parent)) in sums.iter_mut().zip(parent.as_chunks::<STEP>().0).enumerate() {
        let weights = |row| rows[first(row) + stretch].as_chunks::<8>().0;
        let mut registers: [v128; REGISTERS] = cast(*parent);
        for weights in update.added.iter().map(weights) {
            for index in 0..REGISTERS {
                registers[index] = i16x8_add(registers[index], W::widen(&weights[index]));
            }
        }
        for weights in update.removed.iter().map(weights) {
            for index in 0..REGISTERS {
                registers[index] = i16x8_sub(registers[index], W::widen(&weights[index]));
            }
        }
        *sums = cast(registers);
    }
}

#[inline(never)]
pub fn weigh_squares(sums: &[i16], weights: &[i16]) -> i32 {
    let (zero, one) = (i16x8_splat(0), i16x8_splat(HIDDEN_ONE as i16));
    let mut totals = [zero; 2];
    for (sums, weights) in sums.as_chunks::<64>().0.iter().zip(weights.as_chunks::<64>().0) {
        let (sums, weights) = (sums.as_chunks::<8>().0, weights.as_chunks::<8>().0);
        for index in 0..8 {
            let clipped = i16x8_min(i16x8_max(cast(sums[index]), zero), one);
            let terms = i32x4_dot_i16x8(i16x8_mul(clipped, cast(weights[index])), clipped);
            totals[index % 2] = i32x4_add(totals[index % 2], terms);
        }
    }
    cast::<_, [i32; 8]>(totals).into_iter().fold(0, i32::wrapping_add)
}

#[inline(never)]
pub fn weigh_bytes(inputs: &[u8], rows: &[i8]) -> [i32; FIRST_LAYER] {
    let (inputs, rows) = (inputs.as_chunks::<32>().0, rows.as_chunks::<32>().0);
    let mut totals = [0; FIRST_LAYER];
    for (group, totals) in totals.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let rows: [_; 4] =
            std::array::from_fn(|row| &rows[(4 * group + row) * inputs.len()..][..inputs.len()]);
        let mut sums = [i32x4_splat(0); 4];
        for (index, inputs) in inputs.iter().enumerate() {
            // No input is above 127, so each is its own signed byte.
            let inputs = bytemuck::cast_ref::<_, [[i8; 8]; 4]>(inputs).each_ref().map(i8::widen);
            for (sum, row) in sums.iter_mut().zip(rows) {
                for (&inputs, weights) in inputs.iter().zip(row[index].as_chunks::<8>().0) {
                    *sum = i32x4_add(*sum, i32x4_dot_i16x8(inputs, i8::widen(weights)));
                }
            }
        }
        *totals = sums.map(|sum| cast::<_, [i32; 4]>(sum).into_iter().sum());
    }
    totals
}
