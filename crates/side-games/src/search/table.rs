//! The hash table, shared by the threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::plies_to_end;
use crate::game::Score;

/// How a stored score relates to the true value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    /// Only the move is of use.
    Unknown,
    AtLeast,
    AtMost,
    Exact,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry {
    pub score: Score,
    pub bound: Bound,
    pub depth: u8,
    /// An index into the position's moves, so that a collision cannot produce an illegal one.
    pub best_index: usize,
}

impl Entry {
    /// Whether the score answers a search. A deeper result would be a better guess, but not the
    /// minimax value at this depth, and would make the choice depend on the threads' timing.
    pub(super) fn settles(self, depth: u8, alpha: Score, beta: Score) -> bool {
        self.depth == depth
            && match self.bound {
                Bound::Unknown => false,
                Bound::AtLeast => self.score >= beta,
                Bound::AtMost => self.score <= alpha,
                Bound::Exact => true,
            }
    }

    fn pack(self) -> u64 {
        u64::from(self.score as u16)
            | u64::from(self.depth) << 16
            | (self.bound as u64) << 24
            | (self.best_index as u64) << 32
    }

    fn unpack(word: u64) -> Self {
        const BOUNDS: [Bound; 4] = [Bound::Unknown, Bound::AtLeast, Bound::AtMost, Bound::Exact];
        Self {
            score: Score::from(word as i16),
            depth: (word >> 16) as u8,
            bound: BOUNDS[(word >> 24) as usize & 3],
            best_index: (word >> 32) as usize,
        }
    }

    /// Moves a win or loss `plies` further away. The search counts them from its root, the table
    /// from the position, which may be met again at another ply.
    fn delayed(self, plies: Score) -> Self {
        match plies_to_end(self.score) {
            Some(_) => Self { score: self.score - self.score.signum() * plies, ..self },
            None => self,
        }
    }
}

/// `check` is the key XOR the data, so a slot that two threads wrote at once matches no key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

pub(super) struct Table {
    slots: Vec<Slot>,
}

impl Table {
    pub(super) fn new(mebibytes: usize) -> Self {
        Self::try_new(mebibytes).expect("a little memory is free")
    }

    /// `None` if the system refuses the memory.
    pub(super) fn try_new(mebibytes: usize) -> Option<Self> {
        let count = ((mebibytes << 20) / size_of::<Slot>()).max(1);
        let mut slots = Vec::new();
        slots.try_reserve_exact(count).ok()?;
        slots.resize_with(count, Slot::default);
        Some(Self { slots })
    }

    pub(super) fn probe(&self, key: u64, ply: Score) -> Option<Entry> {
        let slot = self.slot(key);
        let data = slot.data.load(Relaxed);
        (slot.check.load(Relaxed) ^ data == key).then(|| Entry::unpack(data).delayed(ply))
    }

    pub(super) fn store(&self, key: u64, ply: Score, entry: Entry) {
        let slot = self.slot(key);
        let data = entry.delayed(-ply).pack();
        slot.check.store(key ^ data, Relaxed);
        slot.data.store(data, Relaxed);
    }

    fn slot(&self, key: u64) -> &Slot {
        &self.slots[((u128::from(key) * self.slots.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::WIN;

    #[test]
    fn only_wins_and_losses_change_with_the_ply() {
        let table = Table::new(0);
        for (stored, read) in [(-250, -250), (WIN - 7, WIN - 5), (7 - WIN, 5 - WIN)] {
            let entry = Entry { score: stored, bound: Bound::AtMost, depth: 9, best_index: 300 };
            table.store(42, 4, entry);
            assert_eq!(table.probe(42, 2), Some(Entry { score: read, ..entry }));
            assert_eq!(table.probe(43, 2), None);
        }
    }
}
