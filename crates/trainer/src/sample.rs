//! One labelled position, packed for storage.

use bytemuck::{Pod, Zeroable};
use rocada::chess::{Bitboard, Color, Piece, Position, Role, Square};
use rocada::internal::network::SCORE_SCALE;

/// A position, turned so that White is to move, with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    occupied: [u8; 8],
    /// Four bits for each occupied square, from a1 up: the index of its piece.
    pieces: [u8; 16],
    /// White's and Black's, repeated here because every feature depends on them.
    kings: [u8; 2],
    score: [u8; 2],
}

impl Sample {
    /// `score` is for the side to move, in the units of the search.
    pub fn new(position: &Position, score: i32) -> Self {
        let us = position.side_to_move();
        let occupied = position.occupied().0;
        let occupied = Bitboard(us.pick(occupied, occupied.swap_bytes()));
        let mut pieces = 0_u128;
        for (place, square) in occupied.into_iter().enumerate() {
            let piece = position.piece_at(square.relative_to(us)).expect("the square is occupied");
            let color = if piece.color() == us { Color::White } else { Color::Black };
            pieces |= (Piece::new(color, piece.role()).index() as u128) << (4 * place);
        }
        Self {
            occupied: occupied.0.to_le_bytes(),
            pieces: pieces.to_le_bytes(),
            kings: [us, !us].map(|side| position.king(side).relative_to(us).index() as u8),
            score: (score.clamp(i16::MIN.into(), i16::MAX.into()) as i16).to_le_bytes(),
        }
    }

    /// A hash of the men alone.
    pub fn fingerprint(&self) -> u64 {
        let [low, high]: [u64; 2] = bytemuck::cast(self.pieces);
        [self.occupied().0, low, high].into_iter().fold(0, |hash, word| {
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            product as u64 ^ (product >> 64) as u64
        })
    }

    #[inline(always)]
    pub fn score(&self) -> i32 {
        i16::from_le_bytes(self.score).into()
    }

    /// The label as a chance of winning.
    pub fn chance(&self) -> f32 {
        sigmoid(self.score() as f32 / SCORE_SCALE as f32)
    }

    #[inline(always)]
    pub fn king(&self, color: Color) -> Square {
        Square::from_index(self.kings[color.index()].into())
    }

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        Bitboard(u64::from_le_bytes(self.occupied))
    }

    #[inline(always)]
    pub fn men(&self) -> impl Iterator<Item = (Piece, Square)> {
        let mut pieces = u128::from_le_bytes(self.pieces);
        self.occupied().into_iter().map(move |square| {
            let index = (pieces as usize % 16).min(Piece::new(Color::Black, Role::King).index());
            pieces >>= 4;
            (Piece::ALL[index], square)
        })
    }
}

pub fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}
