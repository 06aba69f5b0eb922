//! The network's dimensions, and which input stands for which man.

use std::ops::Range;

use crate::chess::{Color, Piece, Square};

/// Twelve pieces on 64 squares.
pub const INPUTS_PER_BUCKET: usize = 12 * 64;
/// The output layer has this many versions, chosen by the number of men.
pub const OUTPUT_BUCKETS: usize = 8;
/// The kernels work on this many neurons at a time.
pub const WIDTH_STEP: usize = 128;
const GREATEST_WIDTH: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    width: usize,
    king_buckets: [u8; 32],
}

impl Shape {
    /// `width` is the neurons of each side, a multiple of 128 up to 4096. `king_buckets` numbers the
    /// set of inputs for each place of the king, below 32: files a to d of each rank, from its own.
    pub fn new(width: usize, king_buckets: [u8; 32]) -> Option<Self> {
        let is_valid = (1..=GREATEST_WIDTH).contains(&width)
            && width.is_multiple_of(WIDTH_STEP)
            && king_buckets.iter().all(|&bucket| bucket < 32);
        is_valid.then_some(Self { width, king_buckets })
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    pub fn king_buckets(&self) -> [u8; 32] {
        self.king_buckets
    }

    pub fn king_bucket_count(&self) -> usize {
        usize::from(self.king_buckets.into_iter().max().unwrap_or(0)) + 1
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
        Layout {
            inputs: next(self.king_bucket_count() * INPUTS_PER_BUCKET * self.width),
            biases: next(self.width),
            outputs: next(OUTPUT_BUCKETS * 2 * self.width),
            output_biases: next(OUTPUT_BUCKETS),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Layout {
    /// By king bucket, input and neuron.
    pub inputs: Range<usize>,
    pub biases: Range<usize>,
    /// By output bucket, side (the one to move first) and neuron.
    pub outputs: Range<usize>,
    pub output_biases: Range<usize>,
}

impl Layout {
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
    #[inline(always)]
    pub fn bucket(self) -> usize {
        self.index() / 4
    }

    /// The input, within the bucket, for a man. Own and enemy men of each role alternate.
    #[inline(always)]
    pub fn input(self, piece: Piece, square: Square) -> usize {
        64 * (piece.index() ^ (self.index() % 2)) + (square.index() ^ self.flip())
    }

    /// A small number that differs between any two views.
    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    /// What to XOR a square with.
    #[inline(always)]
    fn flip(self) -> usize {
        [0, 56, 7, 63][self.index() % 4]
    }
}

#[inline(always)]
pub fn output_bucket(men: u32) -> usize {
    (men as usize - 1) / 4
}
