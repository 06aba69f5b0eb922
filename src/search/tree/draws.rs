//! Draws by rule, as the search sees them.

use super::worker::Worker;
use crate::chess::{FIFTY_MOVES, Move, Position, attacks};
use crate::search::Score;

/// From here on the draw by fifty moves is in sight, so a score holds only for its own counter.
pub const LATE_HALFMOVE_CLOCK: u16 = 80;

impl Worker<'_> {
    /// Contempt counts against the side to move at the root, and for its opponent.
    #[inline]
    pub fn draw_score(&self) -> Score {
        let contempt = self.job.request.contempt;
        Score::from_centipawns(if self.ply.is_multiple_of(2) { -contempt } else { contempt })
    }

    #[inline]
    pub fn is_draw(&self, position: &Position) -> bool {
        // Mate on the hundredth ply beats the fifty-move rule.
        position.halfmove_clock() >= FIFTY_MOVES && (!position.is_check() || position.has_moves())
            || position.is_insufficient_material()
            || self.is_repetition(position)
    }

    /// Whether this line would reach the draw by fifty moves within the iteration's depth. Reduced
    /// lines stop short of it, and would otherwise keep a lead that no line can.
    #[inline(always)]
    pub fn runs_into_fifty_moves(&self, position: &Position) -> bool {
        let clock_at_root = i32::from(position.halfmove_clock()) - self.ply as i32;
        clock_at_root >= LATE_HALFMOVE_CLOCK.into()
            && clock_at_root + self.root_depth >= FIFTY_MOVES.into()
    }

    /// One repetition inside the search is a draw, since whoever chose it can choose it again.
    /// A position of the game itself must come a third time.
    #[inline]
    fn is_repetition(&self, position: &Position) -> bool {
        let mut repeats = (4..=self.reversible_plies(position))
            .step_by(2)
            .filter(|&plies_ago| self.key(plies_ago) == position.key());
        repeats.next().is_some_and(|plies_ago| plies_ago < self.ply || repeats.next().is_some())
    }

    /// Whether one move returns to a position of the search, so that the side to move has a draw.
    #[inline]
    pub fn has_upcoming_repetition(&self, position: &Position) -> bool {
        let occupied = position.occupied();
        let ours = position.by_color(position.side_to_move());
        let reach = self.reversible_plies(position).min(self.ply - 1);
        (3..=reach).step_by(2).any(|plies_ago| {
            let moved = occupied ^ self.frame(-(plies_ago as isize)).occupied;
            let (Some(from), Some(to)) = ((moved & ours).first(), (moved & !occupied).first())
            else {
                return false;
            };
            let mv = Move::normal(from, to);
            position.key_after(mv) == self.key(plies_ago)
                && attacks::of(position.mover(mv), from, occupied).contains(to)
        })
    }

    #[inline]
    fn reversible_plies(&self, position: &Position) -> usize {
        let since_zeroing = usize::from(position.halfmove_clock());
        since_zeroing.min(self.frame(0).plies_since_pass).min(self.keys.len())
    }

    #[inline]
    fn key(&self, plies_ago: usize) -> u64 {
        self.keys[self.keys.len() - plies_ago]
    }
}
