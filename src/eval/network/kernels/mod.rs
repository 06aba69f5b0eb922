//! The network's inner loops. Every instruction set gives the same integers.
//!
//! Each has a portable version. Most have one for each instruction set as well, since the compiler
//! does not find the best instructions unaided.
#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(not(target_feature = "simd128"))]
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(target_feature = "simd128")]
use wasm as portable;

use bytemuck::cast;
use wide::{i16x8, i32x4};

use super::HIDDEN_ONE;
use super::head::{FIRST_LAYER, SECOND_LAYER, SUM_ONE};
use super::shape::WIDTH_STEP;
use crate::cpu::{Cpu, InstructionSet};

/// Rows of weights to add to one side's sums, and others to subtract.
#[derive(Clone, Copy)]
pub struct Update<'a> {
    pub added: &'a [[u16; 2]],
    pub removed: &'a [[u16; 2]],
    /// Which of the two numbers of each row counts.
    pub view: usize,
}

/// Sets `sums` to `parent` with the update. Each row of `rows` is as long as they are.
#[inline(always)]
pub fn accumulate(cpu: Cpu, sums: &mut [i16], parent: &[i16], rows: &[i8], update: Update) {
    match cpu.instruction_set() {
        InstructionSet::Portable => portable::accumulate(sums, parent, rows, update),
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a `Cpu` with this instruction set proves that the features are present.
        InstructionSet::Avx2 => unsafe { x86::avx2::accumulate(sums, parent, rows, update) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        InstructionSet::Avx512 => unsafe { x86::avx512::accumulate(sums, parent, rows, update) },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: as above.
        InstructionSet::Neon | InstructionSet::NeonDotProd => unsafe {
            neon::accumulate(sums, parent, rows, update)
        },
    }
}

/// [`accumulate`] for the first view and the second, whose sums lie one after the other.
#[inline(always)]
pub fn accumulate_both(cpu: Cpu, sums: &mut [i16], parent: &[i16], rows: &[i8], update: Update) {
    let width = sums.len() / 2;
    // With 32 registers, one pass over the lists serves both.
    #[cfg(target_arch = "x86_64")]
    if cpu.instruction_set() == InstructionSet::Avx512 && width.is_multiple_of(8 * 32) {
        // SAFETY: a `Cpu` with this instruction set proves that the features are present.
        return unsafe { x86::avx512::accumulate_in::<8, 2>(sums, parent, rows, update) };
    }
    for view in 0..2 {
        let (sums, parent) = (&mut sums[view * width..][..width], &parent[view * width..][..width]);
        accumulate(cpu, sums, parent, rows, Update { view, ..update });
    }
}

/// [`accumulate`] for a plain network's 16-bit weights.
#[inline(always)]
pub fn accumulate_plain(cpu: Cpu, sums: &mut [i16], parent: &[i16], rows: &[i16], update: Update) {
    match cpu.instruction_set() {
        InstructionSet::Portable => portable::accumulate(sums, parent, rows, update),
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a `Cpu` with this instruction set proves that the features are present.
        InstructionSet::Avx2 => unsafe { x86::avx2::plain::accumulate(sums, parent, rows, update) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        InstructionSet::Avx512 => unsafe {
            x86::avx512::plain::accumulate(sums, parent, rows, update)
        },
        #[cfg(target_arch = "aarch64")]
        InstructionSet::Neon | InstructionSet::NeonDotProd => {
            portable::accumulate(sums, parent, rows, update)
        }
    }
}

/// The total of weight × clipped sum², for a plain network.
#[inline(always)]
pub fn weigh_squares(cpu: Cpu, sums: &[i16], weights: &[i16]) -> i32 {
    match cpu.instruction_set() {
        InstructionSet::Portable => portable::weigh_squares(sums, weights),
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a `Cpu` with this instruction set proves that the features are present.
        InstructionSet::Avx2 => unsafe { x86::avx2::plain::weigh_squares(sums, weights) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        InstructionSet::Avx512 => unsafe { x86::avx512::plain::weigh_squares(sums, weights) },
        #[cfg(target_arch = "aarch64")]
        InstructionSet::Neon | InstructionSet::NeonDotProd => {
            portable::weigh_squares(sums, weights)
        }
    }
}

/// Each clipped sum of the first half times its fellow in the second, from 0 to 127.
#[inline(always)]
pub fn multiply_halves(sums: &[i16], products: &mut [u8]) {
    const STEP: usize = WIDTH_STEP / 2;
    let (low, high) = sums.split_at(sums.len() / 2);
    let factors = low.as_chunks::<STEP>().0.iter().zip(high.as_chunks::<STEP>().0);
    for (products, (low, high)) in products.as_chunks_mut::<STEP>().0.iter_mut().zip(factors) {
        let mut stretch = [0; STEP];
        for lane in 0..STEP {
            stretch[lane] =
                ((low[lane].clamp(0, SUM_ONE) * high[lane].clamp(0, SUM_ONE)) >> 8) as u8;
        }
        *products = stretch;
    }
}

/// The dot product of `inputs`, none above 127 and a multiple of 64 in all, with each of 16 rows.
#[inline(always)]
pub fn weigh_bytes(cpu: Cpu, inputs: &[u8], rows: &[i8]) -> [i32; FIRST_LAYER] {
    match cpu.instruction_set() {
        InstructionSet::Portable => portable::weigh_bytes(inputs, rows),
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a `Cpu` with this instruction set proves that the features are present.
        InstructionSet::Avx2 => unsafe { x86::avx2::weigh_bytes(inputs, rows) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        InstructionSet::Avx512 => unsafe { x86::avx512::weigh_bytes(inputs, rows) },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: as above.
        InstructionSet::Neon => unsafe { neon::weigh_bytes(inputs, rows) },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: as above.
        InstructionSet::NeonDotProd => unsafe { neon::weigh_bytes_by_dot_products(inputs, rows) },
    }
}

type Pairs<const LEN: usize> = [[i16; 2]; LEN];

/// The second layer's sums. No input is above 1,024, so none overflows.
#[inline(always)]
pub fn weigh_pairs(
    cpu: Cpu,
    inputs: &Pairs<FIRST_LAYER>,
    weights: &[Pairs<SECOND_LAYER>; FIRST_LAYER],
) -> [i32; SECOND_LAYER] {
    match cpu.instruction_set() {
        InstructionSet::Portable => {
            let mut sums = [i32x4::splat(0); SECOND_LAYER / 4];
            for (&pair, weights) in inputs.iter().zip(weights) {
                let pair: i16x8 = cast(i32x4::splat(cast(pair)));
                for (sum, &weights) in sums.iter_mut().zip(weights.as_chunks::<4>().0) {
                    *sum += pair.dot(cast(weights));
                }
            }
            cast(sums)
        }
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a `Cpu` with this instruction set proves that the features are present.
        InstructionSet::Avx2 => unsafe { x86::avx2::weigh_pairs(inputs, weights) },
        #[cfg(target_arch = "x86_64")]
        // SAFETY: as above.
        InstructionSet::Avx512 => unsafe { x86::avx512::weigh_pairs(inputs, weights) },
        #[cfg(target_arch = "aarch64")]
        // SAFETY: a `Cpu` with either instruction set proves that NEON is present.
        InstructionSet::Neon | InstructionSet::NeonDotProd => unsafe {
            neon::weigh_pairs(inputs, weights)
        },
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use rand::prelude::*;

    use super::*;

    #[test]
    fn every_instruction_set_gives_the_exact_sums_at_every_width() {
        let mut random = SmallRng::seed_from_u64(1);
        for (width, cpu) in (128..=1152)
            .step_by(128)
            .flat_map(|width| Cpu::available().map(move |cpu| (width, cpu)))
        {
            let rows: Vec<i8> = (0..FIRST_LAYER * width).map(|_| random.random()).collect();
            let weight = |row: usize, lane: usize| i16::from(rows[row * width + lane]);

            let parent: Vec<i16> = (0..width).map(|_| random.random()).collect();
            let update = Update { added: &[[0, 3], [0, 15]], removed: &[[0, 7]], view: 1 };
            let mut sums = vec![0; width];
            accumulate(cpu, &mut sums, &parent, &rows, update);
            let change = |lane| weight(3, lane) + weight(15, lane) - weight(7, lane);
            assert!((0..width).all(|lane| sums[lane] == parent[lane].wrapping_add(change(lane))));

            let update = Update { added: &[[7, 3], [1, 15]], removed: &[[1, 7]], view: 0 };
            let mut both = vec![0; 2 * width];
            accumulate_both(cpu, &mut both, &[&sums[..], &parent].concat(), &rows, update);
            assert!((0..width).all(|lane| both[lane] == sums[lane].wrapping_add(weight(7, lane))));
            assert_eq!(both[width..], sums);

            let words: Vec<i16> = rows.iter().map(|&weight| weight.into()).collect();
            let mut plain = vec![0; width];
            accumulate_plain(cpu, &mut plain, &parent, &words, Update { view: 1, ..update });
            assert_eq!(plain, sums);

            let sums: Vec<i16> = (0..width).map(|_| random.random_range(-100..400)).collect();
            let term =
                |lane: usize| i32::from(sums[lane].clamp(0, 255)).pow(2) * i32::from(words[lane]);
            assert_eq!(
                weigh_squares(cpu, &sums, &words[..width]),
                (0..width).map(term).sum::<i32>()
            );

            let inputs: Vec<u8> =
                (0..width).map(|_| random.random_range(0..160).min(127)).collect();
            let term = |row, lane: usize| i32::from(inputs[lane]) * i32::from(weight(row, lane));
            let expected =
                array::from_fn(|row| (0..width).map(|lane| term(row, lane)).sum::<i32>());
            assert_eq!(weigh_bytes(cpu, &inputs, &rows), expected, "{cpu:?}, {width}");
        }
    }

    #[test]
    fn every_instruction_set_weighs_pairs_exactly() {
        let mut random = SmallRng::seed_from_u64(1);
        let inputs = array::from_fn(|_| [random.random_range(0..=1024), 1024]);
        let weights: [Pairs<SECOND_LAYER>; FIRST_LAYER] = random.random();
        let term = |neuron: usize, input: usize| {
            let (pair, half) = (input / 2, input % 2);
            i32::from(inputs[pair][half]) * i32::from(weights[pair][neuron][half])
        };
        let expected =
            array::from_fn(|neuron| (0..32).map(|input| term(neuron, input)).sum::<i32>());
        for cpu in Cpu::available() {
            assert_eq!(weigh_pairs(cpu, &inputs, &weights), expected, "{cpu:?}");
        }
    }
}
