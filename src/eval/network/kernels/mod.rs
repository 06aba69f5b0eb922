//! The network's inner loops. Each is written once, over the [`Vector`] of an instruction set, and
//! all of those give the same integers.
//!
//! In WebAssembly the two largest are not inlined, since a browser gives a small function better registers.
#![allow(unsafe_code)]

#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod small_layers;
mod sums;
mod vector;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use small_layers::{ByteLayer, weigh_pairs};
pub use sums::{Update, accumulate, multiply_halves, pack_rows, pack_sums};

use self::vector::Vector;

/// Calls a kernel with the vector of `cpu`. Inside [`Cpu::run`](crate::cpu::Cpu::run) it is inlined.
macro_rules! with_vector {
    ($cpu:expr, $kernel:ident($($argument:expr),*)) => {{
        use super::portable::Portable;
        use crate::cpu::InstructionSet;
        match $cpu.instruction_set() {
            InstructionSet::Portable => $kernel::<Portable>($($argument),*),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx2 => $kernel::<std::arch::x86_64::__m256i>($($argument),*),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 => $kernel::<std::arch::x86_64::__m512i>($($argument),*),
            #[cfg(target_arch = "aarch64")]
            InstructionSet::NeonDotProd => $kernel::<Portable<true>>($($argument),*),
        }
    }};
}
use with_vector;

#[cfg(test)]
mod tests {
    use std::array;

    use rand::prelude::*;

    use super::*;
    use crate::cpu::Cpu;
    use crate::eval::network::shape::{FIRST_LAYER, SECOND_LAYER};
    use crate::huge_pages::Pages;

    fn widths_and_cpus() -> impl Iterator<Item = (usize, Cpu)> {
        (128..=1152).step_by(128).flat_map(|width| Cpu::available().map(move |cpu| (width, cpu)))
    }

    #[test]
    fn every_instruction_set_gives_the_exact_sums_and_products_at_every_width() {
        let mut random = SmallRng::seed_from_u64(1);
        for (width, cpu) in widths_and_cpus() {
            let weights: Vec<i8> = (0..16 * width).map(|_| random.random()).collect();
            let weight = |row: usize, neuron: usize| i16::from(weights[row * width + neuron]);
            let extremes = [i16::MIN, -1, 0, 181, 182, i16::MAX];
            let start = |neuron: usize| match neuron % 7 {
                0 => extremes[neuron % 6],
                _ => random.random_range(-100..300),
            };
            let before: Vec<i16> = (0..width).map(start).collect();
            let change = |neuron| weight(3, neuron) + weight(15, neuron) - weight(7, neuron);
            let after: Vec<_> = (0..width).map(|n| before[n].wrapping_add(change(n))).collect();

            let mut memory = Pages::zeroed(11 * width).unwrap();
            let (rows, rest) = memory.split_at_mut(8 * width);
            let [parent, sums, expected] =
                rest.get_disjoint_mut([0, 1, 2].map(|n| n * width..(n + 1) * width)).unwrap();
            pack_rows(&weights, rows);
            pack_sums(&before, parent);
            pack_sums(&after, expected);
            let update = Update { added: &[[0, 3], [0, 15]], removed: &[[0, 7]], view: 1 };
            accumulate(cpu, sums, parent, rows, update);
            assert_eq!(sums, expected, "{cpu:?}, {width}");

            let mut products = Pages::zeroed(width / 2).unwrap();
            multiply_halves(cpu, sums, &mut products);
            let product = |n: usize| after[n].clamp(0, 181) * after[width / 2 + n].clamp(0, 181);
            assert!((0..width / 2).all(|n| i16::from(products[n]) == product(n) / 256));
        }
    }

    #[test]
    fn every_instruction_set_weighs_bytes_exactly() {
        let mut random = SmallRng::seed_from_u64(1);
        for (width, cpu) in widths_and_cpus() {
            let rows: Vec<i8> = (0..FIRST_LAYER * width).map(|_| random.random()).collect();
            for lowest in [0, 127] {
                let input = |_| random.random_range(lowest..160).min(127) as u8;
                let inputs: Vec<u8> = (0..width).map(input).collect();
                let term =
                    |row: usize, n: usize| i32::from(inputs[n]) * i32::from(rows[row * width + n]);
                let expected =
                    array::from_fn(|row: usize| (0..width).map(|n| term(row, n)).sum::<i32>());
                assert_eq!(
                    ByteLayer::new(cpu, &rows).weigh(cpu, &inputs),
                    expected,
                    "{cpu:?}, {width}"
                );
            }
        }
    }

    #[test]
    fn every_instruction_set_weighs_pairs_exactly() {
        let mut random = SmallRng::seed_from_u64(1);
        let inputs = array::from_fn(|_| [random.random_range(0..=1024), 1024]);
        let weights: [[[i16; 2]; SECOND_LAYER]; FIRST_LAYER] = random.random();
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
