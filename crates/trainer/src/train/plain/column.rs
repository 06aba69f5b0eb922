//! A column: a few hidden neurons with every weight into and out of them.
//!
//! Columns meet only in the sum at the output, so each can take a whole batch alone, on any thread,
//! with its weights in the CPU's nearest caches. Both passes add 16-bit integers: forwards, the very
//! weights that the engine will use; backwards, gradients scaled to fit.

use std::hint::black_box;

use anyhow::Result;
use bytemuck::Zeroable;
use rocada::chess::Role;
use rocada::eval::network::{HIDDEN_ONE, INPUTS_PER_BUCKET, OUTPUT_BUCKETS, OUTPUT_ONE};
use rocada::pages::Pages;

use super::batch::Batch;
use crate::train::adam::{Parameters, Update};
use crate::train::errors::Errors;
use crate::train::lanes::{LANES, Row, add_rows, lanes, round};

const INPUTS: usize = INPUTS_PER_BUCKET;
pub const OUTPUT_ROWS: usize = 2 * OUTPUT_BUCKETS;

// The rows of a column's parameters. An input's weight is its king bucket's own part plus a part
// that all buckets share, which lets a rare bucket learn from the common ones.
pub const BIAS_ROW: usize = 0;
pub const FIRST_OUTPUT_ROW: usize = 1;
pub const FIRST_SHARED_ROW: usize = FIRST_OUTPUT_ROW + OUTPUT_ROWS;
pub const fn first_row_of_bucket(bucket: usize) -> usize {
    FIRST_SHARED_ROW + (1 + bucket) * INPUTS
}

/// The integer gradient of a typical error through a fully active neuron of full weight.
const GRADIENT_ONE: f32 = 512.0;
/// The gradients of this many halves, being of both signs, still add up within 16 bits.
const HALVES_BETWEEN_FLUSHES: usize = 2048;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
struct Integers([i16; LANES]);

/// Working space for one king bucket.
#[derive(Zeroable)]
#[repr(C, align(64))]
struct Tiles {
    /// Weights on the way forward and gradients on the way back. Its length is a power of two, so
    /// that a mask takes the place of the bounds check.
    integers: [Integers; INPUTS.next_power_of_two()],
    gradient: [Row; INPUTS],
    shared_gradient: [Row; INPUTS],
}

pub struct Column {
    pub parameters: Parameters,
    /// For each half: this column's part of the output, in the engine's integer units.
    pub outputs: Vec<i32>,
    /// For each half: the clipped sums.
    activations: Vec<[u8; LANES]>,
    tiles: Pages<Tiles>,
}

impl Column {
    pub fn zeroed(king_buckets: usize) -> Result<Self> {
        Ok(Self {
            parameters: Parameters::zeroed(first_row_of_bucket(king_buckets))?,
            outputs: Vec::new(),
            activations: Vec::new(),
            tiles: Pages::zeroed(1)?,
        })
    }

    /// Moves the mean of the king buckets' weights into the shared part, keeping every sum.
    pub fn share_common_part(&mut self, king_buckets: usize) {
        let weights = self.parameters.weights_mut();
        for input in 0..INPUTS {
            let rows = (0..king_buckets).map(|bucket| first_row_of_bucket(bucket) + input);
            let total = |lane| rows.clone().map(|row| weights[row][lane]).sum::<f32>();
            let mean: Row = lanes(|lane| total(lane) / king_buckets as f32);
            for row in rows {
                weights[row] = lanes(|lane| weights[row][lane] - mean[lane]);
            }
            add_rows(&mut weights[FIRST_SHARED_ROW + input..], &[mean]);
        }
    }

    #[inline(always)]
    pub fn forward(&mut self, batch: &Batch) {
        let halves = 2 * batch.targets.len();
        self.outputs.resize(halves, 0);
        self.activations.resize(halves, [0; LANES]);
        let mut results = self.outputs.iter_mut().zip(&mut self.activations);
        let tile = &mut self.tiles[0].integers;
        let biases = bias_weights(&self.parameters);

        for (bucket, groups) in batch.by_king_bucket().enumerate() {
            for (input, row) in tile[..INPUTS].iter_mut().enumerate() {
                row.0 = input_weights(&self.parameters, bucket, input);
            }
            for group in groups {
                let weights = output_weights(&self.parameters, group.output_row);
                for (inputs, (output, activations)) in group.halves().zip(&mut results) {
                    let mut sums = biases;
                    for &input in inputs {
                        let row = &tile[usize::from(input) % tile.len()].0;
                        sums = lanes(|lane| sums[lane].wrapping_add(row[lane]));
                    }
                    let clipped = lanes(|lane| sums[lane].clamp(0, HIDDEN_ONE as i16));
                    *activations = lanes(|lane| clipped[lane] as u8);
                    *output = weigh_squares(&clipped, &weights);
                }
            }
        }
    }

