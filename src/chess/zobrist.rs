//! Hash keys: the exclusive or of one random number for each fact about a position.

use super::{Bitboard, Piece, Square};

const CASTLING_ROW: usize = 12;
const EN_PASSANT_ROW: usize = 13;
/// All zeros, so that an empty square needs no branch.
const EMPTY_ROW: usize = 14;

pub const BLACK_TO_MOVE: u64 = scramble(u64::MAX);

static KEYS: [[u64; 64]; EMPTY_ROW + 1] = {
    let mut keys = [[0; 64]; _];
    let mut index = 0;
    while index < EMPTY_ROW * 64 {
        keys[index / 64][index % 64] = scramble(index as u64 + 1);
        index += 1;
    }
    keys
};

/// The SplitMix64 function. Keys must never change with a crate's version, or the bench would too.
const fn scramble(counter: u64) -> u64 {
    let mut bits = counter.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[inline]
pub fn content(piece: Option<Piece>, square: Square) -> u64 {
    KEYS[piece.map_or(EMPTY_ROW, Piece::index)][square.index()]
}

#[inline]
pub fn castling(rooks: Bitboard) -> u64 {
    rooks.into_iter().fold(0, |key, rook| key ^ KEYS[CASTLING_ROW][rook.index()])
}

#[inline]
pub fn en_passant(square: Square) -> u64 {
    KEYS[EN_PASSANT_ROW][square.index()]
}
