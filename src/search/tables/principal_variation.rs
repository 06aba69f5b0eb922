//! The triangular table of principal variations: the best line from each ply of the path.

use crate::chess::Move;
use crate::search::MAX_PLY;

pub struct PrincipalVariations {
    lines: [[Option<Move>; MAX_PLY]; MAX_PLY + 1],
    lengths: [usize; MAX_PLY + 1],
}

impl PrincipalVariations {
    pub fn new() -> Self {
        Self { lines: [[None; MAX_PLY]; MAX_PLY + 1], lengths: [0; MAX_PLY + 1] }
    }

    #[inline]
    pub fn clear(&mut self, ply: usize) {
        self.lengths[ply] = 0;
    }

    /// The line at `ply` becomes `mv` followed by the line of the ply below.
    pub fn extend(&mut self, ply: usize, mv: Move) {
        let length = self.lengths[ply + 1];
        let (above, below) = self.lines.split_at_mut(ply + 1);
        above[ply][0] = Some(mv);
        above[ply][1..=length].copy_from_slice(&below[0][..length]);
        self.lengths[ply] = length + 1;
    }

    pub fn at_root(&self) -> Vec<Move> {
        self.lines[0][..self.lengths[0]].iter().flatten().copied().collect()
    }
}
