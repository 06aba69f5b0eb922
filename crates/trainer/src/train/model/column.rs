//! A column: 16 pairs of neurons whose sums are multiplied, with every weight into and out of them.
//!
//! Each column takes a whole batch alone, on any thread, with its weights in the CPU's cache. Both
//! passes add 16-bit integers: forwards, the very weights that the engine will use; backwards,
//! gradients scaled to fit.

use std::hint::black_box;

use anyhow::Result;
use rocada::chess::Role;
use rocada::internal::Pages;
use rocada::internal::network::{
    BYTE_ONE, FIRST_LAYER, INPUTS_PER_BUCKET, OUTPUT_BUCKETS, SUM_ONE, Shape,
};

use super::LARGEST_BYTE;
use super::batch::{Batch, Group};
use crate::train::adam::{Parameters, Update};
use crate::train::lanes::{LANES, Row, add_multiple, add_rows, lanes, round};

/// A lane below this is multiplied by the one that is this far above it.
pub const PAIRS: usize = LANES / 2;

// The rows of a column's parameters. A row of the first layer weighs the products of the side to
// move, then the other side's. A man's weight is its king bucket's own part plus a part that all
// buckets share, which lets a rare bucket learn from the common ones.
pub const BIAS_ROW: usize = 0;
pub const FIRST_LAYER_ROW: usize = 1;
pub const FIRST_LAYER_ROWS: usize = OUTPUT_BUCKETS * FIRST_LAYER;
pub const SHARED_ROW: usize = FIRST_LAYER_ROW + FIRST_LAYER_ROWS;
pub const INPUT_ROW: usize = SHARED_ROW + INPUTS_PER_BUCKET;

/// The integer that a typical gradient becomes, and the largest.
const TYPICAL_GRADIENT: f32 = 16.0;
const LARGEST_GRADIENT: f32 = 8000.0;
/// The gradients of this many samples, being of both signs, still add up within 16 bits.
const SAMPLES_BETWEEN_FLUSHES: usize = 8192;
const SAMPLES_TO_JUDGE_SIZE: usize = 512;

/// A table with a row for every `u16` needs no check of an index. Unused rows take no memory.
const ALL_ROWS: usize = 1 << 16;

/// A sample that the backward pass takes, and the gradient at its first layer's sums.
pub struct Lesson {
    pub sample: usize,
    pub gradient: [f32; FIRST_LAYER],
}

/// One thread's working space for the backward pass.
pub struct Scratch {
    integers: Pages<[i16; LANES]>,
    /// Laid out like the parameters.
    gradient: Pages<Row>,
}

impl Scratch {
    pub fn new(shape: Shape) -> Result<Self> {
        Ok(Self {
            integers: Pages::zeroed(ALL_ROWS)?,
            gradient: Pages::zeroed(INPUT_ROW + shape.inputs())?,
        })
    }
}

pub struct Column {
    pub parameters: Parameters,
    /// The input weights as the engine has them.
    pub integers: Pages<[i8; LANES]>,
    rows_of_men: usize,
    /// For each sample and side.
    clipped_sums: Vec<[[u8; LANES]; 2]>,
}

impl Column {
    pub fn zeroed(shape: Shape) -> Result<Self> {
        let inputs: usize = shape.input_counts().iter().sum();
        Ok(Self {
            parameters: Parameters::zeroed(INPUT_ROW + inputs)?,
            integers: Pages::zeroed(ALL_ROWS)?,
            rows_of_men: shape.input_counts()[0],
            clipped_sums: Vec::new(),
        })
    }

    /// Holds the weights to what a byte can stand for, and brings `integers` up to date.
    #[inline(always)]
    pub fn quantise(&mut self) {
        let (rest, inputs) = self.parameters.weights_mut().split_at_mut(INPUT_ROW);
        for weight in rest[FIRST_LAYER_ROW..SHARED_ROW].as_flattened_mut() {
            *weight = weight.clamp(-LARGEST_BYTE, LARGEST_BYTE);
        }
        let largest = 127.0 / f32::from(SUM_ONE);
        for (row, (own, integers)) in inputs.iter_mut().zip(self.integers.iter_mut()).enumerate() {
            let is_man = row < self.rows_of_men;
            let shared = if is_man { rest[SHARED_ROW + row % INPUTS_PER_BUCKET] } else { [0.0; _] };
            *own = lanes(|lane| own[lane].max(-largest - shared[lane]).min(largest - shared[lane]));
            *integers = lanes(|lane| round((own[lane] + shared[lane]) * f32::from(SUM_ONE)) as i8);
        }
    }

    #[inline(always)]
    pub fn biases(&self) -> [i16; LANES] {
        lanes(|lane| round(self.parameters.weights()[BIAS_ROW][lane] * f32::from(SUM_ONE)))
    }

    #[inline(always)]
    pub fn forward(&mut self, batch: &Batch) {
        self.clipped_sums.resize(batch.targets.len(), [[0; LANES]; 2]);
        let (biases, weights) = (self.biases(), &self.integers[..ALL_ROWS]);
        let add = |sums: [i16; LANES], row: u16| {
            let row = weights[usize::from(row)];
            lanes(|lane| sums[lane].wrapping_add(row[lane].into()))
        };
        for (sample, clipped) in self.clipped_sums.iter_mut().enumerate() {
            let (mut ours, mut theirs) = (biases, biases);
            for group in batch.groups(sample) {
                for [our_row, their_row] in group {
                    (ours, theirs) = (add(ours, *our_row), add(theirs, *their_row));
                }
            }
            clipped[0] = lanes(|lane| ours[lane].clamp(0, SUM_ONE) as u8);
            clipped[1] = lanes(|lane| theirs[lane].clamp(0, SUM_ONE) as u8);
        }
    }

