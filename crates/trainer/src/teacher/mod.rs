//! A network of Stockfish's, evaluated in this process: far faster than asking Stockfish for it.

pub mod check;
mod weights;

use std::path::Path;

use anyhow::Result;
use rocada::chess::{Bitboard, Color, Piece, Position, Role, Square};
use rocada::cpu::Cpu;
use rocada::eval::network::training::weigh_bytes;
use rocada::pages::Pages;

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
    cpu: Cpu,
}

impl Teacher {
    pub fn load(path: &Path) -> Result<Self> {
        let weights = Weights::load(path)?;
        let (direct_terms, men, white) = Default::default();
        let empty_board = Accumulator { direct_terms, board: [None; 64], men, white };
        let width = weights.release.width();
        let mut sums = Pages::zeroed(ACCUMULATORS * width)?;
        sums.chunks_mut(width).for_each(|sums| sums.copy_from_slice(&weights.biases));
        Ok(Self {
            weights,
            accumulators: vec![empty_board; ACCUMULATORS],
            sums,
            activations: Pages::zeroed(width)?,
            cpu: Cpu::best(),
        })
    }

    /// The value for the side to move, on the scale of Stockfish 15.1.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let value = self.evaluate_unscaled(position);
        match self.weights.release {
            Release::Stockfish15 => value,
            Release::Stockfish17 => value * 87 / 100,
        }
    }

    fn evaluate_unscaled(&mut self, position: &Position) -> i32 {
        self.cpu.run(
            #[inline(always)]
            || {
                let (us, width) = (position.side_to_move(), self.weights.release.width());
                let head = (position.occupied().count() as usize - 1) / 4;
                let mut direct = [0; 2];
                for (half, side) in [us, !us].into_iter().enumerate() {
                    let index = self.update_accumulator(position, side);
                    let sums = &self.sums[index * width..][..width];
                    activate(sums, &mut self.activations[half * width / 2..]);
                    direct[half] = self.accumulators[index].direct_terms[head];
                }
                let layered = run_head(&self.weights.heads[head], self.cpu, &self.activations);
                let direct = (direct[0] - direct[1]) / 2;
                match self.weights.release {
                    Release::Stockfish15 => (direct + layered) / 16,
                    Release::Stockfish17 => direct / 16 + layered / 16,
                }
            },
        )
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
                let terms = &self.weights.direct_terms[row * HEADS..][..HEADS];
                for (sum, term) in accumulator.direct_terms.iter_mut().zip(terms) {
                    *sum += sign * term;
                }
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

/// Each side sees itself at the bottom of the board, with its king on the files e to h.
#[inline(always)]
fn row(side: Color, king: Square, piece: Piece, square: Square) -> usize {
    let mirror = if king.file() < 4 { 7 } else { 0 };
    let seen = |square: Square| square.relative_to(side).index() ^ mirror;
    let king_bucket = 4 * (7 - seen(king) / 8) + 7 - seen(king) % 8;
    let is_theirs = piece.color() != side && piece.role() != Role::King;
    let kind = 2 * piece.role().index() + usize::from(is_theirs);
    ROWS_PER_KING * king_bucket + 64 * kind + seen(square)
}

#[inline(always)]
fn activate(sums: &[i16], inputs: &mut [u8]) {
    let (low, high) = sums.split_at(sums.len() / 2);
    for (input, (&low, &high)) in inputs.iter_mut().zip(low.iter().zip(high)) {
        *input = ((low.clamp(0, 127) * high.clamp(0, 127)) >> 7) as u8;
    }
}

#[inline(always)]
fn run_head(head: &Head, cpu: Cpu, inputs: &[u8]) -> i32 {
    let clip = |sum: i32| (sum >> 6).clamp(0, 127) as u8;
    let mut first = weigh_bytes(cpu, inputs, &head.first_weights);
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
