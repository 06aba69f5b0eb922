//! A batch of samples, as the rows of weights that each makes active.

use rocada::chess::Color;
use rocada::internal::Cpu;
use rocada::internal::network::{Board, Inputs, Shape, TALLIES, output_bucket, tallies};

use crate::sample::Sample;

/// A sample's inputs come in groups of this many, which spares the kernels most of their looping.
const GROUP: usize = 4;
/// Fills a sample's last group. Its weights are zero.
pub const NO_INPUT: u16 = u16::MAX;

/// Each input as the side to move and the other side see it.
pub type Group = [[u16; 2]; GROUP];

pub struct Batch {
    shape: Shape,
    /// Of all samples in turn.
    groups: Vec<Group>,
    /// Where each sample's groups start, and the last one's end.
    bounds: Vec<u32>,
    pub tallies: Vec<[u8; TALLIES]>,
    /// For each sample, the label as a chance of winning.
    pub targets: Vec<f32>,
    pub output_buckets: Vec<u8>,
}

impl Batch {
    #[inline(always)]
    pub fn groups(&self, sample: usize) -> &[Group] {
        &self.groups[self.bounds[sample] as usize..self.bounds[sample + 1] as usize]
    }

    #[inline(always)]
    pub fn output_bucket(&self, sample: usize) -> usize {
        self.output_buckets[sample].into()
    }
}

/// Samples that are close by this number share many weights, which then stay in the cache.
pub fn kinship(sample: &Sample) -> u32 {
    let [ours, theirs] = Color::ALL.map(|side| sample.king(side).index());
    (output_bucket(sample.occupied().count()) << 12 | ours << 6 | theirs) as u32
}

impl Batch {
    pub fn new(shape: Shape) -> Self {
        let (groups, tallies, targets, output_buckets) = Default::default();
        Self { shape, groups, bounds: vec![0], tallies, targets, output_buckets }
    }

    pub fn fill(&mut self, samples: &[Sample]) {
        self.groups.clear();
        self.tallies.clear();
        self.bounds.truncate(1);
        let mut samples = samples.to_vec();
        samples.sort_by_cached_key(kinship);
        let mut inputs = Inputs::default();
        Cpu::best().run(
            #[inline(always)]
            || {
                for sample in &samples {
                    let views = Color::ALL.map(|side| self.shape.view(side, sample.king(side)));
                    let board = Board::of(sample.men());
                    self.tallies.push(tallies(&board, Color::White));
                    inputs.find(&self.shape, views, &board, &Board::EMPTY);
                    let (whole, rest) = inputs.rows().as_chunks();
                    self.groups.extend_from_slice(whole);
                    if !rest.is_empty() {
                        let row = |place| rest.get(place).copied().unwrap_or([NO_INPUT; 2]);
                        self.groups.push(std::array::from_fn(row));
                    }
                    self.bounds.push(self.groups.len() as u32);
                }
            },
        );
        self.targets = samples.iter().map(Sample::chance).collect();
        let bucket = |sample: &Sample| output_bucket(sample.occupied().count()) as u8;
        self.output_buckets = samples.iter().map(bucket).collect();
    }
}
