//! A network in training: its columns side by side, and the small layers where they meet.

mod batch;
mod column;
pub mod tail;
mod tallies;

use std::sync::Mutex;

use anyhow::Result;
use bytemuck::cast_slice_mut;
use rand::prelude::*;
use rayon::prelude::*;
use rocada::internal::Cpu;
use rocada::internal::network::{
    BYTE_ONE, ByteLayer, FIRST_LAYER, INPUTS_PER_BUCKET, OUTPUT_BUCKETS, SUM_ONE, Shape, Weights,
};

pub use self::batch::Batch;
use self::column::{
    BIAS_ROW, Column, FIRST_LAYER_ROW, FIRST_LAYER_ROWS, INPUT_ROW, Lesson, PAIRS, SHARED_ROW,
    Scratch,
};
use self::tallies::TallyWeights;
use super::adam::{Parameters, Step, Update};
use super::errors::{Errors, mean_loss};
use super::lanes::{LANES, add_rows, lanes, round};
use crate::Random;

/// The samples that one thread takes through the small layers. It is fixed, so that sums are made
/// in the same order with any number of threads.
const SHARE: usize = 1024;
/// The most that a byte of the first layer can stand for.
const LARGEST_BYTE: f32 = 127.0 / BYTE_ONE as f32;

pub struct Model {
    shape: Shape,
    columns: Vec<Column>,
    tally_weights: TallyWeights,
    tails: Parameters,
    /// One for each thread.
    scratches: Vec<Mutex<Scratch>>,
    cpu: Cpu,
}

impl Model {
    fn zeroed(shape: Shape) -> Result<Self> {
        let scratch = |_| Scratch::new(shape).map(Mutex::new);
        Ok(Self {
            shape,
            columns: (0..shape.width() / LANES)
                .map(|_| Column::zeroed(shape))
                .collect::<Result<_>>()?,
            tally_weights: TallyWeights::zeroed()?,
            tails: Parameters::zeroed(OUTPUT_BUCKETS * tail::ROWS)?,
            scratches: (0..rayon::current_num_threads()).map(scratch).collect::<Result<_>>()?,
            cpu: Cpu::best(),
        })
    }

    /// The place of a column's lane in a row of the engine's.
    fn neuron(&self, column: usize, lane: usize) -> usize {
        lane / PAIRS * self.shape.width() / 2 + column * PAIRS + lane % PAIRS
    }

    /// Joins one row of each column into a row of the engine's.
    fn join<T: Copy>(&self, row: &mut [T], part: impl Fn(&Column) -> [T; LANES]) {
        for (index, column) in self.columns.iter().enumerate() {
            for (lane, value) in part(column).into_iter().enumerate() {
                row[self.neuron(index, lane)] = value;
            }
        }
    }

    fn write_first_layer(&self, weights: &mut [i8]) {
        let (width, byte) = (self.shape.width(), |weight| round(weight * BYTE_ONE as f32) as i8);
        for (row, weights) in weights.chunks_mut(self.shape.head_inputs()).enumerate() {
            self.join(weights, |column| {
                column.parameters.weights()[FIRST_LAYER_ROW + row].map(byte)
            });
            weights[width..].copy_from_slice(&self.tally_weights.by_neuron()[row].map(byte));
        }
    }

    fn tail(&self, batch: &Batch, sample: usize) -> &tail::Rows {
        &self.tails.weights().as_chunks().0[batch.output_bucket(sample)]
    }

