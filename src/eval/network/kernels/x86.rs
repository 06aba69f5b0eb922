//! The vectors of AVX2 and AVX-512.

use std::arch::x86_64::*;

use super::Vector;

/// Defines methods whose bodies are intrinsics.
macro_rules! methods {
    ($(fn $name:ident($($parameters:tt)*) -> $result:ty = $body:expr;)*) => {$(
        #[inline(always)]
        fn $name($($parameters)*) -> $result {
            // SAFETY: the trait is private to the kernels, whose `with_vector!` picks this type only
            // for a `Cpu` that proves the features.
            unsafe { $body }
        }
    )*};
}

impl Vector for __m256i {
    const REGISTERS: usize = 16;

    type Weights = Self;

    fn to_weights(self) -> Self {
        self
    }

    methods! {
        fn repeat(lane: i16) -> Self = _mm256_set1_epi16(lane);
        fn repeat_32(lane: i32) -> Self = _mm256_set1_epi32(lane);
        fn add(self, other: Self) -> Self = _mm256_add_epi16(self, other);
        fn add_32(self, other: Self) -> Self = _mm256_add_epi32(self, other);
        fn subtract(self, other: Self) -> Self = _mm256_sub_epi16(self, other);
        fn multiply(self, other: Self) -> Self = _mm256_mullo_epi16(self, other);
        fn min(self, other: Self) -> Self = _mm256_min_epi16(self, other);
        fn max(self, other: Self) -> Self = _mm256_max_epi16(self, other);
        fn byte_up(self) -> Self = _mm256_slli_epi16::<8>(self);
        fn byte_down(self) -> Self = _mm256_srai_epi16::<8>(self);
        fn dot_pairs(self, other: Self) -> Self = _mm256_madd_epi16(self, other);
        fn add_neighbours_32(self, other: Self) -> Self =
            _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_hadd_epi32(self, other));
        fn add_dot_bytes(self, bytes: Self, weights: Self) -> Self =
            self.add_32(_mm256_maddubs_epi16(bytes, weights).dot_pairs(Self::repeat(1)));
    }
}

impl Vector for __m512i {
    const REGISTERS: usize = 32;

    type Weights = Self;

    fn to_weights(self) -> Self {
        self
    }

    methods! {
        fn repeat(lane: i16) -> Self = _mm512_set1_epi16(lane);
        fn repeat_32(lane: i32) -> Self = _mm512_set1_epi32(lane);
        fn add(self, other: Self) -> Self = _mm512_add_epi16(self, other);
        fn add_32(self, other: Self) -> Self = _mm512_add_epi32(self, other);
        fn subtract(self, other: Self) -> Self = _mm512_sub_epi16(self, other);
        fn multiply(self, other: Self) -> Self = _mm512_mullo_epi16(self, other);
        fn min(self, other: Self) -> Self = _mm512_min_epi16(self, other);
        fn max(self, other: Self) -> Self = _mm512_max_epi16(self, other);
        fn byte_up(self) -> Self = _mm512_slli_epi16::<8>(self);
        fn byte_down(self) -> Self = _mm512_srai_epi16::<8>(self);
        fn dot_pairs(self, other: Self) -> Self = _mm512_madd_epi16(self, other);
        fn add_neighbours_32(self, other: Self) -> Self = {
            let evens = _mm512_setr_epi32(0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30);
            let odds = evens.add_32(Self::repeat_32(1));
            _mm512_permutex2var_epi32(self, evens, other)
                .add_32(_mm512_permutex2var_epi32(self, odds, other))
        };
        fn add_dot_bytes(self, bytes: Self, weights: Self) -> Self =
            _mm512_dpbusd_epi32(self, bytes, weights);
    }
}
