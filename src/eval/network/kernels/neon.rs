//! The kernels for 64-bit ARM: NEON, and its dot products.

use std::arch::aarch64::*;
use std::arch::asm;

use bytemuck::{cast, cast_slice};

use super::{FIRST_LAYER, Pairs, SECOND_LAYER, Update, WIDTH_STEP};

/// Keeps 128 sums in half of the registers while the rows go by.
#[inline]
#[target_feature(enable = "neon")]
pub fn accumulate(sums: &mut [i16], parent: &[i16], rows: &[i8], update: Update) {
    const LOADS: usize = WIDTH_STEP / 16;
    let (sums, parent) = (sums.as_chunks_mut::<WIDTH_STEP>().0, parent.as_chunks::<WIDTH_STEP>().0);
    let (rows, steps) = (rows.as_chunks::<WIDTH_STEP>().0, sums.len());
    for (step, (sums, &parent)) in sums.iter_mut().zip(parent).enumerate() {
        let weights = |row: &[u16; 2]| -> [int8x16_t; LOADS] {
            cast(rows[usize::from(row[update.view]) * steps + step])
        };
        let mut registers: [[int16x8_t; 2]; LOADS] = cast(parent);
        for weights in update.added.iter().map(weights) {
            for ([low, high], &weights) in registers.iter_mut().zip(&weights) {
                *low = vaddw_s8(*low, vget_low_s8(weights));
                *high = vaddw_high_s8(*high, weights);
            }
        }
        for weights in update.removed.iter().map(weights) {
            for ([low, high], &weights) in registers.iter_mut().zip(&weights) {
                *low = vsubw_s8(*low, vget_low_s8(weights));
                *high = vsubw_high_s8(*high, weights);
            }
        }
        *sums = cast(registers);
    }
}

/// Two products of such inputs add up within 16 bits, which the compiler cannot know.
#[inline]
#[target_feature(enable = "neon")]
pub fn weigh_bytes(inputs: &[u8], rows: &[i8]) -> [i32; FIRST_LAYER] {
    weigh_bytes_by(inputs, rows, |sum, inputs, weights| {
        let low = vmull_s8(vget_low_s8(inputs), vget_low_s8(weights));
        vpadalq_s16(sum, vmlal_high_s8(low, inputs, weights))
    })
}

#[inline]
#[target_feature(enable = "neon,dotprod")]
pub fn weigh_bytes_by_dot_products(inputs: &[u8], rows: &[i8]) -> [i32; FIRST_LAYER] {
    weigh_bytes_by(inputs, rows, |mut sum, inputs, weights| {
        // SAFETY: the enclosing function has the feature, and only these registers are touched.
        // The intrinsic, `vdotq_s32`, is not in stable Rust.
        unsafe {
            asm!(
                "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
                inout(vreg) sum, in(vreg) inputs, in(vreg) weights,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        sum
    })
}

/// `add_products` adds 16 products to a sum, in whichever of its lanes.
#[inline(always)]
fn weigh_bytes_by(
    inputs: &[u8],
    rows: &[i8],
    add_products: impl Fn(int32x4_t, int8x16_t, int8x16_t) -> int32x4_t,
) -> [i32; FIRST_LAYER] {
    // With more rows, the compiler runs out of registers.
    const TOGETHER: usize = 4;
    // No input is above 127, so it reads the same with a sign.
    let (inputs, rows) = (cast_slice::<u8, i8>(inputs).as_chunks::<64>().0, rows.as_chunks().0);
    let mut totals = [[0; TOGETHER]; FIRST_LAYER / TOGETHER];
    for (group, totals) in totals.iter_mut().enumerate() {
        let rows: [&[[i8; 64]]; TOGETHER] = std::array::from_fn(|row| {
            &rows[(group * TOGETHER + row) * inputs.len()..][..inputs.len()]
        });
        let mut sums: [int32x4_t; TOGETHER] = bytemuck::Zeroable::zeroed();
        for (index, &inputs) in inputs.iter().enumerate() {
            let inputs: [int8x16_t; 4] = cast(inputs);
            for (sum, row) in sums.iter_mut().zip(rows) {
                let weights: [int8x16_t; 4] = cast(row[index]);
                for part in 0..4 {
                    *sum = add_products(*sum, inputs[part], weights[part]);
                }
            }
        }
        *totals = sums.map(|sum| cast::<_, [i32; 4]>(sum).iter().sum());
    }
    cast(totals)
}

/// The two products of each pair stay in lanes of their own until the end.
#[inline]
#[target_feature(enable = "neon")]
pub fn weigh_pairs(
    inputs: &Pairs<FIRST_LAYER>,
    weights: &[Pairs<SECOND_LAYER>; FIRST_LAYER],
) -> [i32; SECOND_LAYER] {
    let mut sums = [[vdupq_n_s32(0); 2]; SECOND_LAYER / 4];
    for (&pair, weights) in inputs.iter().zip(weights) {
        let pair = vreinterpretq_s16_s32(vdupq_n_s32(cast(pair)));
        for ([low, high], &weights) in sums.iter_mut().zip(weights.as_chunks::<4>().0) {
            *low = vmlal_s16(*low, vget_low_s16(pair), vget_low_s16(cast(weights)));
            *high = vmlal_high_s16(*high, pair, cast(weights));
        }
    }
    cast(sums.map(|[low, high]| vpaddq_s32(low, high)))
}
