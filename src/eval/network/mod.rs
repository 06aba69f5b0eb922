//! The neural evaluation: an efficiently updatable neural network (NNUE).
//!
//! Each side has an accumulator: the sum of one row of weights for every input that it sees. A move
//! changes few inputs, so the sums are updated rather than recomputed. A small head turns the two
//! accumulators into a score. docs/network.md has the whole story.

mod accumulators;
mod file;
mod head;
mod inputs;
mod kernels;
mod layers;
mod shape;
mod tallies;
mod threats;
mod two_boards;

use std::sync::{Mutex, PoisonError};

pub(super) use accumulators::Accumulators;
pub use file::NetworkError;
pub use shape::{Design, INPUTS_PER_BUCKET, Layout, OUTPUT_BUCKETS, Shape, View, output_bucket};

use self::inputs::{Board, Inputs};
use self::kernels::Update;
use self::layers::Layers;
use crate::chess::{Color, Position, Role, Square};
use crate::cpu::Cpu;
use crate::huge_pages::Pages;

/// What the trainer shares with the engine. It may change in any release.
#[doc(hidden)]
pub mod training {
    pub use super::accumulators::Accumulators;
    pub use super::file::TALLY_WEIGHT_BYTES;
    pub use super::head::{BYTE_ONE, FIRST_LAYER, SECOND_LAYER, SUM_ONE, TAIL_ONE, Tail};
    pub use super::inputs::{Board, Inputs};
    pub use super::kernels::weigh_bytes;
    pub use super::tallies::{TALLIES, tallies};
}

const _: () = assert!(cfg!(target_endian = "little"), "8-bit weights are read out of 16-bit words");

/// The integer that stands for 1.0 in a plain network's accumulators.
pub const HIDDEN_ONE: i32 = 255;
/// The integer that stands for 1.0 in a plain network's output weights.
pub const OUTPUT_ONE: i32 = 64;
/// An output of 1.0, in the units of the search.
pub const SCORE_SCALE: i32 = 400;

/// The weights of a neural evaluation (NNUE).
#[doc(alias = "NNUE")]
pub struct Network {
    shape: Shape,
    layout: Layout,
    weights: Pages<i16>,
    cpu: Cpu,
    log: Option<Mutex<Vec<(Position, i32)>>>,
}

impl Network {
    /// A network whose weights are all zero, for a trainer or a file to fill.
    pub fn zeroed(shape: Shape) -> std::io::Result<Self> {
        let layout = shape.layout();
        let weights = Pages::zeroed(layout.weight_count())?;
        Ok(Self { shape, weights, layout, cpu: Cpu::best(), log: None })
    }

    /// Its dimensions.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// In the order of [`Shape::layout`].
    pub fn weights(&self) -> &[i16] {
        &self.weights
    }

    /// [`Network::weights`], to change.
    pub fn weights_mut(&mut self) -> &mut [i16] {
        &mut self.weights
    }

    /// The value of `position` to the side to move, computed from scratch.
    pub fn evaluate(&self, position: &Position) -> i32 {
        self.evaluate_board(&Board::of(position.men()), position.side_to_move())
    }

    /// What the owner of the man on `square` would lose without it. A king has no such worth.
    pub fn piece_worth(&self, position: &Position, square: Square) -> Option<i32> {
        let piece = position.piece_at(square).filter(|piece| piece.role() != Role::King)?;
        let without = Board::of(position.men().filter(|&(_, other)| other != square));
        let change =
            self.evaluate(position) - self.evaluate_board(&without, position.side_to_move());
        Some(if piece.color() == position.side_to_move() { change } else { -change })
    }

    /// The value to `us` of a board with one king each, computed from scratch.
    #[doc(hidden)]
    pub fn evaluate_board(&self, board: &Board, us: Color) -> i32 {
        let (mut inputs, width) = (Inputs::default(), self.shape.width());
        inputs.find(&self.shape, board.views(&self.shape), board, &Board::EMPTY);
        let layers = Layers { network: self, cpu: self.cpu, shape: &self.shape };
        let [ours, theirs] = [us, !us].map(|side| {
            let mut sums = vec![0; width];
            let update = Update { added: inputs.rows(), removed: &[], view: side.index() };
            layers.accumulate(&mut sums, self.biases(), update);
            sums
        });
        layers.output([&ours, &theirs], &mut vec![0; self.shape.head_inputs()], board, us)
    }

    /// The same network, keeping every position that a search asks it about, for the trainer.
    #[doc(hidden)]
    #[must_use]
    pub fn with_log(self) -> Self {
        Self { log: Some(Mutex::default()), ..self }
    }

    /// Hands over the positions kept since the last call, each with its value.
    #[doc(hidden)]
    pub fn drain_log(&self, mut take: impl FnMut(&Position, i32)) {
        if let Some(log) = &self.log {
            let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
            log.iter().for_each(|(position, value)| take(position, *value));
            log.clear();
        }
    }

    #[inline]
    fn note(&self, position: &Position, value: i32) {
        if let Some(log) = &self.log {
            log.lock().unwrap_or_else(PoisonError::into_inner).push((*position, value));
        }
    }

    fn biases(&self) -> &[i16] {
        &self.weights[self.layout.biases.clone()]
    }
}

#[cfg(test)]
const DESIGNS: [Design; 4] = [
    Design::Plain,
    Design::Layered { threats: true, pawn_pairs: true },
    Design::Layered { threats: true, pawn_pairs: false },
    Design::Layered { threats: false, pawn_pairs: true },
];

#[cfg(test)]
impl Network {
    /// Small random weights, with a bucket for every pair of ranks.
    fn random(design: Design, width: usize, seed: u64) -> Self {
        use rand::prelude::*;

        let shape = Shape::new(width, std::array::from_fn(|place| place as u8 / 8)).unwrap();
        let mut network = Self::zeroed(shape.with_design(design)).unwrap();
        let mut random = SmallRng::seed_from_u64(seed);
        network.weights.fill_with(|| random.random_range(-40..=40));
        if design != Design::Plain {
            let bytes =
                bytemuck::cast_slice_mut(&mut network.weights[network.layout.inputs.clone()]);
            bytes.fill_with(|| random.random_range(-30..=30_i8));
        }
        network
    }
}
