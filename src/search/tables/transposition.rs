//! The transposition table, or hash table: what earlier searches learned about a position.
//!
//! All threads share it, and it takes no locks. A race can pair one position's key with another's entry, which does no more
//! harm than a collision: a hash move is checked before it is played.

use std::io;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU64, Ordering::Relaxed};

use bytemuck::Zeroable;

use crate::chess::{Move, Position};
use crate::cpu;
use crate::huge_pages::Pages;
use crate::search::{Bound, Score};

const SLOTS: usize = 3;
/// Ages count searches, modulo this.
const AGES: u8 = 32;

/// What is known about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub best_move: Option<Move>,
    /// Meaningless if `bound` is `None`.
    pub score: Score,
    pub bound: Option<Bound>,
    pub depth: i32,
    /// The static evaluation before any correction; zero in check.
    pub evaluation: Score,
    /// Whether the position has ever been on a principal variation.
    pub was_pv: bool,
}

impl Entry {
    pub fn is_at_least(&self, score: Score) -> bool {
        matches!(self.bound, Some(Bound::Exact | Bound::Lower)) && self.score >= score
    }

    pub fn is_at_most(&self, score: Score) -> bool {
        matches!(self.bound, Some(Bound::Exact | Bound::Upper)) && self.score <= score
    }

    /// The score, if it is a result that is known to be forced.
    #[inline]
    pub fn proof(&self) -> Option<Score> {
        let is_forced = self.score.is_win() && self.is_at_least(self.score)
            || self.score.is_loss() && self.is_at_most(self.score);
        is_forced.then_some(self.score)
    }
}

/// An entry as it is stored. All zeros is an empty slot.
#[derive(Clone, Copy, bytemuck::Pod, Zeroable)]
#[repr(C)]
struct Packed {
    best_move: u16,
    score: i16,
    evaluation: i16,
    depth_plus_one: u8,
    /// From the lowest bit: two for the bound, one for `was_pv`, five for the age.
    flags: u8,
}

impl Packed {
    const BOUNDS: [Option<Bound>; 4] =
        [Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper), None];

    fn new(entry: &Entry, ply: usize, age: u8) -> Self {
        Self {
            best_move: entry.best_move.map_or(0, Move::bits),
            score: entry.score.to_stored(ply),
            evaluation: entry.evaluation.value() as i16,
            depth_plus_one: entry.depth.clamp(0, 254) as u8 + 1,
            flags: entry.bound.map_or(3, |bound| bound as u8)
                | u8::from(entry.was_pv) << 2
                | age << 3,
        }
    }

    fn unpack(self, ply: usize) -> Entry {
        Entry {
            best_move: Move::from_bits(self.best_move),
            score: Score::from_stored(self.score, ply),
            bound: Self::BOUNDS[usize::from(self.flags % 4)],
            depth: i32::from(self.depth_plus_one) - 1,
            evaluation: Score::from_stored(self.evaluation, 0),
            was_pv: self.flags & 4 != 0,
        }
    }

    fn is_empty(self) -> bool {
        self.depth_plus_one == 0
    }

    fn searches_ago(self, age: u8) -> i32 {
        (age.wrapping_sub(self.flags >> 3) % AGES).into()
    }
}

/// Three entries in half a cache line, as in Stockfish.
#[derive(Zeroable)]
#[repr(C, align(32))]
struct Bucket {
    entries: [AtomicU64; SLOTS],
    /// The low bits of each entry's key; the high bits chose the bucket.
    checks: [AtomicU16; SLOTS],
    /// A bucket from another era counts as empty, so clearing the table takes no time.
    era: AtomicU16,
}

const _: () = assert!(size_of::<Bucket>() == 32);

impl Bucket {
    fn entry(&self, slot: usize) -> Packed {
        bytemuck::cast(self.entries[slot].load(Relaxed))
    }

    fn slot_of(&self, key: u64) -> Option<usize> {
        // One branch for all slots, since which of them matches cannot be predicted.
        let matches =
            |slot: usize| u32::from(self.checks[slot].load(Relaxed) == key as u16) << slot;
        let slot = (0..SLOTS).map(matches).sum::<u32>().trailing_zeros() as usize;
        (slot < SLOTS).then_some(slot)
    }

    fn reset(&self, era: u16) {
        for (entry, check) in self.entries.iter().zip(&self.checks) {
            entry.store(0, Relaxed);
            check.store(0, Relaxed);
        }
        self.era.store(era, Relaxed);
    }
}

#[doc(alias = "TT")]
pub struct TranspositionTable {
    buckets: Pages<Bucket>,
    era: AtomicU16,
    age: AtomicU8,
}

impl TranspositionTable {
    pub fn new(megabytes: usize) -> io::Result<Self> {
        let bytes = megabytes.max(1).checked_mul(1 << 20).ok_or(io::ErrorKind::OutOfMemory)?;
        let buckets = Pages::zeroed(bytes / size_of::<Bucket>())?;
        Ok(Self { buckets, era: AtomicU16::new(0), age: AtomicU8::new(0) })
    }

