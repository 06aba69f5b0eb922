//! Networks of format version 1: inputs for the men alone, and no layer before the output.
//!
//! Nothing makes these any more, so each position is simply summed from scratch.

use super::board::Board;
use super::shape::{INPUTS_PER_BUCKET, OUTPUT_BUCKETS, SCORE_SCALE, Shape, output_bucket};
use crate::chess::Color;

/// Stands for 1.0 in the sums.
pub const HIDDEN_ONE: i16 = 255;
/// Stands for 1.0 in an output weight.
pub const OUTPUT_ONE: i16 = 64;

/// A network whose sums lead straight to its output.
pub struct Plain {
    /// Its width and king buckets.
    pub shape: Shape,
    /// Rows for the inputs, the biases and each side of each output bucket; then the output biases.
    pub weights: Vec<i16>,
}

impl Plain {
    /// How many weights a network of this shape has.
    pub fn weight_count(shape: &Shape) -> usize {
        (shape.first_threat_row() + 1 + 2 * OUTPUT_BUCKETS) * shape.width() + OUTPUT_BUCKETS
    }

    /// The value of `board` to `us`.
    pub fn evaluate(&self, board: &Board, us: Color) -> i32 {
        let (width, bias_row) = (self.shape.width(), self.shape.first_threat_row());
        let row = |index: usize| &self.weights[index * width..][..width];
        let bucket = output_bucket(board.occupied().count());
        let mut total = 0;
        for (place, side) in [us, !us].into_iter().enumerate() {
            let (view, mut sums) = (board.views(&self.shape)[side.index()], row(bias_row).to_vec());
            for square in board.occupied() {
                let input = (64 * board.piece_index(square) + square.index()) ^ view.turn();
                for (sum, &weight) in
                    sums.iter_mut().zip(row(view.bucket() * INPUTS_PER_BUCKET + input))
                {
                    *sum = sum.wrapping_add(weight);
                }
            }
            let terms =
                sums.iter().zip(row(bias_row + 1 + 2 * bucket + place)).map(|(&sum, &weight)| {
                    let clipped = sum.clamp(0, HIDDEN_ONE);
                    i32::from(clipped.wrapping_mul(weight)) * i32::from(clipped)
                });
            total += i64::from(terms.fold(0, i32::wrapping_add));
        }
        let bias = self.weights[self.weights.len() - OUTPUT_BUCKETS + bucket];
        let output = total / i64::from(HIDDEN_ONE) + i64::from(bias);
        (output * i64::from(SCORE_SCALE) / i64::from(HIDDEN_ONE * OUTPUT_ONE)) as i32
    }
}
