//! The steps of an evaluation: each hands a layer's weights to the kernel for its design.

use bytemuck::cast_slice;

use super::inputs::Board;
use super::kernels::{self, Update};
use super::tallies::tallies;
use super::{Design, Network, OUTPUT_BUCKETS, Shape, head, output_bucket};
use crate::chess::Color;
use crate::cpu::{self, Cpu};

/// A network, with copies of its instruction set and its shape, which a caller can make constants.
pub struct Layers<'a> {
    pub network: &'a Network,
    pub cpu: Cpu,
    pub shape: &'a Shape,
}

impl Layers<'_> {
    /// Starts loading the beginning of a row, so that the waits for all rows overlap.
    #[inline(always)]
    pub fn prefetcher(&self) -> impl Fn(u16) + Copy {
        let words = self.network.weights.as_ptr().wrapping_add(self.network.layout.inputs.start);
        let row_len = self.shape.width() >> u8::from(self.shape.design() != Design::Plain);
        #[inline(always)]
        move |row| {
            for offset in [0, 32, 64, 96] {
                cpu::prefetch_address(words.wrapping_add(usize::from(row) * row_len + offset));
            }
        }
    }

    #[inline(always)]
    pub fn accumulate(&self, sums: &mut [i16], parent: &[i16], update: Update) {
        let rows = &self.network.weights[self.network.layout.inputs.clone()];
        match self.shape.design() {
            Design::Plain => kernels::accumulate_plain(self.cpu, sums, parent, rows, update),
            Design::Layered { .. } => {
                kernels::accumulate(self.cpu, sums, parent, cast_slice(rows), update);
            }
        }
    }

    /// For a layered network only.
    #[inline(always)]
    pub fn accumulate_both(&self, sums: &mut [i16], parent: &[i16], update: Update) {
        let rows = cast_slice(&self.network.weights[self.network.layout.inputs.clone()]);
        kernels::accumulate_both(self.cpu, sums, parent, rows, update);
    }

    /// `sums` has the side to move first, and `room` is longer than each by the tallies.
    #[inline(always)]
    pub fn output(&self, sums: [&[i16]; 2], room: &mut [u8], board: &Board, us: Color) -> i32 {
        let bucket = output_bucket(board.occupied().count());
        let of_bucket = |layer: &std::ops::Range<usize>| {
            let len = layer.len() / OUTPUT_BUCKETS;
            &self.network.weights[layer.start + bucket * len..][..len]
        };
        let (weights, rest) = (
            of_bucket(&self.network.layout.outputs),
            of_bucket(&self.network.layout.output_biases),
        );
        match self.shape.design() {
            Design::Plain => head::plain(self.cpu, sums, weights, rest[0]),
            Design::Layered { .. } => {
                room[sums[0].len()..].copy_from_slice(&tallies(board, us));
                head::layered(self.cpu, sums, room, cast_slice(weights), &cast_slice(rest)[0])
            }
        }
    }
}
