//! Rows of weights, and the AdamW optimiser that moves them.

use anyhow::Result;
use rocada::internal::Pages;

use super::lanes::Row;

/// What the 16 bits of a tail's weight can stand for. Bytes have narrower limits.
const LARGEST_WEIGHT: f32 = 31.0;
const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
const WEIGHT_DECAY: f32 = 0.01;
/// Most inputs are rare, and their weights would learn single games by heart.
const INPUT_DECAY: f32 = 0.1;
const EPSILON: f32 = 1e-8;
/// Added to every gradient. Without it the averages of an unused weight sink into subnormal
/// numbers, on which a CPU is a hundred times slower.
const FLOOR: f32 = 1e-15;

/// The constants of one optimiser step.
#[derive(Clone, Copy)]
pub struct Step {
    rate: f32,
    shrink: f32,
    input_shrink: f32,
    largest_weight: f32,
}

impl Step {
    /// `number` counts from 1. The averages start at zero, which the first steps make up for.
    pub fn new(number: u64, learning_rate: f32) -> Self {
        let filled = |memory: f32| 1.0 - memory.powf(number as f32);
        Self {
            rate: learning_rate * filled(SQUARE_MEMORY).sqrt() / filled(MEAN_MEMORY),
            shrink: 1.0 - learning_rate * WEIGHT_DECAY,
            input_shrink: 1.0 - learning_rate * INPUT_DECAY,
            largest_weight: LARGEST_WEIGHT,
        }
    }

    pub fn limited_to(self, largest_weight: f32) -> Self {
        Self { largest_weight, ..self }
    }
}

/// What is done with a gradient once it is known: training follows it, and tests record it.
pub trait Update {
    fn apply(&mut self, parameters: &mut Parameters, first_row: usize, gradient: &[Row]);

    /// The same, for the rows of the inputs.
    fn apply_to_inputs(&mut self, parameters: &mut Parameters, first_row: usize, gradient: &[Row]) {
        self.apply(parameters, first_row, gradient);
    }
}

/// Weights, then the running means of their gradients, then those of the squares.
pub struct Parameters(Pages<Row>);

impl Parameters {
    pub fn zeroed(rows: usize) -> Result<Self> {
        Ok(Self(Pages::zeroed(3 * rows)?))
    }

    #[inline(always)]
    pub fn weights(&self) -> &[Row] {
        &self.0[..self.0.len() / 3]
    }

    pub fn weights_mut(&mut self) -> &mut [Row] {
        let rows = self.0.len() / 3;
        &mut self.0[..rows]
    }

    /// The weights and the optimiser's state, for a checkpoint.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

impl Update for Step {
    #[inline(always)]
    fn apply_to_inputs(&mut self, parameters: &mut Parameters, first_row: usize, gradient: &[Row]) {
        Self { shrink: self.input_shrink, ..*self }.apply(parameters, first_row, gradient);
    }

    #[inline(always)]
    fn apply(&mut self, parameters: &mut Parameters, first_row: usize, gradient: &[Row]) {
        let (rows, Self { rate, shrink, largest_weight, .. }) = (parameters.0.len() / 3, *self);
        let (weights, averages) = parameters.0.split_at_mut(rows);
        let (means, squares) = averages.split_at_mut(rows);
        let [weights, means, squares] =
            [weights, means, squares].map(|rows| rows[first_row..].as_flattened_mut());
        let state = weights.iter_mut().zip(means.iter_mut().zip(squares));
        for ((weight, (mean, square)), gradient) in state.zip(gradient.as_flattened()) {
            let gradient = gradient + FLOOR;
            *mean = MEAN_MEMORY * *mean + (1.0 - MEAN_MEMORY) * gradient;
            *square = SQUARE_MEMORY * *square + (1.0 - SQUARE_MEMORY) * gradient * gradient;
            let moved = shrink * *weight - rate * *mean / (square.sqrt() + EPSILON);
            *weight = moved.max(-largest_weight).min(largest_weight);
        }
    }
}
