//! Vectors of 128 bits, from the crate `wide`: SSE2, NEON, WebAssembly's SIMD, or plain arithmetic.

use bytemuck::{Pod, Zeroable, cast};
use wide::{i16x8, i32x4};

use super::Vector;

/// `HAS_DOT_PRODUCTS` stands for those of ARMv8.2.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Portable<const HAS_DOT_PRODUCTS: bool = false>(i16x8);

impl<const HAS_DOT_PRODUCTS: bool> Vector for Portable<HAS_DOT_PRODUCTS> {
    const REGISTERS: usize = if cfg!(target_arch = "aarch64") { 32 } else { 16 };

    /// Only ARM multiplies bytes here. The others get the even ones and the odd ones, widened.
    #[cfg(not(target_arch = "aarch64"))]
    type Weights = [Self; 2];
    #[cfg(target_arch = "aarch64")]
    type Weights = Self;

    #[inline(always)]
    fn repeat(lane: i16) -> Self {
        Self(i16x8::splat(lane))
    }

    #[inline(always)]
    fn repeat_32(lane: i32) -> Self {
        cast(i32x4::splat(lane))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    #[inline(always)]
    fn add_32(self, other: Self) -> Self {
        cast(cast::<_, i32x4>(self) + cast::<_, i32x4>(other))
    }

    #[inline(always)]
    fn subtract(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }

    #[inline(always)]
    fn multiply(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(self.0.max(other.0))
    }

    #[inline(always)]
    fn byte_up(self) -> Self {
        Self(self.0 << 8)
    }

    #[inline(always)]
    fn byte_down(self) -> Self {
        Self(self.0 >> 8)
    }

    #[inline(always)]
    fn dot_pairs(self, other: Self) -> Self {
        cast(self.0.dot(other.0))
    }

    #[inline(always)]
    fn add_neighbours_32(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]): ([i32; 4], [i32; 4]) = (cast(self), cast(other));
        cast::<_, Self>([a, c, e, g]).add_32(cast([b, d, f, h]))
    }

    #[inline(always)]
    fn to_weights(self) -> Self::Weights {
        cfg_select! {
            target_arch = "aarch64" => self,
            _ => [self.byte_up().byte_down(), self.byte_down()],
        }
    }

    #[inline(always)]
    fn add_dot_bytes(self, bytes: Self, weights: Self::Weights) -> Self {
        cfg_select! {
            target_arch = "aarch64" => {
                cast(super::neon::add_dot_bytes::<HAS_DOT_PRODUCTS>(cast(self), cast(bytes), cast(weights)))
            }
            _ => {{
                let [evens, odds] = bytes.to_weights();
                self.add_32(evens.dot_pairs(weights[0]).add_32(odds.dot_pairs(weights[1])))
            }}
        }
    }
}
