//! The loss's slope at the output, from which the backward pass starts.

/// Errors are cut off at this many typical ones, so that each gradient fits in 16 bits.
pub const LARGEST: f32 = 60.0;

#[derive(Default)]
pub struct Errors {
    /// One for each half of a batch.
    pub of_halves: Vec<f32>,
    /// Their root mean square.
    pub typical: f32,
}

impl Errors {
    /// Raises some of the errors that are below the typical one to its size, and zeroes the others.
    ///
    /// An error's chance to stay follows its size, so the gradient is the same on average. Most
    /// errors are small, and the backward pass skips the zeroed ones.
    pub fn thin_out(&mut self) {
        let mut owed = 0.5 * self.typical;
        for error in self.of_halves.iter_mut().filter(|error| error.abs() < self.typical) {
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
        let mut errors = Errors { of_halves: before.clone(), typical: 1.0 };
        errors.thin_out();

        assert!(errors.of_halves.iter().filter(|&&error| error == 0.0).count() > 80_000);
        for size in sizes {
            let pairs = before.iter().zip(&errors.of_halves).filter(|(old, _)| **old == size);
            let after: Vec<f32> = pairs.map(|(_, &new)| new).collect();
            let mean = after.iter().sum::<f32>() / after.len() as f32;
            assert!((mean - size).abs() < 0.01, "{size} became {mean}");
        }
    }
}
