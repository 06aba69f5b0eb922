//! The network's dimensions, and which input stands for which man.

use std::ops::Range;

use super::head::{FIRST_LAYER, Tail};
use super::tallies::TALLIES;
use crate::chess::{Color, Piece, Square};

/// Twelve pieces on 64 squares.
pub const INPUTS_PER_BUCKET: usize = 12 * 64;
/// The output layer has this many versions, chosen by the number of men.
pub const OUTPUT_BUCKETS: usize = 8;
/// The kernels work on this many neurons at a time.
pub const WIDTH_STEP: usize = 128;
pub const GREATEST_WIDTH: usize = 4096;
/// Ten pieces that can be a target, twelve attackers and 64 squares.
pub const THREAT_INPUTS: usize = 10 * 12 * 64;
/// The numbers of two pawns on neighbouring files differ by less than this.
pub const PAWN_PAIR_SPAN: usize = 24;
/// A pawn has two colours and 48 squares.
pub const PAWN_PAIR_INPUTS: usize = 2 * 48 * PAWN_PAIR_SPAN;

/// Which inputs and layers a network has.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Design {
    /// Inputs for the men, with 16-bit weights, and no layer between the accumulators and the output.
    Plain,
    /// Inputs with 8-bit weights, and two small layers after the accumulators and the tallies.
    Layered { threats: bool, pawn_pairs: bool },
}

/// The dimensions of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    king_buckets: [u8; 32],
    king_bucket_count: usize,
    design: Design,
}

impl Shape {
    /// `width` is the neurons of each side, a multiple of 128 up to 4096. `king_buckets` numbers the
    /// set of inputs for each place of the king, below 32: files a to d of each rank, from its own.
    pub fn new(width: usize, king_buckets: [u8; 32]) -> Option<Self> {
        let is_valid = (1..=GREATEST_WIDTH).contains(&width)
            && width.is_multiple_of(WIDTH_STEP)
            && king_buckets.iter().all(|&bucket| bucket < 32);
        let king_bucket_count = usize::from(king_buckets.into_iter().max().unwrap_or(0)) + 1;
        is_valid.then_some(Self { width, king_buckets, king_bucket_count, design: Design::Plain })
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_design(self, design: Design) -> Self {
        Self { design, ..self }
    }

    /// These king buckets, with the built-in network's width and design.
    #[inline(always)]
    pub(super) fn like_built_in(self) -> Self {
        Self { width: 512, design: Design::Layered { threats: true, pawn_pairs: true }, ..self }
    }

    #[doc(hidden)]
    #[inline]
    pub fn design(&self) -> Design {
        self.design
    }

    /// The neurons in the accumulator of each side.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// What a layered network's first small layer reads: the products of the sums, and the tallies.
    #[doc(hidden)]
    #[inline]
    pub fn head_inputs(&self) -> usize {
        self.width + TALLIES
    }

    /// As given to [`Shape::new`].
    pub fn king_buckets(&self) -> [u8; 32] {
        self.king_buckets
    }

    /// How many sets of inputs for the men there are.
    #[inline]
    pub fn king_bucket_count(&self) -> usize {
        self.king_bucket_count
    }

    /// The rows of input weights for the men, for threats and for pawn pairs, which lie in that order.
    #[doc(hidden)]
    #[inline(always)]
    pub fn input_counts(&self) -> [usize; 3] {
        let men = self.king_bucket_count * INPUTS_PER_BUCKET;
        let Design::Layered { threats, pawn_pairs } = self.design else { return [men, 0, 0] };
        [men, usize::from(threats) * THREAT_INPUTS, usize::from(pawn_pairs) * PAWN_PAIR_INPUTS]
    }

    #[inline(always)]
    pub(super) fn first_threat_row(&self) -> Option<usize> {
        let [men, threats, _] = self.input_counts();
        (threats > 0).then_some(men)
    }

    #[inline(always)]
    pub(super) fn first_pawn_pair_row(&self) -> Option<usize> {
        let [men, threats, pawn_pairs] = self.input_counts();
        (pawn_pairs > 0).then_some(men + threats)
    }

    /// The board as `side` sees it with its king on `king`.
    #[inline(always)]
    pub fn view(&self, side: Color, king: Square) -> View {
        let orientation = View(2 * u8::from(king.file() >= 4) + side.index() as u8);
        let seen = king.index() ^ orientation.flip();
        View(4 * self.king_buckets[(seen / 8 * 4 + seen % 4) % 32] + orientation.0)
    }

    /// Where each layer lies in the one array of weights.
    pub fn layout(&self) -> Layout {
        let mut end = 0;
        let mut next = |len| {
            end += len;
            end - len..end
        };
        let inputs = self.input_counts().iter().sum::<usize>() * self.width;
        let [inputs, outputs, rest] = match self.design {
            Design::Plain => [inputs, 2 * self.width, 1],
            Design::Layered { .. } => {
                [inputs / 2, FIRST_LAYER * self.head_inputs() / 2, size_of::<Tail>() / 2]
            }
        };
        Layout {
            inputs: next(inputs),
            biases: next(self.width),
            outputs: next(OUTPUT_BUCKETS * outputs),
            output_biases: next(OUTPUT_BUCKETS * rest),
        }
    }
}

/// The parts of a network's array of 16-bit words. A layered network packs two 8-bit weights into
/// each word of `inputs` and `outputs`.
#[derive(Clone, Debug)]
pub struct Layout {
    /// By input and neuron.
    pub inputs: Range<usize>,
    /// The sums of an empty board.
    pub biases: Range<usize>,
    /// The weights out of the accumulators: by output bucket, the neuron that they feed, side (the
    /// one to move first) and neuron. In a layered network, the tallies' weights follow both sides'.
    pub outputs: Range<usize>,
    /// By output bucket: its bias, or in a layered network all its remaining biases and weights.
    pub output_biases: Range<usize>,
}

impl Layout {
    /// The length of the array.
    pub fn weight_count(&self) -> usize {
        self.output_biases.end
    }
}

/// One side's picture of the board: itself at the bottom, and its king on the left half.
///
/// From the lowest bit: the side, whether the files are mirrored, and the king bucket.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View(u8);

impl View {
    /// The king bucket.
    #[inline(always)]
    pub fn bucket(self) -> usize {
        self.index() / 4
    }

    /// The input, within the bucket, for a man. Own and enemy men of each role alternate.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        (64 * piece.index() + square.index()) ^ self.turn()
    }

    /// What to XOR 64 × piece + square with.
    #[inline(always)]
    pub(super) fn turn(self) -> usize {
        64 * self.side() + self.flip()
    }

    /// A small number that differs between any two views.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline(always)]
    pub(super) fn side(self) -> usize {
        self.index() % 2
    }

    /// What to XOR a square with.
    #[inline(always)]
    pub(super) fn flip(self) -> usize {
        // A byte for each orientation. An array would be built anew for each call.
        0x3f_07_38_00 >> (8 * (self.index() % 4)) & 63
    }
}

/// The output bucket of a position with so many men, kings included.
#[inline(always)]
pub fn output_bucket(men: u32) -> usize {
    (men as usize - 1) / 4
}
