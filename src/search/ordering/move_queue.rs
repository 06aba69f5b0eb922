//! A list of moves that gives up the best one first.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::chess::{Bitboard, Move, Sink, Square};
use crate::cpu::Cpu;

/// Keys compared at once.
const LANES: usize = 8;
/// Merits are kept to this precision, which brings every one within 16 bits.
const MERIT_STEP: i32 = 4;
/// Fills the last group of keys. No move has these bits, so it marks the end.
const PADDING: u32 = 0;
/// Enough for any composed position. A square is reached along eight lines at most, and a knight,
/// whose own square is not reached, has eight leaps. Each of 22 steps to the last rank makes three
/// more promotions. The rest is for castling, and for the keys written beyond the last.
const CAPACITY: usize = 8 * 64 + 3 * 22 + 32;

type Keys = ArrayVec<u32, CAPACITY>;

/// Few of the moves are ever taken, so each is found by one pass over the list instead of a sort.
///
/// A move's key has its merit above its own bits, so no two are equal, and the next move is the one
/// with the greatest key below the last. That takes no branch, and the list is never rearranged.
#[derive(Default)]
pub struct MoveQueue {
    keys: Keys,
    next: u32,
}

/// Adds moves to a queue.
pub struct Intake<'a> {
    keys: &'a mut Keys,
    cpu: Cpu,
}

impl Sink for Intake<'_> {
    #[inline(always)]
    fn one(&mut self, mv: Move) {
        self.keys.push(mv.bits().into());
    }

    #[inline(always)]
    fn set(&mut self, targets: Bitboard, move_to: impl Fn(Square) -> Move) {
        // The end of a loop over the targets is hard to predict.
        if let Some(mut keys) = self.cpu.places_of_ones(targets.0) {
            for key in &mut keys {
                *key = move_to(Square::from_index(*key as usize)).bits().into();
            }
            return add_first(self.keys, targets.count() as usize, keys);
        }
        for to in targets {
            self.one(move_to(to));
        }
    }
}

impl MoveQueue {
    /// Empties the list for new moves.
    #[inline(always)]
    pub fn refill(&mut self, cpu: Cpu) -> Intake<'_> {
        self.keys.clear();
        Intake { keys: &mut self.keys, cpu }
    }

    /// Gives each move its merit, and drops those that are `known`. Call it once, before taking any.
    #[inline(always)]
    pub fn rank(&mut self, known: [Option<Move>; 2], merit: impl Fn(Move) -> i32) {
        for key in &mut self.keys {
            let Some(mv) = Move::from_bits(*key as u16) else { continue };
            let steps = (merit(mv) / MERIT_STEP + 0x8000).clamp(0, 0xfffe);
            let is_known = (known[0] == Some(mv)) | (known[1] == Some(mv));
            *key = select_unpredictable(is_known, PADDING, *key | (steps as u32) << 16);
        }
        let missing = self.keys.len().wrapping_neg() % LANES;
        add_first(&mut self.keys, missing, [PADDING; LANES]);
        self.next = self.greatest_key_below(u32::MAX);
    }

    /// The move that [`MoveQueue::take_best`] will give next.
    #[inline(always)]
    pub fn peek(&self) -> Option<Move> {
        Move::from_bits(self.next as u16)
    }

    /// That move's merit, or with no move left the lowest of all.
    #[inline(always)]
    pub fn next_merit(&self) -> i32 {
        ((self.next >> 16) as i32 - 0x8000) * MERIT_STEP
    }

    /// The best move that is left, with its merit.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<(Move, i32)> {
        let best = (self.peek()?, self.next_merit());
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

/// Adds the first `count` of `more`. Writing them all takes no branch.
#[inline(always)]
fn add_first<const LEN: usize>(keys: &mut Keys, count: usize, more: [u32; LEN]) {
    let len = keys.len() + count;
    keys.try_extend_from_slice(&more).expect("the capacity has room to spare");
    keys.truncate(len);
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::chess::{Position, Variant};

    #[test]
    fn every_instruction_set_lists_the_legal_moves_but_the_known_ones() {
        for fen in [
            "r3k2r/1P4p1/8/2pP1P2/1p6/8/P1P3p1/R3K2R w KQkq c6",
            "r3k2r/1P4p1/8/2pP1P2/1p6/8/P1P3p1/R3K2R b KQkq -",
            // More pawns can advance than a vector has lanes.
            "k7/8/PPPPPPPP/8/PPPPPPPP/8/PPPPPPPP/K7 w - -",
            // More moves than any game can have.
            "QQQQQQBk/Q6B/Q6Q/Q6Q/Q6Q/Q6Q/Q6Q/KQQQQQQQ w - -",
        ] {
            let position = Position::from_fen(fen, Variant::Standard).unwrap();
            let mut legal = position.legal_moves();
            legal.sort_by_key(|mv| Reverse(mv.bits()));
            let known = [Some(legal.remove(3)), legal.pop()];
            for cpu in Cpu::available() {
                let mut queue = MoveQueue::default();
                let mut intake = queue.refill(cpu);
                position.generate_noisy(&mut intake);
                position.generate_quiet(&mut intake);
                queue.rank(known, |_| 0);
                let taken: Vec<_> = std::iter::from_fn(|| Some(queue.take_best()?.0)).collect();
                assert_eq!(taken, legal[..], "{fen} on {cpu:?}");
            }
        }
    }

    proptest! {
        #[test]
        fn each_move_comes_once_and_in_order(merits in vec(-200_000..200_000, 0..300)) {
            let merit = |mv: Move| merits[usize::from(mv.bits()) - 1];
            let mut queue = MoveQueue::default();
            let mut intake = queue.refill(Cpu::best());
            (1..=merits.len() as u16).filter_map(Move::from_bits).for_each(|mv| intake.one(mv));
            queue.rank([None; 2], merit);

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
