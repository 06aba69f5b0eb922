//! The prover's own hash table. An entry holds a whole key, since a collision would be a false proof.

use bytemuck::Zeroable;

use crate::chess::Move;
use crate::huge_pages::Pages;

/// What is proved about one position. All zeros is nothing.
#[derive(Clone, Copy, Zeroable)]
pub struct Entry {
    key: u64,
    /// The defender escapes mate for this many of the attacker's moves.
    pub ruled_out: u16,
    /// The attacker mates within this many, unless it is zero.
    pub mate: u16,
    escape: u16,
}

impl Entry {
    /// The defence that held out for [`Entry::ruled_out`] moves.
    pub fn escape(&self) -> Option<Move> {
        Move::from_bits(self.escape)
    }

    pub fn with_escape(self, mv: Move, moves: u16) -> Self {
        Self { ruled_out: moves, escape: mv.bits(), ..self }
    }

    fn effort(&self) -> u16 {
        self.ruled_out.max(self.mate)
    }
}

/// The first slot of a bucket keeps the dearest proof, and the second the latest.
pub struct Table(Pages<[Entry; 2]>);

impl Table {
    /// Makes do with less if the system refuses that much.
    pub fn new(megabytes: usize) -> Self {
        let buckets = |megabytes: usize| Pages::zeroed((megabytes << 20) / size_of::<[Entry; 2]>());
        Self(buckets(megabytes).or_else(|_| buckets(1)).expect("a megabyte of memory is free"))
    }

    #[inline]
    pub fn probe(&self, key: u64) -> Entry {
        let found = self.0[self.index(key)].into_iter().find(|entry| entry.key == key);
        found.unwrap_or(Entry { key, ..Entry::zeroed() })
    }

    #[inline]
    pub fn store(&mut self, entry: Entry) {
        let index = self.index(entry.key);
        let [dearest, latest] = &mut self.0[index];
        if dearest.key == entry.key {
            *dearest = entry;
        } else if entry.effort() >= dearest.effort() {
            *latest = std::mem::replace(dearest, entry);
        } else {
            *latest = entry;
        }
    }

    #[inline]
    fn index(&self, key: u64) -> usize {
        (((key >> 32) * self.0.len() as u64) >> 32) as usize
    }
}
