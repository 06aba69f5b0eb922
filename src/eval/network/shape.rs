//! The network's dimensions, and which input stands for which man.

use crate::chess::{Color, Square};

/// Twelve pieces on 64 squares.
pub const INPUTS_PER_BUCKET: usize = 12 * 64;
/// The output layer has this many versions, chosen by the number of men.
pub const OUTPUT_BUCKETS: usize = 8;
/// The kernels work on this many neurons at a time.
pub const WIDTH_STEP: usize = 128;
/// A wider network is refused.
pub const GREATEST_WIDTH: usize = 4096;
/// Ten pieces that can be a target, twelve attackers and 64 squares.
pub const THREAT_INPUTS: usize = 10 * 12 * 64;
/// The numbers of two pawns on neighbouring files differ by less than this.
pub const PAWN_PAIR_SPAN: usize = 24;
/// A pawn has two colours and 48 squares.
pub const PAWN_PAIR_INPUTS: usize = 2 * 48 * PAWN_PAIR_SPAN;
/// Counts of notable squares, for both sides together.
pub const TALLIES: usize = 64;
/// The neurons of the layer after the accumulators.
pub const FIRST_LAYER: usize = 16;
/// The neurons of the layer before the output.
pub const SECOND_LAYER: usize = 32;
/// The width of the built-in network, for which the evaluation is compiled once more.
pub const USUAL_WIDTH: usize = 512;

/// Stands for 1.0 in the accumulators. Its square is the largest to fit 15 bits.
pub const SUM_ONE: i16 = 181;
/// Stands for 1.0 in a product of two sums, in a tally, and in a weight of the first layer.
pub const BYTE_ONE: i32 = 128;
/// Stands for 1.0 from there on.
pub const TAIL_ONE: i32 = 1024;
/// An output of 1.0, in the units of the search.
pub const SCORE_SCALE: i32 = 400;

/// The dimensions of a network.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    king_buckets: [u8; 32],
    king_bucket_count: usize,
}

impl Shape {
    /// `width` is the neurons of each side, a multiple of 128 up to 4096. `king_buckets` numbers the
    /// set of inputs for each place of the king, below 32: files a to d of each rank, from its own.
    pub fn new(width: usize, king_buckets: [u8; 32]) -> Option<Self> {
        let is_valid = (1..=GREATEST_WIDTH).contains(&width)
            && width.is_multiple_of(WIDTH_STEP)
            && king_buckets.iter().all(|&bucket| bucket < 32);
        let king_bucket_count = usize::from(king_buckets.into_iter().max().unwrap_or(0)) + 1;
        is_valid.then_some(Self { width, king_buckets, king_bucket_count })
    }

    /// These king buckets, with the usual width.
    #[inline(always)]
    pub(super) fn with_usual_width(self) -> Self {
        Self { width: USUAL_WIDTH, ..self }
    }

    /// The neurons in the accumulator of each side.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// What the first small layer reads: the products of the sums, and the tallies.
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
    #[inline(always)]
    pub fn input_counts(&self) -> [usize; 3] {
        [self.king_bucket_count * INPUTS_PER_BUCKET, THREAT_INPUTS, PAWN_PAIR_INPUTS]
    }

    /// All rows of input weights.
    pub fn inputs(&self) -> usize {
        self.input_counts().iter().sum()
    }

    #[inline(always)]
    pub(super) fn first_threat_row(&self) -> usize {
        self.input_counts()[0]
    }

    #[inline(always)]
    pub(super) fn first_pawn_pair_row(&self) -> usize {
        self.first_threat_row() + THREAT_INPUTS
    }

    /// The board as `side` sees it with its king on `king`.
    #[inline(always)]
    pub fn view(&self, side: Color, king: Square) -> View {
        let orientation = View(2 * u8::from(king.file() >= 4) + side.index() as u8);
        let seen = king.index() ^ orientation.flip();
        View(4 * self.king_buckets[(seen / 8 * 4 + seen % 4) % 32] + orientation.0)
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

    /// What to XOR 64 × piece + square with, for its input within the bucket.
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
