//! The value of a position to the side to move.

use std::ops::{Add, Neg, Sub};

/// The search looks no further from the root than this.
pub const MAX_PLY: usize = 128;

/// Centipawns, or beyond them a proven result that is better the sooner it comes.
///
/// From zero upwards: evaluations, then tablebase wins, then mates. Losses are their negatives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i32);

const MATE: i32 = 32_000;
const SLOWEST_MATE: i32 = MATE - 2 * MAX_PLY as i32;
const TABLEBASE_WIN: i32 = SLOWEST_MATE - 1;
const SLOWEST_WIN: i32 = TABLEBASE_WIN - 2 * MAX_PLY as i32;
const LARGEST_EVALUATION: i32 = 20_000;

impl Score {
    /// Zero.
    pub const DRAW: Self = Self(0);
    /// Above every real score.
    pub(crate) const INFINITY: Self = Self(MATE + 1);
    pub(crate) const NEGATIVE_INFINITY: Self = Self(-MATE - 1);

    /// An evaluation, limited so that it can never pass for a proven result.
    #[inline]
    pub fn from_centipawns(centipawns: i32) -> Self {
        Self(centipawns.clamp(-LARGEST_EVALUATION, LARGEST_EVALUATION))
    }

    /// The side to move mates, `plies` from the root.
    #[inline]
    pub const fn mate_in(plies: usize) -> Self {
        Self(MATE - plies as i32)
    }

    /// The side to move is mated, `plies` from the root.
    #[inline]
    pub const fn mated_in(plies: usize) -> Self {
        Self(plies as i32 - MATE)
    }

    /// A position that the tablebases call won, `plies` from the root.
    #[inline]
    pub const fn tablebase_win_in(plies: usize) -> Self {
        Self(TABLEBASE_WIN - plies as i32)
    }

    /// The plain number, which is in centipawns unless the score [is decisive](Self::is_decisive).
    #[inline]
    pub const fn value(self) -> i32 {
        self.0
    }

    /// Whether this is a mate or a tablebase win.
    #[inline]
    pub const fn is_win(self) -> bool {
        self.0 >= SLOWEST_WIN
    }

    /// Whether this is being mated, or a tablebase loss.
    #[inline]
    pub const fn is_loss(self) -> bool {
        self.0 <= -SLOWEST_WIN
    }

    /// Whether this is a proven win or loss.
    #[inline]
    pub const fn is_decisive(self) -> bool {
        self.is_win() || self.is_loss()
    }

    /// A guess averaged with the bound that it beat, counting `weight` times as much.
    /// A proven result is no guess, and stays.
    #[inline]
    pub(crate) fn tempered(self, bound: Self, weight: i32) -> Self {
        if self.is_decisive() || bound.is_decisive() {
            return self;
        }
        Self((self.0 * weight + bound.0) / (weight + 1))
    }

    #[inline]
    pub(crate) fn halfway_to(self, bound: Self) -> Self {
        self.tempered(bound, 1)
    }

    /// Moves until mate: positive if the side to move gives it, otherwise it is mated.
    pub fn moves_to_mate(self) -> Option<i32> {
        let plies = MATE - self.0.abs();
        (self.0.abs() >= SLOWEST_MATE).then(|| self.0.signum() * ((plies + 1) / 2))
    }

    /// Plies from the root to the mate, or to the position that the tablebases decide.
    #[inline]
    pub(crate) fn plies_to_result(self) -> Option<i32> {
        let soonest = if self.0.abs() >= SLOWEST_MATE { MATE } else { TABLEBASE_WIN };
        self.is_decisive().then(|| soonest - self.0.abs())
    }

    /// For the hash table, which counts a result's distance from the node and not from the root.
    #[inline]
    pub(crate) fn to_stored(self, ply: usize) -> i16 {
        (self.0 + self.distance_correction(ply)) as i16
    }

    #[inline]
    pub(crate) fn from_stored(stored: i16, ply: usize) -> Self {
        let score = Self(stored.into());
        score - score.distance_correction(ply)
    }

    #[inline]
    fn distance_correction(self, ply: usize) -> i32 {
        if self.is_decisive() { self.0.signum() * ply as i32 } else { 0 }
    }
}

impl Neg for Score {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Add<i32> for Score {
    type Output = Self;

    #[inline]
    fn add(self, margin: i32) -> Self {
        Self(self.0 + margin)
    }
}

impl Sub<i32> for Score {
    type Output = Self;

    #[inline]
    fn sub(self, margin: i32) -> Self {
        Self(self.0 - margin)
    }
}

impl Sub for Score {
    type Output = i32;

    #[inline]
    fn sub(self, other: Self) -> i32 {
        self.0 - other.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mates_are_counted_in_moves() {
        assert_eq!(Score::mate_in(1).moves_to_mate(), Some(1));
        assert_eq!(Score::mate_in(5).moves_to_mate(), Some(3));
        assert_eq!(Score::mated_in(4).moves_to_mate(), Some(-2));
        assert_eq!(Score::tablebase_win_in(0).moves_to_mate(), None);
        assert!(!Score::from_centipawns(i32::MAX).is_decisive());
    }

    #[test]
    fn a_stored_result_keeps_its_distance_from_the_node() {
        assert_eq!(Score::from_stored(Score::mate_in(9).to_stored(4), 2), Score::mate_in(7));
        assert_eq!(Score::from_stored(Score::mated_in(8).to_stored(4), 6), Score::mated_in(10));
        assert_eq!(Score::from_stored(Score(35).to_stored(4), 6), Score(35));
    }
}