    pub fn megabytes(&self) -> usize {
        size_of_val(&*self.buckets) >> 20
    }

    /// Writes to every bucket. On a new table this takes the page faults now, off the clock.
    pub fn wipe(&self) {
        let era = self.era.load(Relaxed);
        self.buckets.iter().for_each(|bucket| bucket.reset(era));
    }

    pub fn clear(&self) {
        self.age.store(0, Relaxed);
        if self.era.fetch_add(1, Relaxed) == u16::MAX {
            self.wipe();
        }
    }

    /// Makes the entries so far the first to be replaced.
    pub fn begin_search(&self) {
        self.age.store((self.age.load(Relaxed) + 1) % AGES, Relaxed);
    }

    /// Starts loading the entry that `mv` leads to. That takes about as long as an evaluation, so
    /// call this early. An illegal move only fetches the wrong entry.
    #[inline(always)]
    pub fn prefetch(&self, position: &Position, mv: Move) {
        cpu::prefetch(self.bucket(position.key_after(mv)));
    }

    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<Entry> {
        let bucket = self.bucket(key);
        let packed = bucket.entry(bucket.slot_of(key)?);
        (self.is_current(bucket) && !packed.is_empty()).then(|| packed.unpack(ply))
    }

    #[inline]
    pub fn store(&self, key: u64, ply: usize, mut entry: Entry) {
        let (bucket, age) = (self.bucket(key), self.age.load(Relaxed));
        if !self.is_current(bucket) {
            bucket.reset(self.era.load(Relaxed));
        }
        let slot = if let Some(slot) = bucket.slot_of(key) {
            let old = bucket.entry(slot);
            entry.best_move = entry.best_move.or(Move::from_bits(old.best_move));
            let is_much_shallower =
                entry.depth + 4 + 2 * i32::from(entry.was_pv) < old.depth_plus_one.into();
            if is_much_shallower && entry.bound != Some(Bound::Exact) && old.searches_ago(age) == 0
            {
                return;
            }
            slot
        } else {
            let worth = |&slot: &usize| match bucket.entry(slot) {
                old if old.is_empty() => i32::MIN,
                old => i32::from(old.depth_plus_one) - 4 * old.searches_ago(age),
            };
            (0..SLOTS).min_by_key(worth).unwrap_or(0)
        };
        bucket.entries[slot].store(bytemuck::cast(Packed::new(&entry, ply, age)), Relaxed);
        bucket.checks[slot].store(key as u16, Relaxed);
    }

    /// The share of the table written by this search, in thousandths, from a sample.
    pub fn permille_full(&self) -> u32 {
        const SAMPLE: usize = 333;
        let age = self.age.load(Relaxed);
        let used = (self.buckets[..SAMPLE].iter().filter(|bucket| self.is_current(bucket)))
            .flat_map(|bucket| (0..SLOTS).map(|slot| bucket.entry(slot)))
            .filter(|entry| !entry.is_empty() && entry.searches_ago(age) == 0);
        (used.count() * 1000 / (SAMPLE * SLOTS)) as u32
    }

    #[inline]
    fn is_current(&self, bucket: &Bucket) -> bool {
        bucket.era.load(Relaxed) == self.era.load(Relaxed)
    }

    /// Scales the key to the table's length, which need not be a power of two.
    #[inline]
    fn bucket(&self, key: u64) -> &Bucket {
        let len = self.buckets.len() as u64;
        &self.buckets[cfg_select! {
            target_pointer_width = "64" => ((u128::from(key) * u128::from(len)) >> 64) as usize,
            // The same number, without a call for the wide product.
            _ => (((key >> 32) * len + (((key & 0xffff_ffff) * len) >> 32)) >> 32) as usize,
        }]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn entry(depth: i32) -> Entry {
        Entry {
            best_move: Some(Position::start().legal_moves()[0]),
            score: Score::mate_in(9),
            bound: Some(Bound::Lower),
            depth,
            evaluation: Score::from_centipawns(-35),
            was_pv: true,
        }
    }

    #[test]
    fn an_entry_comes_back_with_its_mate_counted_from_the_new_ply() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(7, 4, entry(5));
        assert_eq!(table.probe(7, 2), Some(Entry { score: Score::mate_in(7), ..entry(5) }));
        assert_eq!(table.probe(8, 2), None);
        assert_eq!(table.probe(0, 2), None);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry() {
        let table = TranspositionTable::new(1).unwrap();
        for (key, depth) in [(1, 9), (2, 3), (3, 8), (4, 1)] {
            table.store(key, 0, entry(depth));
        }
        assert_eq!(
            [1, 2, 3, 4].map(|key| table.probe(key, 0).is_some()),
            [true, false, true, true]
        );
    }

    #[test]
    fn a_cleared_entry_stays_gone_when_the_eras_wrap_round() {
        let table = TranspositionTable::new(1).unwrap();
        table.store(7, 0, entry(5));
        for _ in 0..=u16::MAX {
            table.clear();
            assert_eq!(table.probe(7, 0), None);
        }
    }
}
