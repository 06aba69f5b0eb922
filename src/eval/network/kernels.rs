//! The network's inner loops. All arithmetic wraps, so every instruction set gives the same result.
#![allow(unsafe_code)]

use super::HIDDEN_ONE;
use super::shape::WIDTH_STEP;
use crate::cpu::Cpu;

type Stretch = [i16; WIDTH_STEP];

/// Adds some rows to `sums` and subtracts others. The compiler vectorises it inside [`Cpu::run`].
#[inline(always)]
pub fn adjust<const ADDED: usize, const REMOVED: usize>(
    sums: &mut [i16],
    added: [&[i16]; ADDED],
    removed: [&[i16]; REMOVED],
) {
    for (index, stretch) in sums.as_chunks_mut().0.iter_mut().enumerate() {
        *stretch = adjusted(*stretch, index, added, removed);
    }
}

/// Like [`adjust`], but starting from `parent`.
#[inline(always)]
pub fn derive<const ADDED: usize, const REMOVED: usize>(
    sums: &mut [i16],
    parent: &[i16],
    added: [&[i16]; ADDED],
    removed: [&[i16]; REMOVED],
) {
    let stretches = sums.as_chunks_mut().0.iter_mut().zip(parent.as_chunks().0);
    for (index, (stretch, parent)) in stretches.enumerate() {
        *stretch = adjusted(*parent, index, added, removed);
    }
}

#[inline(always)]
fn adjusted<const ADDED: usize, const REMOVED: usize>(
    mut sums: Stretch,
    index: usize,
    added: [&[i16]; ADDED],
    removed: [&[i16]; REMOVED],
) -> Stretch {
    for row in added {
        for (sum, weight) in sums.iter_mut().zip(&row.as_chunks::<WIDTH_STEP>().0[index]) {
            *sum = sum.wrapping_add(*weight);
        }
    }
    for row in removed {
        for (sum, weight) in sums.iter_mut().zip(&row.as_chunks::<WIDTH_STEP>().0[index]) {
            *sum = sum.wrapping_sub(*weight);
        }
    }
    sums
}

/// The total of weight × clipped sum². Weight × clipped sum fits in 16 bits, so that product comes
/// first, and one widening instruction does the rest; the compiler does not find it unaided.
#[inline(always)]
pub fn weigh_squares(cpu: Cpu, sums: &[i16], weights: &[i16]) -> i32 {
    use crate::cpu::InstructionSet::*;
    match cpu.instruction_set() {
        Portable => sums.iter().zip(weights).fold(0, |total: i32, (&sum, &weight)| {
            let clipped = sum.clamp(0, HIDDEN_ONE as i16);
            total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped))
        }),
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a `Cpu` with this instruction set proves that the features are present.
        Avx2 => unsafe { x86::weigh_squares_avx2(sums, weights) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        Avx512 => unsafe { x86::weigh_squares_avx512(sums, weights) },
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::HIDDEN_ONE;

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn weigh_squares_avx2(sums: &[i16], weights: &[i16]) -> i32 {
        let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(HIDDEN_ONE as i16));
        let mut totals = zero;
        for (&sums, &weights) in sums.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0) {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(cast(sums), zero), one);
            let weighted = _mm256_mullo_epi16(clipped, cast(weights));
            totals = _mm256_add_epi32(totals, _mm256_madd_epi16(weighted, clipped));
        }
        cast::<_, [i32; 8]>(totals).into_iter().fold(0, i32::wrapping_add)
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    pub fn weigh_squares_avx512(sums: &[i16], weights: &[i16]) -> i32 {
        let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(HIDDEN_ONE as i16));
        let mut totals = zero;
        for (&sums, &weights) in sums.as_chunks::<32>().0.iter().zip(weights.as_chunks::<32>().0) {
            let clipped = _mm512_min_epi16(_mm512_max_epi16(cast(sums), zero), one);
            let weighted = _mm512_mullo_epi16(clipped, cast(weights));
            totals = _mm512_add_epi32(totals, _mm512_madd_epi16(weighted, clipped));
        }
        _mm512_reduce_add_epi32(totals)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn every_instruction_set_weighs_exactly(
            sums in vec(-300..600_i16, 256),
            weights in vec(-127..=127_i16, 256),
        ) {
            let term = |(&sum, &weight): (&i16, &i16)| {
                i32::from(sum).clamp(0, 255).pow(2) * i32::from(weight)
            };
            let exact: i32 = sums.iter().zip(&weights).map(term).sum();
            for cpu in Cpu::available() {
                prop_assert_eq!(weigh_squares(cpu, &sums, &weights), exact);
            }
        }
    }
}
