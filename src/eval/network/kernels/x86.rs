//! The kernels for AVX2 and AVX-512.

/// Defines `accumulate`, which keeps as many sums in registers as will fit while the rows go by.
macro_rules! accumulate {
    ($features:literal, $lanes:literal, $weight:ty, $widen:path, $add:ident, $subtract:ident, [$($registers:literal),+]) => {
        #[inline]
        #[target_feature(enable = $features)]
        pub fn accumulate(sums: &mut [i16], parent: &[i16], rows: &[$weight], update: Update) {
            $(if sums.len().is_multiple_of($registers * $lanes) {
                return accumulate_in::<$registers, 1>(sums, parent, rows, update);
            })+
        }

        /// `sums` and `parent` hold the update's view, or both.
        #[inline]
        #[target_feature(enable = $features)]
        pub fn accumulate_in<const REGISTERS: usize, const VIEWS: usize>(
            sums: &mut [i16],
            parent: &[i16],
            rows: &[$weight],
            update: Update,
        ) {
            // A stretch fills the registers of one view.
            let sums = sums.as_chunks_mut::<$lanes>().0.as_chunks_mut::<REGISTERS>().0;
            let parent = parent.as_chunks::<$lanes>().0.as_chunks::<REGISTERS>().0;
            let rows = rows.as_chunks::<$lanes>().0.as_chunks::<REGISTERS>().0;
            let stretches = sums.len() / VIEWS;
            let first_view = if VIEWS == 1 { update.view % 2 } else { 0 };
            for stretch in 0..stretches {
                let mut registers = [[Zeroable::zeroed(); REGISTERS]; VIEWS];
                for (view, registers) in registers.iter_mut().enumerate() {
                    let parent = &parent[view * stretches + stretch];
                    for index in 0..REGISTERS {
                        registers[index] = cast(parent[index]);
                    }
                }
                for row in update.added {
                    for (view, registers) in registers.iter_mut().enumerate() {
                        let weights = &rows[usize::from(row[first_view + view]) * stretches + stretch];
                        for index in 0..REGISTERS {
                            registers[index] = $add(registers[index], $widen(cast(weights[index])));
                        }
                    }
                }
                for row in update.removed {
                    for (view, registers) in registers.iter_mut().enumerate() {
                        let weights = &rows[usize::from(row[first_view + view]) * stretches + stretch];
                        for index in 0..REGISTERS {
                            registers[index] = $subtract(registers[index], $widen(cast(weights[index])));
                        }
                    }
                }
                for (view, registers) in registers.iter().enumerate() {
                    let sums = &mut sums[view * stretches + stretch];
                    for index in 0..REGISTERS {
                        sums[index] = cast(registers[index]);
                    }
                }
            }
        }
    };
}

/// Defines `weigh_squares`, for a plain network.
macro_rules! weigh_squares {
    ($features:literal, $lanes:literal, $min:ident, $max:ident, $multiply:ident, $multiply_pairs:ident, $add:ident) => {
        #[inline]
        #[target_feature(enable = $features)]
        pub fn weigh_squares(sums: &[i16], weights: &[i16]) -> i32 {
            let (zero, one) = (Zeroable::zeroed(), cast([HIDDEN_ONE as i16; $lanes]));
            let mut total = zero;
            for (sums, weights) in
                sums.as_chunks::<128>().0.iter().zip(weights.as_chunks::<128>().0)
            {
                for (&sums, &weights) in
                    sums.as_chunks::<$lanes>().0.iter().zip(weights.as_chunks::<$lanes>().0)
                {
                    let clipped = $min($max(cast(sums), zero), one);
                    let weighted = $multiply(clipped, cast(weights));
                    total = $add(total, $multiply_pairs(weighted, clipped));
                }
            }
            cast::<_, [i32; $lanes / 2]>(total).into_iter().fold(0, i32::wrapping_add)
        }
    };
}

/// Defines `weigh_pairs`, for registers that hold so many sums.
macro_rules! weigh_pairs {
    ($features:literal, $lanes:literal, $repeat:ident, $multiply_pairs:ident, $add:ident) => {
        #[inline]
        #[target_feature(enable = $features)]
        pub fn weigh_pairs(
            inputs: &Pairs<FIRST_LAYER>,
            weights: &[Pairs<SECOND_LAYER>; FIRST_LAYER],
        ) -> [i32; SECOND_LAYER] {
            let mut sums = [$repeat(0); SECOND_LAYER / $lanes];
            for (&pair, weights) in inputs.iter().zip(weights) {
                let pair = $repeat(cast(pair));
                for (sum, &weights) in sums.iter_mut().zip(weights.as_chunks::<$lanes>().0) {
                    *sum = $add(*sum, $multiply_pairs(pair, cast(weights)));
                }
            }
            cast(sums)
        }
    };
}

pub mod avx2 {
    use std::arch::x86_64::*;
    use std::convert::identity;

    use bytemuck::{Zeroable, cast};

    use super::super::{FIRST_LAYER, HIDDEN_ONE, Pairs, SECOND_LAYER, Update};

    accumulate!("avx2", 16, i8, _mm256_cvtepi8_epi16, _mm256_add_epi16, _mm256_sub_epi16, [8]);

