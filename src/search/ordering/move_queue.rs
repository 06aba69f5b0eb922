//! A list of moves that gives up the best one first.

use smallvec::SmallVec;

use crate::chess::Move;

/// Keys compared at once.
const LANES: usize = 8;
/// Merits are kept to this precision, which brings every one within 16 bits.
const MERIT_STEP: i32 = 4;
/// Fills the last group of keys. No move has these bits, so it marks the end.
const PADDING: u32 = 0;

/// Few of the moves are ever taken, so each is found by one pass over the list instead of a sort.
///
/// A move's key has its merit above its own bits, so no two are equal, and the next move is the one
/// with the greatest key below the last. That takes no branch, and the list is never rearranged.
#[derive(Default)]
pub struct MoveQueue {
    keys: SmallVec<[u32; 64]>,
    next: u32,
}

impl MoveQueue {
    /// Empties the list for new moves.
    #[inline(always)]
    pub fn clear(&mut self) {
        self.keys.clear();
    }

    #[inline(always)]
    pub fn add(&mut self, mv: Move) {
        self.keys.push(mv.bits().into());
    }

    /// Gives each of the added moves its merit. Call it once, before taking any.
    #[inline(always)]
    pub fn rank(&mut self, merit: impl Fn(Move) -> i32) {
        for key in &mut self.keys {
            let Some(mv) = Move::from_bits(*key as u16) else { continue };
            let steps = (merit(mv) / MERIT_STEP + 0x8000).clamp(0, 0xfffe);
            *key |= (steps as u32) << 16;
        }
        let groups = self.keys.len().div_ceil(LANES);
        // A fixed count takes no branch, and `extend` would be a call.
        for _ in 1..LANES {
            self.keys.push(PADDING);
        }
        self.keys.truncate(groups * LANES);
        self.next = self.greatest_key_below(u32::MAX);
    }

    /// The move that [`MoveQueue::take_best`] will give next.
    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        Move::from_bits(self.next as u16)
    }

    /// The best move that is left, with its merit.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<(Move, i32)> {
        let best = (self.peek()?, ((self.next >> 16) as i32 - 0x8000) * MERIT_STEP);
        self.next = self.greatest_key_below(self.next);
        Some(best)
    }

    #[inline(always)]
    fn greatest_key_below(&self, limit: u32) -> u32 {
        let mut greatest = [PADDING; LANES];
        for keys in self.keys.as_chunks::<LANES>().0 {
            for (greatest, &key) in greatest.iter_mut().zip(keys) {
                *greatest = (*greatest).max(if key < limit { key } else { PADDING });
            }
        }
        greatest.into_iter().fold(PADDING, u32::max)
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn each_move_comes_once_and_in_order(merits in vec(-200_000..200_000, 0..300)) {
            let merit = |mv: Move| merits[usize::from(mv.bits()) - 1];
            let mut queue = MoveQueue::default();
            (1..=merits.len() as u16).filter_map(Move::from_bits).for_each(|mv| queue.add(mv));
            queue.rank(merit);

            let mut taken: Vec<_> = std::iter::from_fn(|| queue.take_best()).collect();
            prop_assert!(taken.is_sorted_by(|earlier, later| earlier.1 >= later.1));
            for &(mv, kept) in taken.iter().filter(|(mv, _)| merit(*mv).abs() < 130_000) {
                prop_assert!((kept - merit(mv)).abs() < MERIT_STEP);
            }
            taken.sort_by_key(|(mv, _)| mv.bits());
            prop_assert!(taken.iter().map(|(mv, _)| mv.bits()).eq(1..=merits.len() as u16));
        }
    }
}
