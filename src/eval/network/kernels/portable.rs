//! The kernels for any CPU. The compiler vectorises them, with help for the dot products.

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::{FIRST_LAYER, HIDDEN_ONE, Update};

#[inline(always)]
pub fn accumulate<Weight: Copy + Into<i16>>(
    sums: &mut [i16],
    parent: &[i16],
    rows: &[Weight],
    update: Update,
) {
    let width = sums.len();
    let weights = |row: &[u16; 2]| &rows[usize::from(row[update.view]) * width..][..width];
    sums.copy_from_slice(parent);
    for (added, removed) in update.added.iter().zip(update.removed) {
        let (added, removed) = (weights(added), weights(removed));
        for lane in 0..width {
            let change = added[lane].into().wrapping_sub(removed[lane].into());
            sums[lane] = sums[lane].wrapping_add(change);
        }
    }
    let paired = update.added.len().min(update.removed.len());
    for (changed, sign) in [(update.added, 1), (update.removed, -1)] {
        for row in &changed[paired..] {
            let weights = weights(row);
            for lane in 0..width {
                sums[lane] = sums[lane].wrapping_add(weights[lane].into().wrapping_mul(sign));
            }
        }
    }
}

#[inline(always)]
pub fn weigh_squares(sums: &[i16], weights: &[i16]) -> i32 {
    let mut total = 0_i32;
    for (&sum, &weight) in sums.iter().zip(weights) {
        let clipped = sum.clamp(0, HIDDEN_ONE as i16);
        total = total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
    }
    total
}

#[inline(always)]
pub fn weigh_bytes(inputs: &[u8], rows: &[i8]) -> [i32; FIRST_LAYER] {
    const TOGETHER: usize = 8;
    // The bytes at even places and at odd ones. No input is above 127, so each is its own signed byte.
    let widen = |words: i16x8| [words << 8 >> 8, words >> 8];
    let (inputs, rows) = (inputs.as_chunks::<16>().0, rows.as_chunks::<16>().0);
    let mut totals = [0; FIRST_LAYER];
    for (group, totals) in totals.as_chunks_mut::<TOGETHER>().0.iter_mut().enumerate() {
        let rows = &rows[TOGETHER * group * inputs.len()..][..TOGETHER * inputs.len()];
        let mut sums = [i32x4::splat(0); TOGETHER];
        for (index, &bytes) in inputs.iter().enumerate() {
            let [even, odd]: [i16x8; 2] = widen(cast(bytes));
            for (row, sum) in sums.iter_mut().enumerate() {
                let weights = widen(cast(rows[row * inputs.len() + index]));
                *sum += even.dot(weights[0]) + odd.dot(weights[1]);
            }
        }
        *totals = sums.map(i32x4::reduce_add);
    }
    totals
}