    /// For a plain network.
    pub mod plain {
        use super::*;

        accumulate!("avx2", 16, i16, identity, _mm256_add_epi16, _mm256_sub_epi16, [16, 8]);
        weigh_squares!(
            "avx2",
            16,
            _mm256_min_epi16,
            _mm256_max_epi16,
            _mm256_mullo_epi16,
            _mm256_madd_epi16,
            _mm256_add_epi32
        );
    }

    /// Two products of such inputs add up within 16 bits, which the compiler cannot know.
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn weigh_bytes(inputs: &[u8], rows: &[i8]) -> [i32; FIRST_LAYER] {
        const TOGETHER: usize = 8;
        let inputs = inputs.as_chunks::<32>().0;
        let rows = &rows.as_chunks::<32>().0[..FIRST_LAYER * inputs.len()];
        let mut totals = [_mm256_setzero_si256(); FIRST_LAYER / TOGETHER];
        for (group, total) in totals.iter_mut().enumerate() {
            let mut sums = [_mm256_setzero_si256(); TOGETHER];
            for (index, &bytes) in inputs.iter().enumerate() {
                for (row, sum) in (TOGETHER * group..).zip(&mut sums) {
                    // SAFETY: `rows` was cut to `FIRST_LAYER` rows, each as long as `inputs`.
                    let weights = unsafe { *rows.get_unchecked(row * inputs.len() + index) };
                    let pairs = _mm256_maddubs_epi16(cast(bytes), cast(weights));
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
            let [a, b, c, d, e, f, g, h] = sums;
            let low = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
            let high = _mm256_hadd_epi32(_mm256_hadd_epi32(e, f), _mm256_hadd_epi32(g, h));
            *total = _mm256_add_epi32(
                _mm256_permute2x128_si256::<0x20>(low, high),
                _mm256_permute2x128_si256::<0x31>(low, high),
            );
        }
        cast(totals)
    }

    weigh_pairs!("avx2", 8, _mm256_set1_epi32, _mm256_madd_epi16, _mm256_add_epi32);
}

pub mod avx512 {
    use std::arch::x86_64::*;
    use std::convert::identity;

    use bytemuck::{Zeroable, cast};

    use super::super::{FIRST_LAYER, HIDDEN_ONE, Pairs, SECOND_LAYER, Update};

    accumulate!(
        "avx512bw",
        32,
        i8,
        _mm512_cvtepi8_epi16,
        _mm512_add_epi16,
        _mm512_sub_epi16,
        [24, 20, 16, 12, 8, 4]
    );

    /// For a plain network.
    pub mod plain {
        use super::*;

        accumulate!("avx512bw", 32, i16, identity, _mm512_add_epi16, _mm512_sub_epi16, [16, 4]);
        weigh_squares!(
            "avx512bw",
            32,
            _mm512_min_epi16,
            _mm512_max_epi16,
            _mm512_mullo_epi16,
            _mm512_madd_epi16,
            _mm512_add_epi32
        );
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512vnni")]
    pub fn weigh_bytes(inputs: &[u8], rows: &[i8]) -> [i32; FIRST_LAYER] {
        let inputs = inputs.as_chunks::<64>().0;
        let rows = &rows.as_chunks::<64>().0[..FIRST_LAYER * inputs.len()];
        let mut sums = [_mm512_setzero_si512(); FIRST_LAYER];
        for (index, &bytes) in inputs.iter().enumerate() {
            for (row, sum) in sums.iter_mut().enumerate() {
                // SAFETY: `rows` was cut to `FIRST_LAYER` rows, each as long as `inputs`.
                let weights = unsafe { *rows.get_unchecked(row * inputs.len() + index) };
                *sum = _mm512_dpbusd_epi32(*sum, cast(bytes), cast(weights));
            }
        }
        let [a, b, c, d]: [[__m512i; 4]; 4] = cast(sums);
        let (a, b, c, d) = (fold_four(a), fold_four(b), fold_four(c), fold_four(d));
        cast(fold_blocks(fold_blocks(a, b), fold_blocks(c, d)))
    }

    weigh_pairs!("avx512bw", 16, _mm512_set1_epi32, _mm512_madd_epi16, _mm512_add_epi32);

    /// Each block of 128 bits gets the total of that block of `a`, then of `b`, `c` and `d`.
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn fold_four([a, b, c, d]: [__m512i; 4]) -> __m512i {
        let ab = _mm512_add_epi32(_mm512_unpacklo_epi32(a, b), _mm512_unpackhi_epi32(a, b));
        let cd = _mm512_add_epi32(_mm512_unpacklo_epi32(c, d), _mm512_unpackhi_epi32(c, d));
        _mm512_add_epi32(_mm512_unpacklo_epi64(ab, cd), _mm512_unpackhi_epi64(ab, cd))
    }

    /// Adds neighbouring blocks of 128 bits: those of `a`, then those of `b`.
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn fold_blocks(a: __m512i, b: __m512i) -> __m512i {
        _mm512_add_epi32(_mm512_shuffle_i32x4::<0x88>(a, b), _mm512_shuffle_i32x4::<0xdd>(a, b))
    }
}
