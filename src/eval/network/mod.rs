//! The neural evaluation: an efficiently updatable neural network (NNUE).
//!
//! Each side has an accumulator: the sum of one row of weights for every input that it sees. A move
//! changes few inputs, so the sums are updated rather than recomputed. A small head turns the two
//! accumulators into a score. docs/network.md has the whole story.
//!
//! Each file uses only those below it: `accumulators`, `file`, `layers` and `plain`, `weights`,
//! `head`, `inputs` and `tallies`, `kernels`, `board`, `shape`.

mod accumulators;
mod board;
mod file;
mod head;
mod inputs;
mod kernels;
mod layers;
mod plain;
mod shape;
mod tallies;
mod two_boards;
mod weights;

use std::path::Path;
use std::sync::{Arc, LazyLock};

pub(super) use accumulators::Accumulators;

use self::board::Board;
use self::file::{NetworkError, Stored};
use self::layers::{Layers, Pass};
use self::plain::Plain;
use self::shape::Shape;
use crate::chess::{Color, Position, Role, Square};
use crate::cpu::Cpu;

/// What the trainer shares with the engine.
pub mod training {
    pub use super::accumulators::Accumulators;
    pub use super::board::Board;
    pub use super::file::{MAGIC, Stored, read_file};
    pub use super::head::Tail;
    pub use super::inputs::Inputs;
    pub use super::kernels::ByteLayer;
    pub use super::plain::{HIDDEN_ONE, OUTPUT_ONE, Plain};
    pub use super::shape::*;
    pub use super::tallies::tallies;
    pub use super::weights::Weights;

    /// The value to `us` of a board with one king each.
    pub fn evaluate_board(network: &super::Network, board: &Board, us: super::Color) -> i32 {
        network.evaluate_board(board, us)
    }
}

const _: () = assert!(cfg!(target_endian = "little"), "8-bit weights are read out of 16-bit words");

/// The weights of a neural evaluation (NNUE).
#[doc(alias = "NNUE")]
pub struct Network {
    shape: Shape,
    design: Design,
    cpu: Cpu,
}

enum Design {
    Layered(Layers),
    Plain(Plain),
}

impl Network {
    /// The network inside the binary, decoded at its first use.
    pub fn built_in() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            #[cfg(target_family = "wasm")]
            let network = Network::from_bytes(&crate::host::network());
            #[cfg(not(target_family = "wasm"))]
            let network = Network::from_bytes(include_bytes!(env!("ROCADA_NETWORK")));
            Arc::new(network.expect("EVALFILE named a sound network"))
        });
        Arc::clone(&NETWORK)
    }

    /// Reads a network's file, of any released version.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        Self::from_bytes(&file::read_file(path)?)
    }

    /// [`Network::load`], from the content of the file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        Self::for_cpu(Cpu::best(), bytes)
    }

    fn for_cpu(cpu: Cpu, bytes: &[u8]) -> Result<Self, NetworkError> {
        let (shape, design) = match Stored::from_bytes(bytes)? {
            Stored::Layered(weights) => {
                (weights.shape, Design::Layered(Layers::new(cpu, &weights)?))
            }
            Stored::Plain(plain) => (plain.shape, Design::Plain(plain)),
        };
        Ok(Self { shape, design, cpu })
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

    fn evaluate_board(&self, board: &Board, us: Color) -> i32 {
        match &self.design {
            Design::Layered(layers) => self.cpu.specialise(
                #[inline(always)]
                |cpu| Pass { layers, cpu, shape: &self.shape }.evaluate(board, us),
            ),
            Design::Plain(plain) => plain.evaluate(board, us),
        }
    }
}
