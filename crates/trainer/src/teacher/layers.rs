//! The teacher's fully connected layers: bytes times bytes, summed in 32 bits.
#![allow(unsafe_code)]

use rocada::cpu::Cpu;

use super::weights::Layer;

impl<const INPUTS: usize, const OUTPUTS: usize> Layer<INPUTS, OUTPUTS> {
    #[inline(always)]
    pub fn apply(&self, cpu: Cpu, inputs: &[u8; INPUTS]) -> [i32; OUTPUTS] {
        #[cfg(target_arch = "x86_64")]
        if cpu.instruction_set() == rocada::cpu::InstructionSet::Avx512 && INPUTS.is_multiple_of(64)
        {
            // SAFETY: a `Cpu` with this instruction set proves that the features are present.
            return unsafe { self.apply_with_vnni(inputs) };
        }
        let _ = cpu;
        let mut outputs = self.biases;
        for (output, weights) in outputs.iter_mut().zip(&self.weights) {
            for (&input, &weight) in inputs.iter().zip(weights) {
                *output += i32::from(input) * i32::from(weight);
            }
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
        let layer = Layer::<128, 3> {
            weights: array::from_fn(|output| array::from_fn(|input| weight(output, input))),
            biases: [5, -6, 7],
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
