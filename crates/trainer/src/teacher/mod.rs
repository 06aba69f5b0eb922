//! A network of Stockfish's, evaluated in this process: far faster than asking Stockfish for it.

mod bulk;
pub mod check;
pub mod weights;

use std::path::Path;

use anyhow::Result;
use rocada::chess::{Bitboard, Color, Piece, Position, Role, Square};
use rocada::internal::network::ByteLayer;
use rocada::internal::{Cpu, Pages};

use self::weights::{HEADS, Head, Layer, ROWS_PER_KING, Release, Weights};

/// One for each side and king square, so that a position differs little from the last one there.
const ACCUMULATORS: usize = 2 * 64;

/// The men that one set of the first layer's sums includes, and their direct terms.
#[derive(Clone)]
struct Accumulator {
    direct_terms: [i32; HEADS],
    board: [Option<Piece>; 64],
    men: [Bitboard; 6],
    white: Bitboard,
}

pub struct Teacher {
    weights: Weights,
    accumulators: Vec<Accumulator>,
    /// By accumulator and neuron.
    sums: Pages<i16>,
    activations: Pages<u8>,
    /// By head.
    first_layers: Vec<ByteLayer>,
    cpu: Cpu,
}

impl Teacher {
    pub fn load(path: &Path) -> Result<Self> {
        Self::new(Weights::load(path)?)
    }

    fn new(weights: Weights) -> Result<Self> {
        let (direct_terms, men, white) = Default::default();
        let empty_board = Accumulator { direct_terms, board: [None; 64], men, white };
        let width = weights.release.width();
        let mut sums = Pages::zeroed(ACCUMULATORS * width)?;
        sums.chunks_mut(width).for_each(|sums| sums.copy_from_slice(&weights.biases));
        let cpu = Cpu::best();
        Ok(Self {
            first_layers: weights
                .heads
                .iter()
                .map(|head| ByteLayer::new(cpu, &head.first_weights))
                .collect(),
            weights,
            accumulators: vec![empty_board; ACCUMULATORS],
            sums,
            activations: Pages::zeroed(width)?,
            cpu,
        })
    }

    /// The value for the side to move, on the scale of Stockfish 15.1.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let value = self.evaluate_unscaled(position);
        self.weights.release.scale(value)
    }

    fn evaluate_unscaled(&mut self, position: &Position) -> i32 {
        self.cpu.run(
            #[inline(always)]
            || {
                let (us, width) = (position.side_to_move(), self.weights.release.width());
                let head = head_of(position);
                let mut direct = [0; 2];
                for (half, side) in [us, !us].into_iter().enumerate() {
                    let index = self.update_accumulator(position, side);
                    let sums = &self.sums[index * width..][..width];
                    activate(sums, &mut self.activations[half * width / 2..]);
                    direct[half] = self.accumulators[index].direct_terms[head];
                }
                let first = self.first_layers[head].weigh(self.cpu, &self.activations);
                self.finish(head, first, direct[0] - direct[1])
            },
        )
    }

    /// From the sums of the 16 neurons, and by how much the mover's direct terms lead, to the value.
    #[inline(always)]
    fn finish(&self, head: usize, first: [i32; 16], direct_lead: i32) -> i32 {
        let (layered, direct) = (run_head(&self.weights.heads[head], first), direct_lead / 2);
        match self.weights.release {
            Release::Stockfish15 => (direct + layered) / 16,
            Release::Stockfish17 => direct / 16 + layered / 16,
        }
    }

    /// Returns the index of the accumulator that now stands for `position`, as `side` sees it.
    #[inline(always)]
    fn update_accumulator(&mut self, position: &Position, side: Color) -> usize {
        let (king, width) = (position.king(side), self.weights.release.width());
        let index = 64 * side.index() + king.index();
        let accumulator = &mut self.accumulators[index];
        let (mut added, mut removed) = (Rows::default(), Rows::default());
        let men = Role::ALL.map(|role| position.by_role(role));
        let mut changed = position.by_color(Color::White) ^ accumulator.white;
        for (now, before) in men.into_iter().zip(accumulator.men) {
            changed |= now ^ before;
        }
        (accumulator.men, accumulator.white) = (men, position.by_color(Color::White));
        for square in changed {
            let now = position.piece_at(square);
            let before = std::mem::replace(&mut accumulator.board[square.index()], now);
            for (rows, piece) in [(&mut added, now), (&mut removed, before)] {
                if let Some(piece) = piece {
                    rows.push(row(side, king, piece, square));
                }
            }
        }

        let sums = &mut self.sums[index * width..][..width];
        let weights = |row: usize| &self.weights.rows[row * width..][..width];
        for (plus, minus) in added.iter().zip(removed.iter()) {
            for (sum, (plus, minus)) in
                sums.iter_mut().zip(weights(plus).iter().zip(weights(minus)))
            {
                *sum = sum.wrapping_add(plus.wrapping_sub(*minus));
            }
        }
        let pairs = added.len.min(removed.len);
        for (unpaired, sign) in [(&added, 1), (&removed, -1)] {
            for row in unpaired.iter().skip(pairs) {
                for (sum, weight) in sums.iter_mut().zip(weights(row)) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
            }
        }
        for (rows, sign) in [(&added, 1), (&removed, -1)] {
            for row in rows.iter() {
                self.weights.add_direct_terms(&mut accumulator.direct_terms, row, sign);
            }
        }
        index
    }
}

