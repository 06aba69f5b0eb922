//! Products of bytes on 64-bit ARM, which `wide` lacks.

use std::arch::aarch64::*;
use std::arch::asm;

/// No input is negative, so two products add up within 16 bits.
#[inline(always)]
pub fn add_dot_bytes<const HAS_DOT_PRODUCTS: bool>(
    sums: int32x4_t,
    inputs: int8x16_t,
    weights: int8x16_t,
) -> int32x4_t {
    // SAFETY: every 64-bit ARM CPU has NEON, and the kernels' `with_vector!` sets the parameter only
    // for a `Cpu` that proves the dot products.
    unsafe {
        if HAS_DOT_PRODUCTS {
            return dot_product(sums, inputs, weights);
        }
        let low = vmull_s8(vget_low_s8(inputs), vget_low_s8(weights));
        vpadalq_s16(sums, vmlal_high_s8(low, inputs, weights))
    }
}

/// The intrinsic, `vdotq_s32`, is not in stable Rust.
#[inline]
#[target_feature(enable = "neon,dotprod")]
fn dot_product(mut sums: int32x4_t, inputs: int8x16_t, weights: int8x16_t) -> int32x4_t {
    // SAFETY: this function has the feature, and only these registers are touched.
    unsafe {
        asm!(
            "sdot {0:v}.4s, {1:v}.16b, {2:v}.16b",
            inout(vreg) sums, in(vreg) inputs, in(vreg) weights,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    sums
}