    /// Finds the gradient for the batch of the last `forward`, and hands it over piece by piece.
    #[inline(always)]
    pub fn backward(&mut self, batch: &Batch, errors: &Errors, update: &mut impl Update) {
        let outputs: [Row; OUTPUT_ROWS] =
            std::array::from_fn(|row| self.parameters.weights()[FIRST_OUTPUT_ROW + row]);
        // Each neuron's gradients are counted in a unit that suits its largest output weight.
        let largest =
            |lane: usize| outputs.iter().fold(1e-3, |most, row: &Row| row[lane].abs().max(most));
        let units: Row = lanes(|lane| 2.0 * largest(lane) * errors.typical / GRADIENT_ONE);

        let tiles = &mut self.tiles[0];
        bytemuck::fill_zeroes(&mut tiles.integers[..INPUTS]);
        bytemuck::write_zeroes(&mut tiles.shared_gradient);
        let mut output_gradient = [[0.0; LANES]; OUTPUT_ROWS];
        let mut halves = errors.each.iter().zip(&self.activations);
        let one = HIDDEN_ONE as f32;

        for (bucket, groups) in batch.by_king_bucket().enumerate() {
            bytemuck::write_zeroes(&mut tiles.gradient);
            let mut unflushed = 0;
            for group in groups {
                let slopes: Row =
                    lanes(|lane| 2.0 * outputs[group.output_row][lane] / (units[lane] * one));
                let mut weighted_squares = [0.0; LANES];
                for (inputs, (&error, activations)) in group.halves().zip(&mut halves) {
                    if error != 0.0 {
                        let gradient =
                            through_activation(error, activations, &slopes, &mut weighted_squares);
                        // In plain view, the compiler masks the gradient again for every input.
                        tiles.scatter(inputs, black_box(&gradient));
                    }
                    unflushed += 1;
                    if unflushed % HALVES_BETWEEN_FLUSHES == 0 {
                        tiles.flush(&units);
                    }
                }
                let row = &mut output_gradient[group.output_row];
                *row = lanes(|lane| row[lane] + weighted_squares[lane] / (one * one));
            }
            tiles.flush(&units);
            add_rows(&mut tiles.shared_gradient, &tiles.gradient);
            update.apply(&mut self.parameters, first_row_of_bucket(bucket), &tiles.gradient);
        }

        // Every half has exactly one own king, so those rows together have seen what the bias has.
        let mut bias_gradient = [[0.0; LANES]];
        for row in tiles.shared_gradient[2 * 64 * Role::King.index()..][..64].chunks(1) {
            add_rows(&mut bias_gradient, row);
        }
        update.apply(&mut self.parameters, BIAS_ROW, &bias_gradient);
        update.apply(&mut self.parameters, FIRST_OUTPUT_ROW, &output_gradient);
        update.apply(&mut self.parameters, FIRST_SHARED_ROW, &tiles.shared_gradient);
    }
}

impl Tiles {
    #[inline(always)]
    fn scatter(&mut self, inputs: &[u16], &gradient: &[i16; LANES]) {
        for &input in inputs {
            let row = &mut self.integers[usize::from(input) % self.integers.len()].0;
            *row = lanes(|lane| row[lane].saturating_add(gradient[lane]));
        }
    }

    #[inline(always)]
    fn flush(&mut self, units: &Row) {
        for (row, integers) in self.gradient.iter_mut().zip(&mut self.integers) {
            let integers = std::mem::replace(&mut integers.0, [0; LANES]);
            *row = lanes(|lane| row[lane] + f32::from(integers[lane]) * units[lane]);
        }
    }
}

#[inline(always)]
fn weigh_squares(clipped: &[i16; LANES], weights: &[i16; LANES]) -> i32 {
    let mut total = 0_i32;
    for (&clipped, &weight) in clipped.iter().zip(weights) {
        total = total.wrapping_add(i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped));
    }
    total
}

/// The gradient at the sums of one half. Adds its part of the output weights' gradient on the way.
#[inline(always)]
fn through_activation(
    error: f32,
    activations: &[u8; LANES],
    slopes: &Row,
    weighted_squares: &mut Row,
) -> [i16; LANES] {
    let activations = *activations;
    let weighted: Row = lanes(|lane| error * f32::from(activations[lane]));
    *weighted_squares =
        lanes(|lane| weighted_squares[lane] + weighted[lane] * f32::from(activations[lane]));
    lanes(|lane| {
        let is_saturated = activations[lane] == HIDDEN_ONE as u8;
        round(weighted[lane] * slopes[lane]) & (i16::from(is_saturated) - 1)
    })
}

#[inline(always)]
pub fn input_weights(parameters: &Parameters, bucket: usize, input: usize) -> [i16; LANES] {
    let own = &parameters.weights()[first_row_of_bucket(bucket) + input];
    let shared = &parameters.weights()[FIRST_SHARED_ROW + input];
    lanes(|lane| round((own[lane] + shared[lane]) * HIDDEN_ONE as f32))
}

#[inline(always)]
pub fn bias_weights(parameters: &Parameters) -> [i16; LANES] {
    lanes(|lane| round(parameters.weights()[BIAS_ROW][lane] * HIDDEN_ONE as f32))
}

#[inline(always)]
pub fn output_weights(parameters: &Parameters, row: usize) -> [i16; LANES] {
    lanes(|lane| round(parameters.weights()[FIRST_OUTPUT_ROW + row][lane] * OUTPUT_ONE as f32))
}