/// Rows of the first layer, at most one for each man.
#[derive(Default)]
struct Rows {
    rows: [u16; 32],
    len: usize,
}

impl Rows {
    #[inline(always)]
    fn push(&mut self, row: usize) {
        self.rows[self.len] = row as u16;
        self.len += 1;
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.len].iter().map(|&row| row.into())
    }
}

#[inline(always)]
fn head_of(position: &Position) -> usize {
    (position.occupied().count() as usize - 1) / 4
}

/// Each side sees itself at the bottom of the board, with its king on the files e to h.
#[inline(always)]
fn seen(side: Color, king: Square, square: Square) -> usize {
    square.relative_to(side).index() ^ if king.file() < 4 { 7 } else { 0 }
}

#[inline(always)]
fn king_bucket(side: Color, king: Square) -> usize {
    let king = seen(side, king, king);
    4 * (7 - king / 8) + 7 - king % 8
}

#[inline(always)]
fn row(side: Color, king: Square, piece: Piece, square: Square) -> usize {
    let is_theirs = piece.color() != side && piece.role() != Role::King;
    let kind = 2 * piece.role().index() + usize::from(is_theirs);
    ROWS_PER_KING * king_bucket(side, king) + 64 * kind + seen(side, king, square)
}

#[inline(always)]
fn activate(sums: &[i16], inputs: &mut [u8]) {
    let (low, high) = sums.split_at(sums.len() / 2);
    for (input, (&low, &high)) in inputs.iter_mut().zip(low.iter().zip(high)) {
        *input = ((low.clamp(0, 127) * high.clamp(0, 127)) >> 7) as u8;
    }
}

#[inline(always)]
fn run_head(head: &Head, mut first: [i32; 16]) -> i32 {
    let clip = |sum: i32| (sum >> 6).clamp(0, 127) as u8;
    first.iter_mut().zip(head.first_biases).for_each(|(sum, bias)| *sum += bias);
    let [hidden @ .., shortcut] = first;
    let mut second_inputs = [0; 32];
    for (index, sum) in hidden.into_iter().enumerate() {
        second_inputs[index] = (i64::from(sum).pow(2) >> 19).min(127) as u8;
        second_inputs[hidden.len() + index] = clip(sum);
    }
    let mut third_inputs = [0; 32];
    for (input, sum) in third_inputs.iter_mut().zip(apply(&head.second, &second_inputs)) {
        *input = clip(sum);
    }
    let [output] = apply(&head.third, &third_inputs);
    output + (i64::from(shortcut) * 9600 / 8128) as i32
}

#[inline(always)]
fn apply<const OUTPUTS: usize>(layer: &Layer<OUTPUTS>, inputs: &[u8; 32]) -> [i32; OUTPUTS] {
    let mut outputs = layer.biases;
    for (output, weights) in outputs.iter_mut().zip(&layer.weights) {
        for (&input, &weight) in inputs.iter().zip(weights) {
            *output += i32::from(input) * i32::from(weight);
        }
    }
    outputs
}
