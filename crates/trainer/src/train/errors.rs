//! The loss, and its slope at the output, from which the backward pass starts.

use crate::sample::sigmoid;

/// Errors are cut off at this many typical ones, so that each gradient fits in 16 bits.
const LARGEST: f32 = 60.0;

#[derive(Default)]
pub struct Errors {
    /// The slope of the summed loss at each output.
    pub each: Vec<f32>,
    /// Their root mean square.
    pub typical: f32,
}

pub fn mean_loss(outputs: &[f32], targets: &[f32]) -> f64 {
    let loss = |(&output, target): (&f32, &f32)| f64::from(sigmoid(output) - target).powi(2);
    outputs.iter().zip(targets).map(loss).sum::<f64>() / outputs.len() as f64
}

impl Errors {
    pub fn new(outputs: &[f32], targets: &[f32]) -> Self {
        let slope = |(&output, target): (&f32, &f32)| {
            let chance = sigmoid(output);
            2.0 * (chance - target) * chance * (1.0 - chance)
        };
        let mut each: Vec<f32> = outputs.iter().zip(targets).map(slope).collect();
        let mean_square = each.iter().map(|error| error * error).sum::<f32>() / each.len() as f32;
        let typical = mean_square.sqrt().max(1e-9);
        each.iter_mut()
            .for_each(|error| *error = error.clamp(-LARGEST * typical, LARGEST * typical));
        Self { each, typical }
    }

    /// Raises some of the errors that are below the typical one to its size, and zeroes the others.
    ///
    /// An error's chance to stay follows its size, so the gradient is the same on average. Most
    /// errors are small, and the backward pass skips the zeroed ones.
    pub fn thin_out(&mut self) {
        let mut owed = 0.5 * self.typical;
        for error in self.each.iter_mut().filter(|error| error.abs() < self.typical) {
            owed += error.abs();
            let kept = if owed >= self.typical { self.typical } else { 0.0 };
            owed -= kept;
            *error = kept.copysign(*error);
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::Random;

    #[test]
    fn thinning_keeps_the_sum_of_each_size_of_error() {
        let mut random = Random::seed_from_u64(1);
        let sizes = [-3.0, -0.5, -0.1, 0.2, 0.7, 1.5];
        let before: Vec<f32> = (0..200_000).map(|_| *sizes.choose(&mut random).unwrap()).collect();
        let mut errors = Errors { each: before.clone(), typical: 1.0 };
        errors.thin_out();

        assert!(errors.each.iter().filter(|&&error| error == 0.0).count() > 80_000);
        for size in sizes {
            let pairs = before.iter().zip(&errors.each).filter(|(old, _)| **old == size);
            let after: Vec<f32> = pairs.map(|(_, &new)| new).collect();
            let mean = after.iter().sum::<f32>() / after.len() as f32;
            assert!((mean - size).abs() < 0.01, "{size} became {mean}");
        }
    }
}
