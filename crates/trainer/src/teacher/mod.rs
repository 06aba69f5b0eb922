//! Stockfish 15.1's network, evaluated in this process: far faster than asking Stockfish for it.

pub mod check;
mod layers;
mod weights;

use std::path::Path;

use anyhow::Result;
use rocada::chess::{Bitboard, Color, Piece, Position, Role, Square};
use rocada::cpu::Cpu;

use self::weights::{HEADS, Head, ROWS_PER_KING, WIDTH, Weights};

/// The first layer's sums for one side's view, and the men that they include.
#[derive(Clone)]
#[repr(C, align(64))]
struct Accumulator {
    sums: [i16; WIDTH],
    direct_terms: [i32; HEADS],
    board: [Option<Piece>; 64],
    men: [Bitboard; 6],
    white: Bitboard,
}

pub struct Teacher {
    weights: Weights,
    /// One for each side and king square, so that a position differs little from the last one there.
    accumulators: Vec<Accumulator>,
    cpu: Cpu,
}

impl Teacher {
    pub fn load(path: &Path) -> Result<Self> {
        let weights = Weights::load(path)?;
        let (direct_terms, men, white) = Default::default();
        let empty_board =
            Accumulator { sums: weights.biases, direct_terms, board: [None; 64], men, white };
        Ok(Self { weights, accumulators: vec![empty_board; 2 * 64], cpu: Cpu::best() })
    }

    /// The value for the side to move, in the teacher's units.
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.cpu.run(
            #[inline(always)]
            || {
                let us = position.side_to_move();
                let head = (position.occupied().count() as usize - 1) / 4;
                let mut inputs = [0; WIDTH];
                let mut direct = [0; 2];
                for (half, side) in [us, !us].into_iter().enumerate() {
                    let accumulator = self.accumulator(position, side);
                    activate(&accumulator.sums, &mut inputs.as_chunks_mut().0[half]);
                    direct[half] = accumulator.direct_terms[head];
                }
                let layered = run_head(&self.weights.heads[head], self.cpu, &inputs);
                ((direct[0] - direct[1]) / 2 + layered) / 16
            },
        )
    }

    #[inline(always)]
    fn accumulator(&mut self, position: &Position, side: Color) -> &Accumulator {
        let king = position.king(side);
        let accumulator = &mut self.accumulators[64 * side.index() + king.index()];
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

        let rows = &self.weights.rows[..];
        for (plus, minus) in added.iter().zip(removed.iter()) {
            for (sum, (plus, minus)) in
                accumulator.sums.iter_mut().zip(rows[plus].iter().zip(&rows[minus]))
            {
                *sum = sum.wrapping_add(plus.wrapping_sub(*minus));
            }
        }
        let pairs = added.len.min(removed.len);
        for (unpaired, sign) in [(&added, 1), (&removed, -1)] {
            for row in unpaired.iter().skip(pairs) {
                for (sum, weight) in accumulator.sums.iter_mut().zip(&rows[row]) {
                    *sum = sum.wrapping_add(weight.wrapping_mul(sign));
                }
            }
        }
        for (rows, sign) in [(&added, 1), (&removed, -1)] {
            for row in rows.iter() {
                let terms = self.weights.direct_terms[row];
                for (sum, term) in accumulator.direct_terms.iter_mut().zip(terms) {
                    *sum += sign * term;
                }
            }
        }
        accumulator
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
fn activate(sums: &[i16; WIDTH], inputs: &mut [u8; WIDTH / 2]) {
    let (low, high) = sums.split_at(WIDTH / 2);
    for (input, (&low, &high)) in inputs.iter_mut().zip(low.iter().zip(high)) {
        *input = ((low.clamp(0, 127) * high.clamp(0, 127)) >> 7) as u8;
    }
}

#[inline(always)]
fn run_head(head: &Head, cpu: Cpu, inputs: &[u8; WIDTH]) -> i32 {
    let clip = |sum: i32| (sum >> 6).clamp(0, 127) as u8;
    let [hidden @ .., shortcut] = head.first.apply(cpu, inputs);
    let mut second_inputs = [0; 32];
    for (index, sum) in hidden.into_iter().enumerate() {
        second_inputs[index] = (i64::from(sum).pow(2) >> 19).min(127) as u8;
        second_inputs[hidden.len() + index] = clip(sum);
    }
    let mut third_inputs = [0; 32];
    for (input, sum) in third_inputs.iter_mut().zip(head.second.apply(cpu, &second_inputs)) {
        *input = clip(sum);
    }
    let [output] = head.third.apply(cpu, &third_inputs);
    output + (i64::from(shortcut) * 9600 / 8128) as i32
}
