//! Correction history: how far the static evaluation has been off in similar positions.

use bytemuck::Zeroable;

use super::history_cell::HistoryCell;
use crate::chess::{Color, Position};
use crate::cpu;
use crate::search::parameters;
use crate::search::piece_to::{PieceTo, Predecessors};

const LIMIT: i32 = 1024;
const KEYS: usize = 1 << 14;
const KINDS: usize = 5;

/// Positions are similar if they share their pawns, either side's pieces, or their last moves.
#[doc(alias = "corrhist")]
#[derive(Zeroable)]
pub struct CorrectionHistory {
    /// By kind of similarity, key and side to move.
    errors: [[[HistoryCell<LIMIT>; 2]; KEYS]; KINDS],
}

impl CorrectionHistory {
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, predecessors: Predecessors) {
        for (errors, key) in self.errors.iter().zip(keys(position, predecessors)) {
            cpu::prefetch(&errors[key]);
        }
    }

    /// What to add to the static evaluation.
    #[inline]
    pub fn get(&self, position: &Position, predecessors: Predecessors) -> i32 {
        let side = position.side_to_move().index();
        let keys = keys(position, predecessors);
        let error = |kind: usize| self.errors[kind][keys[kind]][side].get();
        let weighted = error(0) * parameters::correction_pawns()
            + (error(1) + error(2)) * parameters::correction_pieces()
            + error(3) * parameters::correction_moves()
            + error(4) * parameters::correction_last_move();
        weighted / LIMIT
    }

    /// Records that a search of `depth` came out `error` above the corrected evaluation.
    pub fn update(
        &mut self,
        position: &Position,
        predecessors: Predecessors,
        depth: i32,
        error: i32,
    ) {
        let limit = parameters::correction_bonus_limit();
        let bonus =
            (error * depth * parameters::correction_bonus_per_ply() / 128).clamp(-limit, limit);
        for (errors, key) in self.errors.iter_mut().zip(keys(position, predecessors)) {
            errors[key][position.side_to_move().index()].add(bonus);
        }
    }
}

#[inline]
fn keys(position: &Position, predecessors: Predecessors) -> [usize; KINDS] {
    let [last, before_last, _] = predecessors.map(PieceTo::index);
    let moves = ((last * PieceTo::COUNT + before_last) as u64).wrapping_mul(0x9e37_79b9) >> 16;
    let [white, black] = Color::ALL.map(|color| position.non_pawn_key(color));
    [position.pawn_key(), white, black, moves, last as u64].map(|key| key as usize % KEYS)
}
