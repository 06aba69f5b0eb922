//! The teacher's fully connected layers: bytes times bytes, summed in 32 bits.
#![allow(unsafe_code)]

use rocada::cpu::{Cpu, InstructionSet};

use super::weights::Layer;

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    /// No input may be above 127.
    #[inline(always)]
    pub fn apply(&self, cpu: Cpu, inputs: &[u8; INPUTS]) -> [i32; OUTPUTS] {
        const { assert!(INPUTS.is_multiple_of(32)) };
        match cpu.instruction_set() {
            InstructionSet::Portable => self.apply_portably(inputs),
            #[cfg(target_arch = "x86_64")]
            InstructionSet::Avx512 if INPUTS.is_multiple_of(64) => {
                // SAFETY: a `Cpu` with this instruction set proves that the features are present.
                unsafe { self.apply_with_vnni(inputs) }
            }
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above; the second set includes the first.
            InstructionSet::Avx2 | InstructionSet::Avx512 => unsafe {
                self.apply_with_avx2(inputs)
            },
        }
    }

    fn apply_portably(&self, inputs: &[u8; INPUTS]) -> [i32; OUTPUTS] {
        let mut outputs = self.biases;
        for (output, weights) in outputs.iter_mut().zip(&self.weights) {
            for (&input, &weight) in inputs.iter().zip(weights) {
                *output += i32::from(input) * i32::from(weight);
            }
        }
        outputs
    }

    /// Two products of such inputs add up within 16 bits, which the compiler cannot know.
    #[cfg(target_arch = "x86_64")]
    #[inline]
    #[target_feature(enable = "avx2")]
    fn apply_with_avx2(&self, inputs: &[u8; INPUTS]) -> [i32; OUTPUTS] {
        use std::arch::x86_64::*;

        use bytemuck::cast;

        /// As many sums as fit in the registers.
        const TOGETHER: usize = 8;
        let mut outputs = self.biases;
        for (outputs, rows) in outputs.chunks_mut(TOGETHER).zip(self.weights.chunks(TOGETHER)) {
            let mut sums = [_mm256_setzero_si256(); TOGETHER];
            for (index, &inputs) in inputs.as_chunks::<32>().0.iter().enumerate() {
                for (sum, weights) in sums.iter_mut().zip(rows) {
                    let weights = weights.as_chunks::<32>().0[index];
                    let pairs = _mm256_maddubs_epi16(cast(inputs), cast(weights));
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
                }
            }
            let [low, high] = [0, 4].map(|first| {
                let [a, b, c, d] = [0, 1, 2, 3].map(|offset| sums[first + offset]);
                _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d))
            });
            let totals: [i32; TOGETHER] = cast(_mm256_add_epi32(
                _mm256_permute2x128_si256::<0x20>(low, high),
                _mm256_permute2x128_si256::<0x31>(low, high),
            ));
            outputs.iter_mut().zip(totals).for_each(|(output, total)| *output += total);
        }
        outputs
    }

    /// The compiler does not find this instruction, which does 64 of the products at once.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx512f,avx512vnni")]
    fn apply_with_vnni(&self, inputs: &[u8; INPUTS]) -> [i32; OUTPUTS] {
        use std::arch::x86_64::*;

        use bytemuck::cast;

        let mut sums = [_mm512_setzero_si512(); OUTPUTS];
        for (index, &inputs) in inputs.as_chunks::<64>().0.iter().enumerate() {
            for (sum, weights) in sums.iter_mut().zip(&self.weights) {
                let weights = weights.as_chunks::<64>().0[index];
                *sum = _mm512_dpbusd_epi32(*sum, cast(inputs), cast(weights));
            }
        }
        let mut outputs = self.biases;
        for (output, sum) in outputs.iter_mut().zip(sums) {
            *output += _mm512_reduce_add_epi32(sum);
        }
        outputs
    }
}

#[cfg(test)]
mod tests {
    use std::array;

    use super::*;

    #[test]
    fn every_instruction_set_gives_the_same_sums() {
        let weight = |output: usize, input: usize| (37 * input + 101 * output) as i8;
        let layer = Layer::<128, 11> {
            weights: array::from_fn(|output| array::from_fn(|input| weight(output, input))),
            biases: array::from_fn(|output| output as i32 - 6),
        };
        let inputs = array::from_fn(|input| (input * 29 % 128) as u8);
        let expected = array::from_fn(|output| {
            let product = |input: usize| inputs[input] as i32 * weight(output, input) as i32;
            layer.biases[output] + (0..128).map(product).sum::<i32>()
        });
        for cpu in Cpu::available() {
            assert_eq!(layer.apply(cpu, &inputs), expected, "{cpu:?}");
        }
    }
}