    fn forward(&mut self, batch: &Batch) -> Vec<tail::Pass> {
        let (cpu, width) = (self.cpu, self.shape.width());
        self.columns.par_iter_mut().with_max_len(1).for_each(|column| {
            cpu.run(
                #[inline(always)]
                || column.forward(batch),
            );
        });

        let input_count = self.shape.head_inputs();
        let mut first_layer = vec![0; FIRST_LAYER_ROWS * input_count];
        self.write_first_layer(&mut first_layer);
        let first_layers: Vec<_> = first_layer
            .chunks(FIRST_LAYER * input_count)
            .map(|rows| ByteLayer::new(cpu, rows))
            .collect();
        let pass = |inputs: &mut Vec<[u8; PAIRS]>, sample: usize| {
            cpu.run(
                #[inline(always)]
                || {
                    for (index, column) in self.columns.iter().enumerate() {
                        [inputs[index], inputs[width / LANES + index]] =
                            bytemuck::cast(column.products(sample));
                    }
                    let inputs = inputs.as_flattened_mut();
                    inputs[width..].copy_from_slice(&batch.tallies[sample]);
                    let sums = first_layers[batch.output_bucket(sample)].weigh(cpu, inputs);
                    let sums = sums.map(|sum| sum as f32 / BYTE_ONE.pow(2) as f32);
                    tail::forward(self.tail(batch, sample), &sums)
                },
            )
        };
        let samples = (0..batch.targets.len()).into_par_iter().with_min_len(SHARE);
        samples.map_init(|| vec![[0; PAIRS]; input_count / PAIRS], pass).collect()
    }

    /// Takes the errors back through the tails, and hands over their gradient.
    fn backward_through_tails(
        &mut self,
        batch: &Batch,
        passes: &[tail::Pass],
        errors: &Errors,
        update: &mut impl Update,
    ) -> Vec<Lesson> {
        let take_share = |(share, errors): (usize, &[f32])| {
            let (mut gradients, mut lessons) = (vec![[[0.0; _]; _]; OUTPUT_BUCKETS], Vec::new());
            self.cpu.run(
                #[inline(always)]
                || {
                    for (sample, &error) in (share * SHARE..).zip(errors) {
                        if error != 0.0 {
                            let total = &mut gradients[batch.output_bucket(sample)];
                            let gradient = tail::backward(
                                self.tail(batch, sample),
                                &passes[sample],
                                error,
                                total,
                            );
                            lessons.push(Lesson { sample, gradient });
                        }
                    }
                },
            );
            (gradients, lessons)
        };
        let shares: Vec<_> = errors.each.par_chunks(SHARE).enumerate().map(take_share).collect();
        let (mut total, mut all_lessons) =
            ([[0.0; LANES]; OUTPUT_BUCKETS * tail::ROWS], Vec::new());
        for (gradients, lessons) in shares {
            add_rows(&mut total, gradients.as_flattened());
            all_lessons.extend(lessons);
        }
        update.apply(&mut self.tails, 0, &total);
        all_lessons
    }

    /// All king buckets start alike, and so do all output buckets.
    pub fn random(shape: Shape, random: &mut Random) -> Result<Self> {
        let mut model = Self::zeroed(shape)?;
        let mut uniform = || random.random_range(-1.0..1.0_f32);
        for column in &mut model.columns {
            let weights = column.parameters.weights_mut();
            weights[BIAS_ROW] = [0.2; LANES];
            weights[SHARED_ROW..][..INPUTS_PER_BUCKET]
                .as_flattened_mut()
                .fill_with(|| 0.06 * uniform());
            let mut first = [[0.0; LANES]; FIRST_LAYER];
            first.as_flattened_mut().fill_with(|| uniform() / (shape.width() as f32).sqrt());
            weights[FIRST_LAYER_ROW..SHARED_ROW].as_chunks_mut().0.fill(first);
            column.quantise();
        }
        model.tails.weights_mut().as_chunks_mut().0.fill(tail::random(uniform));
        Ok(model)
    }

