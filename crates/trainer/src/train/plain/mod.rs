//! A plain network in training: its columns side by side, and the loss where they meet.

mod batch;
mod column;

use anyhow::Result;
use rand::prelude::*;
use rayon::prelude::*;
use rocada::cpu::Cpu;
use rocada::eval::network::{
    HIDDEN_ONE, INPUTS_PER_BUCKET, Network, OUTPUT_BUCKETS, OUTPUT_ONE, Shape,
};

use self::batch::Batch;
use self::column::{Column, OUTPUT_ROWS};
use super::adam::{Parameters, Step, Update};
use super::errors::{Errors, mean_loss};
use super::lanes::LANES;
use super::model;
use crate::Random;

const OUTPUT_BIAS_ONE: f32 = (HIDDEN_ONE * OUTPUT_ONE) as f32;

pub struct Model {
    shape: Shape,
    columns: Vec<Column>,
    /// One row, of which a lane for each output bucket is used.
    output_biases: Parameters,
    /// One for each half of the last batch.
    errors: Errors,
    cpu: Cpu,
}

impl model::Model for Model {
    type Batch = Batch;

    /// All king buckets start alike, and so do all output buckets.
    fn random(shape: Shape, random: &mut Random) -> Result<Self> {
        let mut model = Self::zeroed(shape)?;
        for column in &mut model.columns {
            let weights = column.parameters.weights_mut();
            let shared = &mut weights[column::FIRST_SHARED_ROW..][..INPUTS_PER_BUCKET];
            shared.as_flattened_mut().fill_with(|| random.random_range(-0.1..0.1));
            // What is good for the side to move is bad when the other side has it.
            let ours = std::array::from_fn(|_| random.random_range(-0.1..0.1_f32));
            for sides in weights[column::FIRST_OUTPUT_ROW..][..OUTPUT_ROWS].chunks_mut(2) {
                sides.copy_from_slice(&[ours, ours.map(|weight| -weight)]);
            }
        }
        Ok(model)
    }

    fn from_network(network: &Network) -> Result<Self> {
        let (shape, layout) = (network.shape(), network.shape().layout());
        let mut model = Self::zeroed(shape)?;
        let layers = [
            (layout.inputs, column::first_row_of_bucket(0), HIDDEN_ONE),
            (layout.biases, column::BIAS_ROW, HIDDEN_ONE),
            (layout.outputs, column::FIRST_OUTPUT_ROW, OUTPUT_ONE),
        ];
        for (range, first_row, one) in layers {
            for (row, weights) in network.weights()[range].chunks(shape.width()).enumerate() {
                for (column, weights) in model.columns.iter_mut().zip(weights.as_chunks().0) {
                    column.parameters.weights_mut()[first_row + row] =
                        weights.map(|weight| f32::from(weight) / one as f32);
                }
            }
        }
        for column in &mut model.columns {
            column.share_common_part(shape.king_bucket_count());
        }
        let biases = &network.weights()[layout.output_biases];
        for (bias, &stored) in model.output_biases.weights_mut()[0].iter_mut().zip(biases) {
            *bias = f32::from(stored) / OUTPUT_BIAS_ONE;
        }
        Ok(model)
    }

    fn to_network(&self) -> Result<Network> {
        let mut weights = Vec::new();
        let mut add_row = |part: &dyn Fn(&Parameters) -> [i16; LANES]| {
            weights.extend(self.columns.iter().flat_map(|column| part(&column.parameters)));
        };
        for bucket in 0..self.shape.king_bucket_count() {
            for input in 0..INPUTS_PER_BUCKET {
                add_row(&|parameters| column::input_weights(parameters, bucket, input));
            }
        }
        add_row(&column::bias_weights);
        for row in 0..OUTPUT_ROWS {
            add_row(&|parameters| column::output_weights(parameters, row));
        }
        let biases = &self.output_biases.weights()[0][..OUTPUT_BUCKETS];
        weights.extend(biases.iter().map(|bias| (bias * OUTPUT_BIAS_ONE).round() as i16));

        let mut network = Network::zeroed(self.shape)?;
        network.weights_mut().copy_from_slice(&weights);
        Ok(network)
    }

    fn state(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let columns = self.columns.iter_mut().map(|column| &mut column.parameters);
        columns.chain([&mut self.output_biases]).map(Parameters::bytes_mut)
    }

    fn loss(&mut self, batch: &Batch) -> f64 {
        mean_loss(&self.outputs(batch), &batch.targets)
    }

    fn learn(&mut self, batch: &Batch, mut step: Step) -> f64 {
        let outputs = self.outputs(batch);
        self.find_errors(&outputs, batch, &mut step);
        self.errors.thin_out();
        let (errors, cpu) = (&self.errors, self.cpu);
        self.columns.par_iter_mut().with_max_len(1).for_each(|column| {
            cpu.run(
                #[inline(always)]
                || column.backward(batch, errors, &mut { step }),
            );
        });
        mean_loss(&outputs, &batch.targets)
    }
}

impl Model {
    fn zeroed(shape: Shape) -> Result<Self> {
        let column = |_| Column::zeroed(shape.king_bucket_count());
        Ok(Self {
            shape,
            columns: (0..shape.width() / LANES).map(column).collect::<Result<_>>()?,
            output_biases: Parameters::zeroed(1)?,
            errors: Errors::default(),
            cpu: Cpu::best(),
        })
    }

    fn outputs(&mut self, batch: &Batch) -> Vec<f32> {
        let cpu = self.cpu;
        self.columns.par_iter_mut().with_max_len(1).for_each(|column| {
            cpu.run(
                #[inline(always)]
                || column.forward(batch),
            );
        });

        let mut totals = vec![0.0; 2 * batch.targets.len()];
        for column in &self.columns {
            for (total, &part) in totals.iter_mut().zip(&column.outputs) {
                *total += part as f32;
            }
        }
        let biases = &self.output_biases.weights()[0];
        let mut outputs: Vec<f32> =
            batch.output_buckets.iter().map(|&bucket| biases[usize::from(bucket)]).collect();
        batch.sample_of_each_half().zip(totals).for_each(|(sample, total)| {
            outputs[sample] += total * (1.0 / (HIDDEN_ONE as f32 * OUTPUT_BIAS_ONE));
        });
        outputs
    }

    /// The slope of the summed loss at each output, which is also the output biases' gradient.
    fn find_errors(&mut self, outputs: &[f32], batch: &Batch, update: &mut impl Update) {
        let Errors { each: errors, typical } = Errors::new(outputs, &batch.targets);
        let each = batch.sample_of_each_half().map(|sample| errors[sample]).collect();
        self.errors = Errors { each, typical };

        let mut gradient = [0.0; LANES];
        for (error, &bucket) in errors.iter().zip(&batch.output_buckets) {
            gradient[usize::from(bucket)] += error;
        }
        update.apply(&mut self.output_biases, 0, &[gradient]);
    }
}

#[cfg(test)]
mod tests;
