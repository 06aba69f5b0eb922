//! Ranking the moves at the root by the tablebases, so that any search keeps the result.
//!
//! Moves that are equally safe share a rank and are left to the search, which finds short mates
//! and natural moves. The tables dictate only when the fifty-move rule or a repetition comes near.

use std::cmp::Reverse;

use super::{Tablebases, Wdl};
use crate::chess::{FIFTY_MOVES, Move, Position};

/// A win is in no hurry while the counter will be reset before it reaches this.
const UNHURRIED_WIN: i32 = 80;
/// A loss is worth dragging out if the counter will get beyond this.
const STUBBORN_LOSS: i32 = 50;
/// Above any count of plies in the tables.
const TOP: i32 = 10_000;

/// Moves as the tablebases judge them.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// Best first, and never empty.
    pub moves: Vec<RankedMove>,
    /// Whether playing moves of the best rank is sure to make progress. It takes DTZ tables.
    pub ensures_progress: bool,
}

/// One move of a [`Ranking`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RankedMove {
    /// The move.
    pub mv: Move,
    /// For the side that makes the move.
    pub result: Wdl,
    /// Higher is better.
    pub rank: i32,
    /// From the root to the next capture, pawn move or mate. It takes DTZ tables, and is zero without.
    pub plies_to_zeroing: usize,
}

impl Tablebases {
    /// Ranks `moves`, or returns `None` if the tables do not cover them all.
    ///
    /// `earlier_keys` are those of the game's positions since the last capture or pawn move.
    pub fn rank(
        &self,
        position: &Position,
        earlier_keys: &[u64],
        moves: &[Move],
    ) -> Option<Ranking> {
        if moves.is_empty() || !self.covers(position) {
            return None;
        }
        let root = Root::new(self, position, earlier_keys);
        let rank_all = |rank: &dyn Fn(Move) -> Option<RankedMove>, ensures_progress| {
            let mut moves: Vec<_> = moves.iter().map(|&mv| rank(mv)).collect::<Option<_>>()?;
            moves.sort_by_key(|ranked| Reverse(ranked.rank));
            Some(Ranking { moves, ensures_progress })
        };
        rank_all(&|mv| root.rank_by_distance(mv), true)
            .or_else(|| rank_all(&|mv| root.rank_by_result(mv), false))
    }
}

struct Root<'a> {
    tables: &'a Tablebases,
    position: &'a Position,
    /// The positions that have stood twice, so that once more is a draw.
    repeated_keys: Vec<u64>,
}

impl<'a> Root<'a> {
    fn new(tables: &'a Tablebases, position: &'a Position, earlier_keys: &[u64]) -> Self {
        let mut keys = [earlier_keys, &[position.key()]].concat();
        keys.sort_unstable();
        let repeated_keys = keys.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        Self { tables, position, repeated_keys: repeated_keys.collect() }
    }

    fn rank_by_distance(&self, mv: Move) -> Option<RankedMove> {
        let after = self.position.play(mv);
        if after.is_mate() {
            return Some(RankedMove { mv, result: Wdl::Win, rank: TOP, plies_to_zeroing: 1 });
        }
        let their_dtz = self.tables.probe_dtz(&after)?;
        let winning = their_dtz < 0;
        if their_dtz == 0 || self.is_drawn_by_rule(&after, winning) {
            return Some(RankedMove { mv, result: Wdl::Draw, rank: 0, plies_to_zeroing: 0 });
        }
        // How high the fifty-move counter gets before it is next reset.
        let peak = i32::from(after.halfmove_clock()) + their_dtz.abs();
        let is_decided = peak <= FIFTY_MOVES.into() || !self.tables.has_fifty_move_rule;
        let (result, rank) = if winning {
            // Resetting the counter is progress, however long the next phase is.
            let effort = if after.halfmove_clock() == 0 && is_decided { 0 } else { peak };
            let has_time = effort <= UNHURRIED_WIN && self.repeated_keys.is_empty();
            (Wdl::Win, if has_time { TOP } else { (TOP - 1 - effort).max(1) })
        } else {
            (Wdl::Loss, (peak.max(STUBBORN_LOSS) - TOP).min(-1))
        };
        let result = if is_decided { result } else { Wdl::Draw };
        let plies_after = if after.halfmove_clock() == 0 { 0 } else { their_dtz.unsigned_abs() };
        Some(RankedMove { mv, result, rank, plies_to_zeroing: 1 + plies_after as usize })
    }

    /// Without distances, a win may yet be lost to the fifty-move rule.
    fn rank_by_result(&self, mv: Move) -> Option<RankedMove> {
        let after = self.position.play(mv);
        let (result, rank) = match self.tables.probe_wdl(&after)? {
            Wdl::Loss if !self.is_drawn_by_rule(&after, true) => (Wdl::Win, TOP),
            Wdl::Win if !self.is_drawn_by_rule(&after, false) => (Wdl::Loss, -TOP),
            _ => (Wdl::Draw, 0),
        };
        Some(RankedMove { mv, result, rank, plies_to_zeroing: 0 })
    }

    /// Whether the game can be claimed drawn `after` our move, or after a reply if they want that.
    fn is_drawn_by_rule(&self, after: &Position, they_want_a_draw: bool) -> bool {
        let is_third = |position: &Position| self.repeated_keys.contains(&position.key());
        let can_repeat = || after.legal_moves().iter().any(|&reply| is_third(&after.play(reply)));
        let is_too_late = after.halfmove_clock() >= FIFTY_MOVES && !after.is_mate();
        is_too_late && self.tables.has_fifty_move_rule
            || is_third(after)
            || they_want_a_draw && can_repeat()
    }
}