    pub fn from_weights(stored: &Weights) -> Result<Self> {
        let mut model = Self::zeroed(stored.shape)?;
        let floats =
            |bytes: &[i8], one: f32| bytes.iter().map(|&byte| f32::from(byte) / one).collect();
        let one = f32::from(SUM_ONE);
        let (width, mut of_products) = (model.shape.width(), Vec::new());
        let first_layer: Vec<f32> = floats(&stored.first_layer, BYTE_ONE as f32);
        let rows = first_layer.chunks(model.shape.head_inputs());
        for (row, of_tallies) in rows.zip(model.tally_weights.by_neuron_mut()) {
            of_products.extend(&row[..width]);
            of_tallies.copy_from_slice(&row[width..]);
        }
        let layers: [(_, Vec<f32>); 3] = [
            (INPUT_ROW, floats(&stored.inputs, one)),
            (BIAS_ROW, stored.biases.iter().map(|&bias| f32::from(bias) / one).collect()),
            (FIRST_LAYER_ROW, of_products),
        ];
        for (first_row, weights) in layers {
            for (row, weights) in (first_row..).zip(weights.chunks(width)) {
                for index in 0..model.columns.len() {
                    model.columns[index].parameters.weights_mut()[row] =
                        lanes(|lane| weights[model.neuron(index, lane)]);
                }
            }
        }
        model.columns.iter_mut().for_each(Column::quantise);
        for (rows, &stored) in
            model.tails.weights_mut().as_chunks_mut().0.iter_mut().zip(&stored.tails)
        {
            tail::read(rows, stored);
        }
        Ok(model)
    }

    pub fn to_weights(&self) -> Weights<'static> {
        let mut stored = Weights::zeroed(self.shape);
        for (row, weights) in stored.inputs.to_mut().chunks_mut(self.shape.width()).enumerate() {
            self.join(weights, |column| column.integers[row]);
        }
        self.join(&mut stored.biases, Column::biases);
        self.write_first_layer(&mut stored.first_layer);
        for (&rows, stored) in self.tails.weights().as_chunks().0.iter().zip(&mut stored.tails) {
            tail::write(rows, stored);
        }
        stored
    }

    /// Everything that a checkpoint holds. The integers are part of it, as they must always be those of the weights.
    pub fn state(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let inputs = self.shape.inputs();
        let columns = self.columns.iter_mut().flat_map(move |column| {
            [column.parameters.bytes_mut(), cast_slice_mut(&mut column.integers[..inputs])]
        });
        columns.chain([self.tails.bytes_mut(), self.tally_weights.0.bytes_mut()])
    }

    /// The mean squared difference between the predicted and the labelled chance of winning.
    pub fn loss(&mut self, batch: &Batch) -> f64 {
        let outputs: Vec<_> = self.forward(batch).iter().map(|pass| pass.output).collect();
        mean_loss(&outputs, &batch.targets)
    }

    /// Takes one step down the gradient. Returns the loss before it.
    pub fn learn(&mut self, batch: &Batch, step: Step) -> f64 {
        let passes = self.forward(batch);
        let outputs: Vec<_> = passes.iter().map(|pass| pass.output).collect();
        let mut errors = Errors::new(&outputs, &batch.targets);
        errors.thin_out();
        let lessons = self.backward_through_tails(batch, &passes, &errors, &mut { step });

        let (cpu, scratches) = (self.cpu, &self.scratches);
        let teach_tallies = || {
            let mut step = step.limited_to(LARGEST_BYTE);
            cpu.run(
                #[inline(always)]
                || self.tally_weights.backward(batch, &lessons, &mut step),
            );
        };
        let teach_column = |column: &mut Column| {
            let scratch = &scratches[rayon::current_thread_index().unwrap_or(0)];
            let mut scratch = scratch.lock().expect("a panic has ended the run already");
            cpu.run(
                #[inline(always)]
                || {
                    column.backward(batch, &lessons, &mut scratch, &mut { step });
                    column.quantise();
                },
            );
        };
        let columns = self.columns.par_iter_mut().with_max_len(1);
        rayon::join(teach_tallies, || columns.for_each(teach_column));
        mean_loss(&outputs, &batch.targets)
    }
}

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