    /// Those of the side to move, then the other side's.
    #[inline(always)]
    pub fn products(&self, sample: usize) -> [u8; LANES] {
        let [ours, theirs] = &self.clipped_sums[sample];
        let factors = |first: usize| -> [u8; LANES] {
            bytemuck::cast([ours.as_chunks::<PAIRS>().0[first], theirs.as_chunks().0[first]])
        };
        let (low, high) = (factors(0), factors(1));
        lanes(|lane| ((u16::from(low[lane]) * u16::from(high[lane])) >> 8) as u8)
    }

    /// Finds the gradient for the batch of the last `forward`, and hands it over.
    #[inline(always)]
    pub fn backward(
        &mut self,
        batch: &Batch,
        lessons: &[Lesson],
        scratch: &mut Scratch,
        update: &mut impl Update,
    ) {
        let unit = self.typical_gradient(batch, lessons) / TYPICAL_GRADIENT;
        bytemuck::fill_zeroes(&mut scratch.gradient);
        let (rest, of_inputs) = scratch.gradient.split_at_mut(INPUT_ROW);
        for lessons in lessons.chunks(SAMPLES_BETWEEN_FLUSHES) {
            for lesson in lessons {
                let products = self.products(lesson.sample);
                let products = lanes(|lane| f32::from(products[lane]) / BYTE_ONE as f32);
                let first = FIRST_LAYER_ROW + FIRST_LAYER * batch.output_bucket(lesson.sample);
                for (row, &slope) in rest[first..].iter_mut().zip(&lesson.gradient) {
                    // In plain view, the compiler vectorises across the rows, by slow gathers.
                    add_multiple(black_box(row), slope, &products);
                }
                let at_sums = self.gradient_at_sums(batch, lesson, 1.0 / unit);
                scatter(&mut scratch.integers, batch.groups(lesson.sample), &at_sums);
            }
            for (row, integers) in of_inputs.iter_mut().zip(scratch.integers.iter_mut()) {
                let integers = std::mem::take(integers);
                add_multiple(row, unit, &lanes(|lane| integers[lane].into()));
            }
        }

        let (rest, shared) = rest.split_at_mut(SHARED_ROW);
        for bucket in of_inputs[..self.rows_of_men].chunks(INPUTS_PER_BUCKET) {
            add_rows(shared, bucket);
        }
        // Every side sees exactly one own king, so those rows together have seen what the bias has.
        for row in shared[2 * 64 * Role::King.index()..][..64].chunks(1) {
            add_rows(&mut rest[BIAS_ROW..], row);
        }
        update.apply(&mut self.parameters, 0, &scratch.gradient[..INPUT_ROW]);
        update.apply_to_inputs(&mut self.parameters, INPUT_ROW, &scratch.gradient[INPUT_ROW..]);
    }

    /// The root mean square of the gradient at a sum.
    #[inline(always)]
    fn typical_gradient(&self, batch: &Batch, lessons: &[Lesson]) -> f32 {
        let lessons = lessons.iter().step_by(lessons.len() / SAMPLES_TO_JUDGE_SIZE + 1);
        let (count, mut squares) = (lessons.len(), [0.0; LANES]);
        for lesson in lessons {
            let [ours, theirs] = self.gradient_at_sums(batch, lesson, 1.0);
            squares = lanes(|lane| squares[lane] + ours[lane].powi(2) + theirs[lane].powi(2));
        }
        (squares.iter().sum::<f32>() / (2 * LANES * count) as f32).sqrt().max(1e-12)
    }

    #[inline(always)]
    fn gradient_at_sums(&self, batch: &Batch, lesson: &Lesson, scale: f32) -> [Row; 2] {
        let first = FIRST_LAYER_ROW + FIRST_LAYER * batch.output_bucket(lesson.sample);
        let mut at_products = [0.0; LANES];
        for (row, &slope) in self.parameters.weights()[first..].iter().zip(&lesson.gradient) {
            // As in `backward`.
            add_multiple(&mut at_products, slope, black_box(row));
        }
        let (scale, mut at_sums) = (scale / f32::from(SUM_ONE), [[0.0; LANES]; 2]);
        for (side, &sums) in self.clipped_sums[lesson.sample].iter().enumerate() {
            let [low, high]: [[u8; PAIRS]; 2] = bytemuck::cast(sums);
            let fellows: [u8; LANES] = bytemuck::cast([high, low]);
            let slopes: Row = bytemuck::cast([at_products.as_chunks::<PAIRS>().0[side]; 2]);
            let is_open = |lane: usize| sums[lane].wrapping_sub(1) < SUM_ONE as u8 - 1;
            let factors = lanes(|lane| if is_open(lane) { fellows[lane] } else { 0 });
            at_sums[side] = lanes(|lane| slopes[lane] * f32::from(factors[lane]) * scale);
        }
        at_sums
    }
}

#[inline(always)]
fn scatter(totals: &mut [[i16; LANES]], groups: &[Group], gradients: &[Row; 2]) {
    let whole =
        |row: &Row| lanes(|lane| round(row[lane].clamp(-LARGEST_GRADIENT, LARGEST_GRADIENT)));
    // In plain view, the compiler rounds the gradients again for every row.
    let gradients = *black_box(&[whole(&gradients[0]), whole(&gradients[1])]);
    let totals = &mut totals[..ALL_ROWS];
    for group in groups {
        for rows in group {
            for side in 0..2 {
                let total = &mut totals[usize::from(rows[side])];
                *total = lanes(|lane| total[lane].saturating_add(gradients[side][lane]));
            }
        }
    }
}
