//! The neural evaluation: one wide hidden layer that is updated move by move (NNUE).
//!
//! Each side sums one row of weights for every man that it sees. The two sums are clipped and
//! squared, and a weighted total of them is the score. docs/network.md has the whole story.

mod accumulators;
mod file;
mod kernels;
mod shape;

pub(super) use accumulators::Accumulators;
pub use file::NetworkError;
pub use shape::{INPUTS_PER_BUCKET, Layout, OUTPUT_BUCKETS, Shape, View, output_bucket};

use crate::chess::{Color, Piece, Position, Role, Square};
use crate::cpu::Cpu;
use crate::pages::Pages;

/// The integer that stands for 1.0 in the hidden layer.
pub const HIDDEN_ONE: i32 = 255;
/// The integer that stands for 1.0 in an output weight.
pub const OUTPUT_ONE: i32 = 64;
/// An output of 1.0, in the units of the search.
pub const SCORE_SCALE: i32 = 400;

pub struct Network {
    shape: Shape,
    layout: Layout,
    weights: Pages<i16>,
    cpu: Cpu,
}

impl Network {
    /// A network whose weights are all zero, for a trainer or a file to fill.
    pub fn zeroed(shape: Shape) -> std::io::Result<Self> {
        let layout = shape.layout();
        Ok(Self { shape, weights: Pages::zeroed(layout.weight_count())?, layout, cpu: Cpu::best() })
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// In the order of [`Shape::layout`].
    pub fn weights(&self) -> &[i16] {
        &self.weights
    }

    pub fn weights_mut(&mut self) -> &mut [i16] {
        &mut self.weights
    }

    /// The value of `position` to the side to move, computed from scratch.
    pub fn evaluate(&self, position: &Position) -> i32 {
        self.evaluate_men(position, &position.men().collect::<Vec<_>>())
    }

    /// What the owner of the man on `square` would lose without it. A king has no such worth.
    pub fn piece_worth(&self, position: &Position, square: Square) -> Option<i32> {
        let piece = position.piece_at(square).filter(|piece| piece.role() != Role::King)?;
        let others: Vec<_> = position.men().filter(|&(_, other)| other != square).collect();
        let change = self.evaluate(position) - self.evaluate_men(position, &others);
        Some(if piece.color() == position.side_to_move() { change } else { -change })
    }

    fn evaluate_men(&self, position: &Position, men: &[(Piece, Square)]) -> i32 {
        let sums_of = |side: Color| {
            let view = self.shape.view(side, position.king(side));
            let mut sums = self.biases().to_vec();
            for &(piece, square) in men {
                kernels::adjust(&mut sums, [self.row(view, piece, square)], []);
            }
            sums
        };
        let us = position.side_to_move();
        self.output([&sums_of(us), &sums_of(!us)], men.len() as u32)
    }

    fn biases(&self) -> &[i16] {
        &self.weights[self.layout.biases.clone()]
    }

    #[inline(always)]
    fn row(&self, view: View, piece: Piece, square: Square) -> &[i16] {
        let (row, width) =
            (view.bucket() * INPUTS_PER_BUCKET + view.input(piece, square), self.shape.width());
        &self.weights[row * width..][..width]
    }

    /// `sums` has the side to move first.
    #[inline(always)]
    fn output(&self, sums: [&[i16]; 2], men: u32) -> i32 {
        let (bucket, width) = (output_bucket(men), self.shape.width());
        let weights = &self.weights[self.layout.outputs.start + bucket * 2 * width..][..2 * width];
        let (ours, theirs) = weights.split_at(width);
        let total = i64::from(kernels::weigh_squares(self.cpu, sums[0], ours))
            + i64::from(kernels::weigh_squares(self.cpu, sums[1], theirs));
        let bias = self.weights[self.layout.output_biases.start + bucket];
        let output = total / i64::from(HIDDEN_ONE) + i64::from(bias);
        (output * i64::from(SCORE_SCALE) / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as i32
    }
}

#[cfg(test)]
impl Network {
    /// Small random weights, with a bucket for every pair of ranks.
    fn random(seed: u64) -> Self {
        use rand::prelude::*;

        let shape = Shape::new(128, std::array::from_fn(|place| place as u8 / 8)).unwrap();
        let mut network = Self::zeroed(shape).unwrap();
        let mut random = SmallRng::seed_from_u64(seed);
        network.weights.fill_with(|| random.random_range(-40..=40));
        network
    }
}
