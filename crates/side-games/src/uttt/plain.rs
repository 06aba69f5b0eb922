//! Ordinary tic-tac-toe, which CodinGame's lowest league plays in the top left small board.

use super::Move;
use super::grid::{FULL, Grid, has_line};
use crate::game::{Game, MoveList, Outcome, Score, bits, mix};

#[derive(Clone, Copy, Default)]
pub(super) struct Plain {
    ours: Grid,
    theirs: Grid,
}

impl Game for Plain {
    type Move = Move;

    fn generate(&self, moves: &mut MoveList<Move>) {
        let free = if has_line(self.theirs) { 0 } else { FULL & !(self.ours | self.theirs) };
        moves.extend(bits(free).map(|cell| Move { board: 0, cell: cell as u8 }));
    }

    fn play(&self, legal_move: Move) -> Self {
        Self { ours: self.theirs, theirs: self.ours | 1 << legal_move.cell }
    }

    fn outcome(&self) -> Option<Outcome> {
        if has_line(self.theirs) {
            return Some(Outcome::Loss);
        }
        (self.ours | self.theirs == FULL).then_some(Outcome::Draw)
    }

    /// The game is small enough to search to its end.
    fn evaluate(&self) -> Score {
        0
    }

    fn key(&self) -> u64 {
        // The complement keeps these keys apart from the large game's, as they share a table.
        mix(!(u64::from(self.ours) << 9 | u64::from(self.theirs)))
    }

    fn move_slot(legal_move: Move) -> usize {
        legal_move.cell.into()
    }
}
