//! A batch of samples, as the rows of weights that each makes active.

use rocada::chess::Color;
use rocada::cpu::Cpu;
use rocada::eval::network::training::{Board, Inputs};
use rocada::eval::network::{Shape, output_bucket};

use crate::sample::Sample;
use crate::train::model;

pub struct Batch {
    shape: Shape,
    /// Of all samples in turn, each input as the side to move and the other side see it.
    rows: Vec<[u16; 2]>,
    /// Where each sample's rows start, and the last one's end.
    bounds: Vec<u32>,
    /// For each sample, the label as a chance of winning.
    pub targets: Vec<f32>,
    pub output_buckets: Vec<u8>,
}

impl Batch {
    #[inline(always)]
    pub fn rows(&self, sample: usize) -> &[[u16; 2]] {
        &self.rows[self.bounds[sample] as usize..self.bounds[sample + 1] as usize]
    }

    #[inline(always)]
    pub fn output_bucket(&self, sample: usize) -> usize {
        self.output_buckets[sample].into()
    }
}

impl model::Batch for Batch {
    fn new(shape: Shape) -> Self {
        let (rows, targets, output_buckets) = Default::default();
        Self { shape, rows, bounds: vec![0], targets, output_buckets }
    }

    fn fill(&mut self, samples: &[Sample]) {
        self.rows.clear();
        self.bounds.truncate(1);
        let mut inputs = Inputs::default();
        Cpu::best().run(
            #[inline(always)]
            || {
                for sample in samples {
                    let views = Color::ALL.map(|side| self.shape.view(side, sample.king(side)));
                    inputs.find(&self.shape, views, &Board::of(sample.men()), &Board::EMPTY);
                    self.rows.extend_from_slice(inputs.rows());
                    self.bounds.push(self.rows.len() as u32);
                }
            },
        );
        self.targets = samples.iter().map(Sample::chance).collect();
        let bucket = |sample: &Sample| output_bucket(sample.occupied().count()) as u8;
        self.output_buckets = samples.iter().map(bucket).collect();
    }
}
