//! A network's weights as the kernels want them, and the steps of an evaluation.

use std::io;

use super::board::Board;
use super::head::{self, Tail};
use super::inputs::Inputs;
use super::kernels::{self, ByteLayer, Update};
use super::shape::{GREATEST_WIDTH, OUTPUT_BUCKETS, Shape, TALLIES, USUAL_WIDTH, output_bucket};
use super::tallies::tallies;
use super::weights::Weights;
use crate::chess::Color;
use crate::cpu::{self, Cpu};
use crate::huge_pages::Pages;

/// Room for as much as a network of any width needs, starting on a cache line.
#[repr(align(64))]
pub struct Room<T>([T; GREATEST_WIDTH + TALLIES]);

impl<T: Copy + Default> Default for Room<T> {
    fn default() -> Self {
        Self([T::default(); _])
    }
}

pub struct Layers {
    width: usize,
    /// The accumulator of an empty board, and then each input's row, which is half as long.
    words: Pages<i16>,
    /// By output bucket.
    heads: Vec<(ByteLayer, Tail)>,
}

impl Layers {
    pub fn new(cpu: Cpu, weights: &Weights) -> io::Result<Self> {
        let mut words = Pages::zeroed(weights.biases.len() + weights.inputs.len() / 2)?;
        let (biases, rows) = words.split_at_mut(weights.biases.len());
        kernels::pack_sums(&weights.biases, biases);
        kernels::pack_rows(&weights.inputs, rows);
        let first_layers = weights.first_layer.chunks(weights.first_layer.len() / OUTPUT_BUCKETS);
        let heads = first_layers
            .map(|rows| ByteLayer::new(cpu, rows))
            .zip(weights.tails.iter().copied())
            .collect();
        Ok(Self { width: weights.shape.width(), words, heads })
    }

    /// The accumulator of an empty board.
    pub fn biases(&self) -> &[i16] {
        &self.words[..self.width]
    }
}

/// Layers with an instruction set and their shape, which a caller can make constants.
pub struct Pass<'a> {
    pub layers: &'a Layers,
    pub cpu: Cpu,
    pub shape: &'a Shape,
}

impl Pass<'_> {
    #[inline(always)]
    fn rows(&self) -> &[i16] {
        &self.layers.words[self.shape.width()..]
    }

    /// Starts loading a row, so that the waits for all rows overlap.
    #[inline(always)]
    pub fn prefetcher(&self) -> impl Fn(u16) + Copy {
        let (rows, row_len) = (self.rows().as_ptr(), self.shape.width() / 2);
        #[inline(always)]
        move |row| {
            for line in 0..row_len.min(USUAL_WIDTH / 2) / 32 {
                cpu::prefetch_address(rows.wrapping_add(usize::from(row) * row_len + 32 * line));
            }
        }
    }

    #[inline(always)]
    pub fn accumulate(&self, sums: &mut [i16], parent: &[i16], update: Update) {
        kernels::accumulate(self.cpu, sums, parent, self.rows(), update);
    }

    /// The value to `us`, whose sums come first.
    #[inline(always)]
    pub fn output(&self, sums: [&[i16]; 2], room: &mut Room<u8>, board: &Board, us: Color) -> i32 {
        let (half, inputs) = (self.shape.width() / 2, &mut room.0[..self.shape.head_inputs()]);
        inputs[2 * half..].copy_from_slice(&tallies(board, us));
        kernels::multiply_halves(self.cpu, sums[0], &mut inputs[..half]);
        kernels::multiply_halves(self.cpu, sums[1], &mut inputs[half..2 * half]);
        let (first_layer, tail) = &self.layers.heads[output_bucket(board.occupied().count())];
        head::score(self.cpu, first_layer.weigh(self.cpu, inputs), tail)
    }

    /// The value to `us`, with no help from an earlier position.
    #[inline(always)]
    pub fn evaluate(&self, board: &Board, us: Color) -> i32 {
        let (mut inputs, width) = (Inputs::default(), self.shape.width());
        inputs.find(self.shape, board.views(self.shape), board, &Board::EMPTY);
        let mut sums: [Room<i16>; 2] = Default::default();
        for (sums, side) in sums.iter_mut().zip([us, !us]) {
            let update = Update { added: inputs.rows(), removed: &[], view: side.index() };
            self.accumulate(&mut sums.0[..width], self.layers.biases(), update);
        }
        self.output([&sums[0].0[..width], &sums[1].0[..width]], &mut Room::default(), board, us)
    }
}
