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

        /// `sums` and `parent` hold `VIEWS` views, from that of the update on.
        #[inline]
        #[target_feature(enable = $features)]
        pub fn accumulate_in<const REGISTERS: usize, const VIEWS: usize>(
            sums: &mut [i16],
            parent: &[i16],
            rows: &[$weight],
            update: Update,
        ) {
            let (width, step) = (sums.len() / VIEWS, REGISTERS * $lanes);
            for first in (0..width).step_by(step) {
                // With this much known, one check of a row's place is enough.
                let rows = &rows[first..];
                let last_start = rows.len().checked_sub(step).expect("there is a row");
                let mut registers = [[Zeroable::zeroed(); REGISTERS]; VIEWS];
                for (view, registers) in registers.iter_mut().enumerate() {
                    let parent = parent[view * width + first..][..step].as_chunks::<$lanes>().0;
                    for index in 0..REGISTERS {
                        registers[index] = cast(parent[index]);
                    }
                }
                for row in update.added {
                    for (view, registers) in registers.iter_mut().enumerate() {
                        let start = usize::from(row[(update.view + view) % 2]) * width;
                        assert!(start <= last_start);
                        let weights = rows[start..][..step].as_chunks::<$lanes>().0;
                        for index in 0..REGISTERS {
                            registers[index] = $add(registers[index], $widen(cast(weights[index])));
                        }
                    }
                }
                for row in update.removed {
                    for (view, registers) in registers.iter_mut().enumerate() {
                        let start = usize::from(row[(update.view + view) % 2]) * width;
                        assert!(start <= last_start);
                        let weights = rows[start..][..step].as_chunks::<$lanes>().0;
                        for index in 0..REGISTERS {
                            registers[index] = $subtract(registers[index], $widen(cast(weights[index])));
                        }
                    }
                }
                for (view, registers) in registers.iter().enumerate() {
                    let sums = sums[view * width + first..][..step].as_chunks_mut::<$lanes>().0;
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

/// A closure would be compiled with its function's features, and so not be inlined into `from_fn`.
#[inline(always)]
fn eight_rows<T>(rows: &[T], len: usize, group: usize) -> [&[T]; 8] {
    let mut eight = [&rows[..len]; 8];
    for (row, place) in eight.iter_mut().enumerate() {
        *place = &rows[(8 * group + row) * len..][..len];
    }
    eight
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
        let (inputs, rows) = (inputs.as_chunks::<32>().0, rows.as_chunks::<32>().0);
        let mut totals = [_mm256_setzero_si256(); FIRST_LAYER / TOGETHER];
        for (group, total) in totals.iter_mut().enumerate() {
            let rows = super::eight_rows(rows, inputs.len(), group);
            let mut sums = [_mm256_setzero_si256(); TOGETHER];
            for (index, &inputs) in inputs.iter().enumerate() {
                for (sum, row) in sums.iter_mut().zip(rows) {
                    let pairs = _mm256_maddubs_epi16(cast(inputs), cast(row[index]));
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

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn weigh_pairs(
        inputs: &Pairs<FIRST_LAYER>,
        weights: &[Pairs<SECOND_LAYER>; FIRST_LAYER],
    ) -> [i32; SECOND_LAYER] {
        let mut sums = [_mm256_setzero_si256(); SECOND_LAYER / 8];
        for (&pair, weights) in inputs.iter().zip(weights) {
            let pair = _mm256_set1_epi32(cast(pair));
            for (sum, &weights) in sums.iter_mut().zip(weights.as_chunks::<8>().0) {
                *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pair, cast(weights)));
            }
        }
        cast(sums)
    }
}

pub mod avx512 {
    use std::arch::x86_64::*;
    use std::convert::identity;

    use bytemuck::{Zeroable, cast};

    use super::super::{FIRST_LAYER, HIDDEN_ONE, Update};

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
        let (inputs, rows) = (inputs.as_chunks::<64>().0, rows.as_chunks::<64>().0);
        let mut quarters = [_mm512_setzero_si512(); 4];
        for (half, quarters) in quarters.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let rows = super::eight_rows(rows, inputs.len(), half);
            let mut sums = [_mm512_setzero_si512(); 8];
            for (index, &inputs) in inputs.iter().enumerate() {
                for (sum, row) in sums.iter_mut().zip(rows) {
                    *sum = _mm512_dpbusd_epi32(*sum, cast(inputs), cast(row[index]));
                }
            }
            let [a, b, c, d, e, f, g, h] = sums;
            *quarters = [fold_four(a, b, c, d), fold_four(e, f, g, h)];
        }
        let [a, b, c, d] = quarters;
        cast(fold_blocks(fold_blocks(a, b), fold_blocks(c, d)))
    }

    /// Each block of 128 bits gets the total of that block of `a`, then of `b`, `c` and `d`.
    #[inline]
    #[target_feature(enable = "avx512f")]
    fn fold_four(a: __m512i, b: __m512i, c: __m512i, d: __m512i) -> __m512i {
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
