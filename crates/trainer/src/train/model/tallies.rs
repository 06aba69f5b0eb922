//! The first layer's weights for the tallies, which pass through no column.

use std::hint::black_box;

use anyhow::Result;
use rocada::internal::network::{BYTE_ONE, FIRST_LAYER, TALLIES};

use super::batch::Batch;
use super::column::{FIRST_LAYER_ROWS, Lesson};
use crate::train::adam::{Parameters, Update};
use crate::train::lanes::LANES;

pub const ROWS: usize = FIRST_LAYER_ROWS * TALLIES / LANES;

/// By output bucket, neuron and tally.
pub struct TallyWeights(pub Parameters);

impl TallyWeights {
    pub fn zeroed() -> Result<Self> {
        Parameters::zeroed(ROWS).map(Self)
    }

    pub fn by_neuron(&self) -> &[[f32; TALLIES]] {
        self.0.weights().as_flattened().as_chunks().0
    }

    pub fn by_neuron_mut(&mut self) -> &mut [[f32; TALLIES]] {
        self.0.weights_mut().as_flattened_mut().as_chunks_mut().0
    }

    /// Finds the gradient, and hands it over.
    #[inline(always)]
    pub fn backward(&mut self, batch: &Batch, lessons: &[Lesson], update: &mut impl Update) {
        let mut gradient = vec![[0.0; TALLIES]; FIRST_LAYER_ROWS];
        for lesson in lessons {
            let tallies =
                batch.tallies[lesson.sample].map(|tally| f32::from(tally) / BYTE_ONE as f32);
            let rows = &mut gradient[FIRST_LAYER * batch.output_bucket(lesson.sample)..];
            for (row, slope) in rows.iter_mut().zip(lesson.gradient) {
                // In plain view, the compiler vectorises across the rows, by slow gathers.
                for (total, tally) in black_box(row).iter_mut().zip(tallies) {
                    *total += slope * tally;
                }
            }
        }
        update.apply(&mut self.0, 0, gradient.as_flattened().as_chunks().0);
    }
}
