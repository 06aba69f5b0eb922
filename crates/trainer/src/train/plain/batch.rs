//! A batch of samples, rearranged for the kernels.
//!
//! A sample is two halves, one for each side's view. Halves are grouped by everything that selects
//! weights or sets a loop's length, so a kernel's inner loop has no decisions left to make.

use rocada::chess::Color;
use rocada::eval::network::{Shape, output_bucket};

use crate::sample::Sample;
use crate::train::model;

const MOST_MEN: usize = 32;
const GROUPS_PER_BUCKET: usize = 2 * MOST_MEN;

/// Halves with the same king bucket, side and number of men.
pub struct Group {
    men: usize,
    /// Which of the output layer's rows weighs these halves.
    pub output_row: usize,
    /// `men` inputs for each half.
    inputs: Vec<u16>,
    /// For each half, the index of its sample.
    samples: Vec<u32>,
}

impl Group {
    /// The inputs of each half.
    #[inline(always)]
    pub fn halves(&self) -> impl Iterator<Item = &[u16]> {
        self.inputs.chunks_exact(self.men)
    }
}

pub struct Batch {
    shape: Shape,
    groups: Vec<Group>,
    /// For each sample, the label as a chance of winning.
    pub targets: Vec<f32>,
    pub output_buckets: Vec<u8>,
}

impl model::Batch for Batch {
    fn new(shape: Shape) -> Self {
        let group = |index: usize| {
            let (men, side) = (index % GROUPS_PER_BUCKET / 2 + 1, index % 2);
            let output_row = 2 * output_bucket(men as u32) + side;
            Group { men, output_row, inputs: Vec::new(), samples: Vec::new() }
        };
        let groups = (0..shape.king_bucket_count() * GROUPS_PER_BUCKET).map(group).collect();
        Self { shape, groups, targets: Vec::new(), output_buckets: Vec::new() }
    }

    fn fill(&mut self, samples: &[Sample]) {
        for group in &mut self.groups {
            group.inputs.clear();
            group.samples.clear();
        }
        self.targets.clear();
        self.output_buckets.clear();

        for (index, sample) in (0..).zip(samples) {
            let men = sample.occupied().count() as usize;
            let views = Color::ALL.map(|side| self.shape.view(side, sample.king(side)));
            let mut inputs = [[0; MOST_MEN]; 2];
            for (place, (piece, square)) in sample.men().take(MOST_MEN).enumerate() {
                for side in 0..2 {
                    inputs[side][place] = views[side].input(piece, square) as u16;
                }
            }
            for side in 0..2 {
                let group = views[side].bucket() * GROUPS_PER_BUCKET + 2 * (men - 1) + side;
                self.groups[group].inputs.extend_from_slice(&inputs[side][..men]);
                self.groups[group].samples.push(index);
            }
            self.targets.push(sample.chance());
            self.output_buckets.push(output_bucket(men as u32) as u8);
        }
    }
}

impl Batch {
    /// The groups of each king bucket in turn. Every pass meets the halves in this order.
    pub fn by_king_bucket(&self) -> impl Iterator<Item = &[Group]> {
        self.groups.chunks_exact(GROUPS_PER_BUCKET)
    }

    /// For each half, the index of its sample.
    pub fn sample_of_each_half(&self) -> impl Iterator<Item = usize> {
        self.groups.iter().flat_map(|group| &group.samples).map(|&index| index as usize)
    }
}
